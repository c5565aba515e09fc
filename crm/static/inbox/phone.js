// The pretend customer's phone. Every request answers with its whole screen.
import { isAtEnd, patch, post, problemWith, toEnd } from "./patching.js";

const POLL_MS = 1000;
const [chat, form, trouble] = ["chat", "write", "trouble"].map((id) => document.getElementById(id));
let queue = Promise.resolve();

function ask(values = {}) {
  const body = new FormData();
  for (const [name, value] of Object.entries(values)) body.set(name, value);
  const isPoll = !Object.keys(values).length;
  queue = queue.then(async () => {
    const request = post(form.action, isPoll ? null : body);
    const problem = await problemWith(request);
    if (problem || !isPoll) trouble.textContent = problem;
    if (problem) return void (form.elements.text.value ||= values.tapped ? "" : (values.text ?? ""));
    const html = await (await request).text();
    const follows = !isPoll || isAtEnd(chat);
    patch(chat, html);
    if (follows) toEnd(chat);
  }).catch(() => {});
  return queue;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask({ text: form.elements.text.value });
  form.elements.text.value = "";
});

form.elements.file.addEventListener("change", ({ target }) => {
  if (target.files.length) ask({ file: target.files[0] });
  target.value = "";
});

chat.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tapped]");
  if (button) ask({ tapped: button.dataset.tapped, text: button.value });
});

(async function poll() {
  if (!document.hidden) await ask();
  setTimeout(poll, POLL_MS);
})();

// Writing replies and notes. What is typed is kept until the server has taken it.
import { post, problemWith } from "./patching.js";

const byId = (id) => document.getElementById(id);
const [form, saved, refusal, quoting, attached, templates] = ["composer", "saved", "refusal", "quoting", "attached", "templates"].map(byId);
const box = form.elements.text;
const hasKeyboard = matchMedia("(hover: hover)").matches;
const keptAs = `inbox-draft:${form.dataset.keepAs}`;
const MODES = {
  reply: { name: "Your reply", hint: "Write a reply, or / for saved replies", button: "Send" },
  note: { name: "Your private note", hint: "Only your team sees a note", button: "Add note" },
};
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const tell = (name) => form.dispatchEvent(new Event(name, { bubbles: true }));
const kept = JSON.parse(sessionStorage.getItem(keptAs)) ?? {};
// A reply and a note are kept apart, so that switching can never send a note to the customer.
const texts = { reply: kept.reply ?? "", note: kept.note ?? "" };
// A text that came back may have gone all the same. It keeps its key, through a reload too, so that it cannot go twice.
const keys = { reply: {}, note: {}, ...kept.keys };
const nameOf = (message) => JSON.stringify([message.text, message.file?.name]);
let [sending, file, quote] = [Promise.resolve(), null, null];
const mode = () => form.elements.mode.value;

function show() {
  const { name, hint, button } = MODES[mode()];
  if (box.value !== texts[mode()]) box.value = texts[mode()];
  Object.assign(box, { ariaLabel: name, placeholder: hint });
  byId("send").textContent = button;
  for (const [chip, words] of [[attached, file?.name], [quoting, quote?.words]]) {
    chip.hidden = !words;
    chip.querySelector("bdi").textContent = words ?? "";
  }
  if (texts.reply || texts.note) sessionStorage.setItem(keptAs, JSON.stringify({ ...texts, keys }));
  else sessionStorage.removeItem(keptAs);
}

function inReply(change) {
  form.elements.mode.value = "reply";
  change();
  saved.hidden = true;
  show();
  box.focus();
}

const addToReply = (text) => inReply(() => (texts.reply = [texts.reply.trimEnd(), text].filter(Boolean).join("\n")));
const searchedFor = () => (mode() === "reply" ? box.value.match(/^\/([^\n]{0,40})$/)?.[1] : undefined);
const offered = () => [...saved.querySelectorAll("button:not([hidden])")];

function offerSaved(words) {
  saved.hidden = words === undefined;
  for (const button of saved.querySelectorAll("button")) button.hidden = !button.textContent.toLowerCase().includes(words?.toLowerCase());
  highlight(offered().find((button) => button.firstChild.textContent.toLowerCase().includes(words?.toLowerCase())) ?? offered()[0]);
}

function highlight(chosen) {
  for (const button of saved.querySelectorAll("button")) button.classList.toggle("is-chosen", button === chosen);
  chosen?.scrollIntoView({ block: "nearest" });
}

async function deliver(message) {
  const body = new FormData();
  body.set("text", message.text);
  body.set("key", message.key);
  if (message.file) body.set("file", message.file);
  if (message.quote) body.set("quote", message.quote.quote);
  form.classList.add("is-sending");
  const problem = await problemWith(post(message.mode === "note" ? form.dataset.note : form.action, body));
  form.classList.remove("is-sending");
  if (!problem) return tell("sent");
  keys[message.mode][nameOf(message)] = message.key;
  texts[message.mode] = [message.text, texts[message.mode]].filter(Boolean).join("\n");
  file ??= message.file;
  quote ??= message.quote;
  Object.assign(refusal, { textContent: problem, hidden: false });
  show();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const message = { mode: mode(), text: box.value.trim(), ...(mode() === "reply" && { file, quote }) };
  if (!message.text && !message.file) return box.focus();
  message.key = keys[mode()][nameOf(message)] ?? newKey();
  // They have moved on from any other text that came back, so the same words later are a new message.
  keys[mode()] = {};
  if (mode() === "reply") file = quote = null;
  texts[mode()] = "";
  refusal.hidden = saved.hidden = true;
  show();
  box.focus();
  sending = sending.then(() => deliver(message));
});

box.addEventListener("input", () => {
  texts[mode()] = box.value;
  show();
  offerSaved(searchedFor());
  tell("typing");
});

box.addEventListener("keydown", (event) => {
  const chosen = !saved.hidden && saved.querySelector(".is-chosen");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (event.key === "Escape") saved.hidden = true;
  else if (chosen && step) highlight(offered().at((offered().indexOf(chosen) + step) % offered().length));
  else if (chosen && event.key === "Enter") chosen.click();
  // A search that found nothing is not a message.
  else if (event.key === "Enter" && !event.shiftKey && hasKeyboard) saved.hidden && form.requestSubmit();
  else return;
  event.preventDefault();
});

function attachFrom(event, files) {
  if (!files.length || mode() !== "reply") return;
  event.preventDefault();
  inReply(() => (file = files[0]));
}

box.addEventListener("paste", (event) => event.clipboardData.getData("text") || attachFrom(event, event.clipboardData.files));
form.closest("section").addEventListener("dragover", (event) => event.preventDefault());
form.closest("section").addEventListener("drop", (event) => attachFrom(event, event.dataTransfer.files));
form.addEventListener("change", (event) => {
  if (event.target.name === "file") {
    attachFrom(event, event.target.files);
    event.target.value = "";
  } else if (event.target.name === "mode") {
    saved.hidden = true;
    show();
  }
});
window.addEventListener("beforeunload", (event) => form.matches(".is-sending") && event.preventDefault());

document.addEventListener("click", ({ target, detail }) => {
  const within = (selector) => target.closest(selector);
  if (within("#show-saved")) {
    offerSaved(saved.hidden ? "" : undefined);
    return hasKeyboard && box.focus();
  }
  if (within("[data-saved]")) {
    if (searchedFor() !== undefined) texts.reply = "";
    addToReply(within("[data-saved]").dataset.saved);
  } else if (within("[data-use-draft]")) {
    addToReply(byId("draft-text").textContent);
    byId("draft").hidden = true;
  } else if (within("[data-quote]")) inReply(() => (quote = { ...within("[data-quote]").dataset }));
  else if (within("#quoting button")) inReply(() => (quote = null));
  else if (within("#attached button")) inReply(() => (file = null));
  else if (within("#attach")) form.elements.file.click();
  else if (within(".modes") && detail) setTimeout(() => box.focus());
  else if (within("[data-templates]")) {
    templates.querySelector("div").replaceChildren();
    templates.showModal();
    templates.dispatchEvent(new Event("opened"));
  } else if (!within("#composer")) saved.hidden = true;
});

templates.addEventListener("template-sent", () => {
  templates.close();
  tell("sent");
});

form.elements.mode.value = texts.note && !texts.reply ? "note" : "reply";
show();
if (hasKeyboard) box.focus({ preventScroll: true });

// The little behaviour that HTML lacks. Listeners sit on the document, so they also serve what htmx swaps in.
const RESUBMIT_AFTER_MS = 30000;
let confirmedForm = null;

function closePopups(except) {
  for (const popup of document.querySelectorAll(".popup[open]")) popup.open = popup === except;
}

async function copy(button) {
  const field = button.parentElement.querySelector("input");
  field.select();
  // Browsers offer the clipboard API only over HTTPS and on localhost.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  const label = button.querySelector("span");
  label.textContent = "Copied";
  setTimeout(() => (label.textContent = "Copy"), 2000);
}

function askFirst(form, submitter, question) {
  const dialog = document.getElementById("confirm");
  const yes = dialog.querySelector("[value=yes]");
  dialog.querySelector("h2").textContent = question.confirm;
  dialog.querySelector("p").textContent = question.confirmDetail ?? "";
  yes.textContent = question.confirmButton ?? submitter?.textContent.trim() ?? "Yes";
  yes.className = question.confirmTone === "good" ? "btn btn-primary" : "btn btn-danger";
  yes.onclick = () => {
    // A poll may have replaced the form meanwhile, and a detached form cannot be sent.
    if (!form.isConnected) document.body.append(Object.assign(form, { hidden: true }));
    confirmedForm = form;
    form.requestSubmit(submitter);
    confirmedForm = null;
  };
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  closePopups(target.closest(".popup"));
  const menu = target.closest("[data-menu]");
  menu?.setAttribute("aria-expanded", menu.getAttribute("aria-expanded") !== "true");
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  document.querySelector(".popup[open] > summary")?.focus();
  closePopups();
});

// In the capture phase, so that the question comes before htmx sends anything.
document.addEventListener("submit", (event) => {
  const asker = [event.submitter, event.target].find((element) => element?.dataset.confirm);
  if (!asker || confirmedForm === event.target) return;
  event.preventDefault();
  event.stopPropagation();
  askFirst(event.target, event.submitter, asker.dataset);
}, true);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), RESUBMIT_AFTER_MS);
});

window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
});

// A new workspace starts in the browser's time zone.
for (const select of document.querySelectorAll("select[data-guess-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replace("Calcutta", "Kolkata");
  if (!select.value && [...select.options].some(({ value }) => value === zone)) select.value = zone;
}

// The template editor's typing aids. The preview, the checks and the saving are the server's, through htmx.
const editor = document.getElementById("editor");
const saved = document.getElementById("saved");
const VARIABLE = /\{\{(\w+)\}\}/g;
const TO_FILL = ":is(.form-control, [type=file])";
// Examples for numbered variables, kept until the server has drawn their fields.
const dueExamples = new Map();
let lastText = null;
let edits = 0;
let editsSaved = 0;

function decorate() {
  for (const field of editor.querySelectorAll("[data-limit]")) {
    if (!field.nextElementSibling?.matches(".studio-count")) {
      field.insertAdjacentHTML("afterend", '<span class="studio-count" aria-hidden="true"></span>');
    }
    const length = [...field.value].length;
    field.nextElementSibling.textContent = `${length} / ${field.dataset.limit}`;
    field.nextElementSibling.classList.toggle("over", length > field.dataset.limit);
  }
  for (const link of editor.querySelectorAll("[data-link]")) {
    link.closest(".studio-part").querySelector("[data-link-end]").hidden = !link.value.includes("{{");
  }
}

function noteEdit() {
  edits += 1;
  saved.textContent = "Saving…";
  decorate();
  editor.dispatchEvent(new Event("edited"));
}

function textInHand() {
  return lastText?.checkVisibility() ? lastText : editor.elements.body;
}

function put(field, text, selectFrom = text.length, selectTo = selectFrom) {
  const start = field.selectionStart;
  field.focus();
  // Unlike setRangeText, this can be undone.
  if (!document.execCommand("insertText", false, text)) field.setRangeText(text);
  field.setSelectionRange(start + selectFrom, start + selectTo);
  noteEdit();
}

function insertVariable({ variable, example }) {
  const field = textInHand();
  const namesIn = (text) => [...text.value.matchAll(VARIABLE)].map((found) => found[1]);
  const names = [...editor.querySelectorAll("[data-takes-variables]")].flatMap(namesIn);
  // Meta does not let a template mix numbered and named variables.
  if (names.length && names.every(Number)) {
    const number = Math.max(0, ...namesIn(field)) + 1;
    const prefix = field.name === "header_text" ? "header." : field.name.replace(/body$/, "");
    if (example) dueExamples.set(`example.${prefix}${number}`, example);
    put(field, `{{${number}}}`);
  } else if (variable) put(field, `{{${variable}}}`);
  else put(field, "{{name_it}}", 2, 9);
}

function wrap(mark) {
  const field = textInHand();
  const [, before, words, after] = field.value.slice(field.selectionStart, field.selectionEnd).match(/^(\s*)(.*?)(\s*)$/s);
  put(field, before + mark + words + mark + after, before.length + 1, before.length + 1 + words.length);
}

editor.addEventListener("input", ({ target }) => {
  if (target.name === "name") {
    const at = target.selectionStart;
    target.value = target.value.toLowerCase().replace(/[\s-]/g, "_");
    target.setSelectionRange(at, at);
  }
  if (target.type !== "file") noteEdit();
});

editor.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-takes-variables]")) lastText = target;
  showCardInHand();
});

editor.addEventListener("click", ({ target }) => {
  const { dataset } = target.closest("button") ?? {};
  if (dataset?.wrap) wrap(dataset.wrap);
  if (dataset?.variable !== undefined) insertVariable(dataset);
});

editor.addEventListener("keydown", (event) => {
  const mark = (event.ctrlKey || event.metaKey) && { b: "*", i: "_" }[event.key];
  if (mark && event.target.matches("textarea")) {
    event.preventDefault();
    wrap(mark);
  }
});

// Each answer redraws the phone, which then shows the card being worked on.
function showCardInHand() {
  const place = document.activeElement?.name?.match(/card\.(\d+)\./)?.[1];
  const cards = editor.querySelector(".bubble-cards");
  const card = place && cards?.children[place];
  if (card) cards.scrollLeft = card.offsetLeft - cards.firstElementChild.offsetLeft;
}

// A check's link leads into the field that it is about.
editor.addEventListener("click", (event) => {
  const link = event.target.closest("#checks [data-field]");
  const inputs = link ? [...editor.querySelectorAll(`[data-section="${link.dataset.field}"] ${TO_FILL}`)] : [];
  const shown = inputs.filter((input) => input.checkVisibility());
  const input = shown.find((each) => !each.value && !each.parentElement.querySelector("bdi")) ?? shown[0];
  if (!input) return;
  event.preventDefault();
  input.scrollIntoView({ block: "center" });
  input.focus();
});

editor.addEventListener("htmx:beforeRequest", ({ detail: { xhr, elt } }) => {
  const sent = edits;
  if (elt.type === "file") saved.textContent = "Uploading…";
  // The answer redraws the fields, and would wipe out whatever was typed meanwhile.
  const fields = document.getElementById("fields");
  const redraws = fields.contains(elt);
  if (redraws) fields.inert = true;
  xhr.addEventListener("loadend", () => {
    if (redraws) {
      fields.inert = false;
      const next = fields.querySelector("[data-focus] .form-control") ?? document.getElementById(elt.id);
      (next ?? fields.querySelector("#add-quick_reply")).focus({ preventScroll: !next });
    }
    if (xhr.status === 200) editsSaved = sent;
    if (xhr.status === 404) saved.textContent = "Not saved: this draft was submitted or discarded elsewhere.";
    else if (xhr.status !== 200) saved.textContent = "Not saved. Check your connection, and keep this page open.";
    else if (editsSaved === edits) saved.textContent = "Saved";
    for (const [name, example] of dueExamples) {
      if (!editor.elements[name]) continue;
      editor.elements[name].value = example;
      dueExamples.delete(name);
      noteEdit();
    }
    decorate();
    showCardInHand();
  });
});

// The form carries every edit with it, unless a question stopped it.
editor.addEventListener("submit", () => (editsSaved = edits));
window.addEventListener("beforeunload", (event) => edits !== editsSaved && event.preventDefault());
decorate();

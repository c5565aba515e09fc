// The file chooser. Only its text box is a part of the form, so the form hears of nothing else.
{
  const choose = (chooser, value) => {
    const box = chooser.querySelector("[name]");
    box.hidden = value !== "link";
    box.value = box.hidden ? value : "";
    for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
  };

  const send = async (chooser, file) => {
    const { upload, kind, largest, takes } = chooser.dataset;
    if (file.size > Number(largest)) return { problem: `“${file.name}” is too large. Choose ${takes}.` };
    const body = new FormData();
    body.append("kind", kind);
    body.append("file", file);
    const headers = { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
    try {
      return await (await fetch(upload, { method: "POST", headers, body })).json();
    } catch {
      return { problem: `“${file.name}” did not reach the server. Check your connection, and upload it again.` };
    }
  };

  const upload = async (before, input) => {
    const [file] = input.files;
    if (!file) return;
    const { id } = before.querySelector("select");
    const say = (chooser, words, isProblem) =>
      Object.assign(chooser.querySelector("[role=status]"), { textContent: words, className: isProblem ? "field-error" : "field-help" });
    say(before, `Uploading “${file.name}”…`);
    const { problem, reference, name } = await send(before, file);
    input.value = "";
    // The form may have been redrawn meanwhile.
    const list = document.getElementById(id);
    const chooser = list?.closest(".chooser");
    if (!chooser) return;
    say(chooser, problem ?? `“${name}” is uploaded.`, problem);
    if (problem) return;
    list.add(new Option(name, reference), 1);
    list.value = reference;
    choose(chooser, reference);
  };

  const listen = (event) => {
    const { target } = event;
    const chooser = target.closest?.(".chooser");
    if (!chooser || target.name) return;
    event.stopPropagation();
    if (event.type !== "change") return;
    if (target.type === "file") upload(chooser, target);
    else choose(chooser, target.value);
  };
  for (const type of ["input", "change"]) document.addEventListener(type, listen, true);
}

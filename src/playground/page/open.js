// Opening other work: an example, one of the reader's drafts, a file, or a link that is pasted in.

/** @param {Workspace} space */
function showOpen(space) {
  const choice = (/** @type {string} */ title, /** @type {Work} */ work) => button([html("b", [title]), html("pre", [work.text.slice(0, 300)])], () => {
    dialog.close();
    space.open(work);
  });
  const examples = examplesOf(space.mode.name).map(({ title, text }) => choice(title, { text, place: "" }));
  const drafts = draftsOf(space.mode.name).filter(({ text }) => text.trim()).map(({ key, text, time }) =>
    choice(new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }), { text, place: "", draft: key }));
  const picker = html("input", [], { type: "file" });
  picker.addEventListener("change", () => {
    dialog.close();
    if (picker.files?.length) openFile(picker.files[0]);
  });
  const dialog = showDialog("Open", [
    html("h3", ["Examples"]), html("div", examples, { class: "cards examples" }),
    ...(drafts.length ? [html("h3", ["What you have typed"]), html("div", drafts, { class: "cards drafts" })] : []),
    html("h3", ["A C file or a grammar from your computer"]), picker,
  ], "wide");
}

/** A byte-order mark names the encoding. Nothing is guessed.
 * @param {File} file */
async function openFile(file) {
  const bytes = new Uint8Array(await file.slice(0, 4 * LONGEST_TEXT + 8).arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  const space = /** @type {Workspace} */ (workspaces.get(/\.[ch]$/i.test(file.name) ? "c" : "grammar"));
  try {
    space.open({ text: new TextDecoder(encoding, { fatal: file.size === bytes.length }).decode(bytes), place: "" });
    showWorkspace(space);
  } catch {
    showNotice(`${file.name} is not text in UTF-8. Save it as that, and open it again.`);
  }
}

/** A link to someone else's copy of the page may lead nowhere here, but it still carries the work.
 * @param {ClipboardEvent} event */
function takePastedLink(event) {
  const fields = /^\s*(?:file|https?):[^\n#]*#(mode=\S+)\s*$/.exec(event.clipboardData?.getData("text") ?? "")?.[1];
  if (!fields) return;
  event.preventDefault();
  location.hash = fields;
}

// Dialogs, menus and the line of notice: the small parts that the rest of the page is made with.

/** @param {string} title @param {Child[]} children @param {string} kind  its class */
function showDialog(title, children, kind = "") {
  const close = button(["✕"], () => dialog.close(), { "aria-label": "Close", title: "Close (Esc)" });
  const dialog = html("dialog", [html("header", [html("h2", [title]), close]), ...children], { class: kind, "aria-label": title });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {Record<string, string>} choices  by value @param {string} chosen @param {() => void} changed */
function menu(choices, chosen, changed) {
  const select = html("select", Object.entries(choices).map(([value, text]) => html("option", [text], { value })));
  if (chosen in choices) select.value = chosen;
  select.addEventListener("change", changed);
  return select;
}

/** It starts at the method that the grammar page shows.
 * @param {Workspace} space @param {() => void} changed */
function methodMenu(space, changed) {
  return menu(METHODS, /method=(\w+)/.exec(space.work.place)?.[1] ?? "lalr", changed);
}

/** @param {string} text @param {HTMLElement} control */
function labelled(text, control) {
  return html("label", [span("faint", text), control]);
}

/** @param {Child[]} children */
function showNotice(...children) {
  replace(byId("notice"), [html("p", children), button(["✕"], hideNotice, { "aria-label": "Dismiss" })]);
}

function hideNotice() {
  byId("notice").replaceChildren();
}

function showAbout() {
  const licence = (/** @type {string} */ name, /** @type {string} */ credit) =>
    html("details", [html("summary", [credit]), html("pre", [archivedText(`licences/${name}`)], { tabindex: 0 })]);
  showDialog("About the playground", [
    html("p", ["This page is lrcc, a C compiler, and lrcc-grammar, its tool for grammars and patterns, compiled to WebAssembly. " +
      "Everything runs in your browser, and nothing is sent anywhere. C is compiled for Linux on x86-64 or AArch64, but not run."]),
    html("p", ["It also holds the work of others:"]),
    licence("glibc", "Headers of the GNU C Library. © Free Software Foundation and others; LGPL 2.1 or later. Each is here whole, with its notice."),
    licence("linux", "The Linux headers that those include. GPL 2.0, with the Linux system-call note."),
    licence("wasi-libc", "wasi-libc, which includes musl, cloudlibc and dlmalloc. MIT, BSD, CC0 and Apache licences."),
    licence("llvm", "Arithmetic from LLVM's compiler-rt. Apache 2.0, with LLVM exceptions."),
  ]);
}

// The Check dialog: a student fills in a parsing table, and `lrcc-grammar check` marks it.

/** @param {Workspace} space */
function showCheck(space) {
  const { work, mode, editor } = space;
  const table = html("textarea", [work.table ?? ""], {
    wrap: "off", spellcheck: "false", autocapitalize: "off", "aria-label": "Your table",
    placeholder: "Paste your table here, from a spreadsheet or as CSV, Markdown or text.",
  });
  const verdict = html("pre", [], { class: "verdict", role: "status" });
  const method = methodMenu(space, () => verdict.replaceChildren());
  const keep = () => {
    work.table = table.value;
    verdict.replaceChildren();
    saveSession();
  };
  table.addEventListener("input", keep);

  async function startFromSheet() {
    const { output, errors } = await runInMode(mode, ["sheet", `--method=${method.value}`], editor.text);
    if (!output) return replace(verdict, [span("error", errors)]);
    table.select();
    typeInto(table, output);
  }

  async function mark() {
    const words = ["check", "table.txt", `--method=${method.value}`];
    const { status, output, errors } = await runInMode(mode, words, editor.text, { "table.txt": table.value });
    replace(verdict, [span(status ? "error" : "accept", errors + output)]);
  }

  showDialog("Check your table", [
    html("p", [labelled("Method", method), button(["Start from an empty sheet"], startFromSheet, { class: "blanks" }),
      button(["Check"], mark, { class: "mark main" })], { class: "row" }),
    table, verdict,
  ], "wide check");
}

// The editor: a plain text area, with line numbers beside it and the program's messages below.

const INDENT = "    ";

/** Where a message points, and how bad it is. Other lines quote the source. */
const MESSAGE_HEAD = /^(?:(\S+?):(\d+):(?:(\d+):)?|[\w-]+:) (?:(?:fatal |internal )?(error)|(warning)|note): /;

/** Replaces the selection. Unlike setting the value, execCommand leaves the change for Undo. But in
 * Chromium its time is quadratic in the number of lines.
 * @param {HTMLTextAreaElement} area @param {string} text */
function typeInto(area, text) {
  const MOST_UNDOABLE_LINES = 300;
  area.focus();
  if (text.split("\n").length <= MOST_UNDOABLE_LINES && document.execCommand(text ? "insertText" : "delete", false, text)) return;
  area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
  area.dispatchEvent(new Event("input"));
}

class Editor {
  /** @param {Mode} mode @param {() => void} changed */
  constructor(mode, changed) {
    this.mode = mode;
    this.area = html("textarea", [], {
      wrap: "off", spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off",
      "aria-label": mode.title, placeholder: mode.placeholder,
    });
    this.gutter = html("pre", [], { class: "gutter", "aria-hidden": "true" });
    this.messages = html("div", [], { class: "messages", role: "status", tabindex: 0, "aria-label": "Messages" });
    /** By line number.
     * @type {Map<number, string>} */
    this.marks = new Map();
    this.lineCount = 0;
    /** Tab indents only once the reader has started to work here, and Escape undoes that. */
    this.keepsTab = false;
    this.area.addEventListener("input", () => {
      if (this.lineCount !== this.lines.length) this.drawGutter();
      changed();
    });
    this.area.addEventListener("scroll", () => (this.gutter.scrollTop = this.area.scrollTop));
    this.area.addEventListener("keydown", (event) => this.takeKey(event));
    this.area.addEventListener("pointerdown", () => (this.keepsTab = true));
    this.area.addEventListener("blur", () => (this.keepsTab = false));
    const symbols = mode.symbols.map((symbol) => button([symbol], () => typeInto(this.area, symbol), { title: `Type ${symbol}` }));
    this.element = html("section", [
      html("div", [this.gutter, this.area], { class: "text" }),
      html("div", [...symbols, span("faint", mode.hint)], { class: "hint" }),
      this.messages,
    ], { class: "editor" });
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.area.scrollTo(0, 0);
    this.showMessages("");
    this.drawGutter();
  }

  get lines() {
    return this.text.split("\n");
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    if (event.isComposing || event.ctrlKey || event.altKey || event.metaKey || event.key === "Shift") return;
    if (event.key === "Enter") {
      this.breakLine(event);
    } else if (event.key !== "Tab") {
      this.keepsTab = event.key !== "Escape";
    } else if (this.keepsTab && this.mode.indents) {
      event.preventDefault();
      this.indent(event.shiftKey);
    }
  }

  /** A new line of C keeps the indentation, and a pattern has only one line.
   * @param {KeyboardEvent} event */
  breakLine(event) {
    const before = this.text.slice(this.lineStart(this.area.selectionStart), this.area.selectionStart);
    if (this.mode.indents) typeInto(this.area, `\n${/^[ \t]*/.exec(before)}${before.endsWith("{") ? INDENT : ""}`);
    if (this.mode.indents || this.mode.isOneLine) event.preventDefault();
  }

  /** @param {number} offset */
  lineStart(offset) {
    return offset && this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  /** @param {boolean} isOutwards */
  indent(isOutwards) {
    const { selectionStart, selectionEnd } = this.area, start = this.lineStart(selectionStart);
    const isCaret = selectionStart === selectionEnd;
    if (isCaret && !isOutwards) return typeInto(this.area, INDENT.slice((selectionStart - start) % INDENT.length));
    const end = (this.text + "\n").indexOf("\n", isCaret ? selectionEnd : selectionEnd - 1), old = this.text.slice(start, end);
    const shifted = isOutwards ? old.replace(/^(\t| {1,4})/gm, "") : old.replace(/^(?=.)/gm, INDENT);
    if (shifted === old) return;
    this.area.setSelectionRange(start, end);
    typeInto(this.area, shifted);
    const caret = Math.max(start, selectionStart - (old.length - shifted.length));
    this.area.setSelectionRange(isCaret ? caret : start, isCaret ? caret : start + shifted.length);
  }

  /** Runs of unmarked numbers are one text node each, so that a long file costs little. */
  drawGutter() {
    this.lineCount = this.lines.length;
    /** @type {Child[]} */
    const children = [];
    let run = "";
    for (let line = 1; line <= this.lineCount; line++) {
      const mark = this.marks.get(line);
      if (mark) children.push(run, span(mark, String(line)));
      run = mark ? "\n" : `${run}${line}\n`;
    }
    replace(this.gutter, [...children, run]);
    this.gutter.scrollTop = this.area.scrollTop;
  }

  /** Both count from 1.
   * @param {number} line @param {number} column */
  goTo(line, column) {
    const lines = this.lines, text = lines[line - 1] ?? "";
    const before = this.mode.beforeColumn(text, column);
    const offset = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, before.length);
    this.area.focus();
    this.area.setSelectionRange(offset, offset + +(before.length < text.length));
    this.area.scrollTop = (line - 1) * parseFloat(getComputedStyle(this.area).lineHeight) - this.area.clientHeight / 3;
  }

  /** @param {string} errors  as a terminal would show them */
  showMessages(errors) {
    const MOST_LINES = 300, hadMarks = this.marks.size > 0;
    const lines = errors.split("\n").filter(Boolean), shown = lines.slice(0, MOST_LINES);
    if (lines.length > MOST_LINES) shown.push(`… and ${counted(lines.length - MOST_LINES, "more line")}`);
    this.marks.clear();
    replace(this.messages, shown.map((text) => {
      const [head, file, line, column, error, warning] = MESSAGE_HEAD.exec(text) ?? [], severity = error ?? warning ?? "note";
      if (!head) return html("pre", [text]);
      if (file !== this.mode.file) return html("p", [text], { class: severity });
      if (severity !== "note" && this.marks.get(+line) !== "error") this.marks.set(+line, severity);
      return button([text.slice(file.length + 1)], () => this.goTo(+line, +(column ?? 1)), { class: severity });
    }));
    if (hadMarks || this.marks.size) this.drawGutter();
  }
}

// Beside the Parse view's tree, one of four panes shows where the parser is.

class ParsePanes {
  /** @param {(index: number) => void} goToStep */
  constructor(goToStep) {
    this.goToStep = goToStep;
    this.grid = new Grid();
    this.trace = new LazyList(html("div", [], { class: "trace" }));
    this.canvas = new Canvas(() => {});
    this.items = html("div", [], { class: "flow" });
    this.panes = { table: this.grid.element, trace: this.trace.pane, items: this.items, automaton: this.canvas.element };
    this.tabs = Object.keys(this.panes).map((pane) => button([capitalized(pane)], () => {
      notePlace({ pane: pane === "table" ? "" : pane });
      render();
    }, { "data-pane": pane }));
    this.element = html("div", [html("nav", this.tabs), ...Object.values(this.panes)], { class: "pane" });
    /** @type {WeakMap<Replay, number[]>} */
    this.traceWidths = new WeakMap();
  }

  /** @param {Replay} parse @param {number} index @param {boolean} isAsking  if so, the move is not given away */
  show(parse, index, isAsking) {
    const isDrawn = !isLl() && ((pageHost && !data[keyFor("drawing")]) || !refusalOf(keyFor("drawing")));
    const names = ["table", "trace", ...(isLl() ? [] : ["items"]), ...(isDrawn ? ["automaton"] : [])];
    const chosen = names.includes(place.pane) ? place.pane : "table", moment = momentOf(parse, index), { row, token, top } = moment;
    Object.entries(this.panes).forEach(([name, pane], i) => {
      pane.hidden = name !== chosen;
      this.tabs[i].hidden = !names.includes(name);
      this.tabs[i].setAttribute("aria-pressed", String(name === chosen));
    });
    if (chosen === "table") {
      const table = theParsingTable();
      this.grid.element.classList.toggle("covered", isAsking);
      this.grid.show(table, table.rowOf(row), table.columnOf(token));
    } else if (chosen === "trace") {
      this.showTrace(parse, index, isAsking);
    } else if (chosen === "items") {
      this.showItems(moment, isAsking);
    } else {
      const path = topEntries(top, MOST_ENTRIES_SHOWN).map(({ state, below }) => `[data-from="${below?.state}"][data-to="${state}"]`);
      this.canvas.show(data[keyFor("drawing")]);
      this.canvas.light(row, path.join());
      this.canvas.reveal(row);
    }
  }

  /** @param {Moment} moment @param {boolean} isAsking */
  showItems({ row, token, step }, isAsking) {
    const items = itemsOf(theAutomaton(), row), isUsed = (/** @type {Item} */ item) =>
      !isAsking && (step.action === "reduce" ? item.rule === step.rule && symbolAfterDot(item) === undefined : symbolAfterDot(item) === token);
    const shown = items.filter((item, i) => i < 40 || isUsed(item));
    const rows = shown.map((item) => fill(tableRow(itemRow(item)), { class: isUsed(item) ? "lit" : "" }, []));
    replace(this.items, [html("p", ["The items of ", stateLink(row), shown.length < items.length ? ` (${shown.length} of ${items.length})` : ""]),
      html("table", rows, { class: "plain items" })]);
    reveal(this.items, this.items.querySelector(".lit"));
  }

  /** @param {Replay} parse @param {number} index @param {boolean} isAsking */
  showTrace(parse, index, isAsking) {
    const { steps } = parse.result, { pane } = this.trace;
    const wanted = remembered(this.traceWidths, parse, () => {
      const sample = range(0, Math.min(steps.length, 300)).map((i) => traceCells(parse, i));
      return [0, 1, 2].map((column) => Math.max(...sample.map((cells) => cells[column].length)));
    });
    // The stack and the input share what the moves leave of the pane.
    const letters = pane.clientWidth / (0.61 * parseFloat(getComputedStyle(pane).fontSize)) - 7;
    const share = Math.min(1, Math.max(letters - wanted[2], letters / 2) / (wanted[0] + wanted[1]));
    const widths = wanted.map((width) => Math.max(Math.floor(width * share), 2));
    /** The top of the stack and the next token are the ends to keep.
     * @param {string} text @param {number} width @param {boolean} keepsEnd */
    const cut = (text, width, keepsEnd) => (text.length <= width ? text : keepsEnd ? `…${text.slice(1 - width)}` : `${text.slice(0, width - 1)}…`);
    this.trace.show(isAsking ? index + 1 : steps.length, (i) => {
      const [stack, input, move] = traceCells(parse, i), { action, conflict } = steps[i], shownStack = cut(stack, widths[0], !isLl());
      const row = html("div", [isLl() ? shownStack.padStart(widths[0]) : shownStack.padEnd(widths[0]), "  ",
        span("token", cut(input, widths[1], false).padStart(widths[1])), "  ",
        isAsking && i === index ? "?" : span(conflict ? "conflict" : action, move)], { class: i === index ? "lit" : "" });
      row.addEventListener("click", () => this.goToStep(i));
      return row;
    }, index);
  }
}

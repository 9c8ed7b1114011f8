// The Table view: ACTION and GOTO, or the LL(1) table, beside the numbered rules.

/** The textbooks' short form: s4, r2, acc, a goto's 7, or LL(1)'s rule.
 * @param {Move} move */
function moveText({ kind, number }) {
  switch (kind) {
    case "shift": return `s${theAutomaton().states[number].name}`;
    case "goto": return theAutomaton().states[number].name;
    case "reduce": return `r${number}`;
    case "accept": return "acc";
    case "expand": return ruleText(number);
  }
}

/** @param {Move[]} moves */
function cellText(moves) {
  return moves.map(moveText).join("/");
}

/** @param {Move} move */
function moveWords({ kind, number }) {
  switch (kind) {
    case "shift": return span("", html("b", ["shift"], { class: kind }), " to ", stateLink(number));
    case "goto": return span("", html("b", ["go"]), " to ", stateLink(number));
    case "reduce": return span("", html("b", ["reduce"], { class: kind }), " by ", ruleCode(number));
    case "accept": return html("b", ["accept"], { class: kind });
    case "expand": return span("", html("b", ["expand"], { class: kind }), " by ", ruleCode(number));
  }
}

/** @param {Move} move */
function moveLink(move) {
  const text = moveText(move), { kind, number } = move;
  if (kind === "accept") return span(kind, text);
  if (kind === "reduce" || kind === "expand") return ruleLink(number, text, kind);
  return linkTo([text], { view: "states", subject: theAutomaton().states[number].name }, { class: kind });
}

/** A conflict is one link, to its explanation.
 * @param {Move[]} moves @param {string} subject  the row's name */
function tableCell(moves, subject) {
  if (moves.length < 2) return html("td", moves.map(moveLink));
  const lines = moves.map(moveText), most = MOST_CELL_LINES;
  const text = !isLl() ? cellText(moves) : (lines.length > most ? [...lines.slice(0, most - 1), `and ${lines.length - most + 1} more`] : lines).join("\n");
  return html("td", [linkTo([text], { view: "conflicts", subject })], { class: "conflict", title: lines.join("\n") });
}

const MOST_CELL_LINES = 4, MOST_CELL_LETTERS = 32;

/** A table, and where a state or nonterminal and a symbol are in it.
 * @typedef {GridModel & {rowOf: (key: number) => number, columnOf: (symbol: number) => number}} ParsingTable */

/** @param {number[]} symbols */
function symbolHeadings(symbols) {
  const lines = symbols.map((symbol) => labelLines(nameOf(symbol)));
  return {
    widths: lines.map((each) => Math.min(Math.max(...each.map((line) => line.length)), MOST_CELL_LETTERS)),
    height: lines.some((each) => each.length > 1) ? 2 : 1,
    cell: (/** @type {number} */ i) =>
      html("th", [labelLink({ ...symbolLabel(symbols[i]), text: lines[i].join("\n") })], { scope: "col", title: nameOf(symbols[i]) }),
  };
}

/** @param {Automaton} automaton @returns {ParsingTable} */
function lrTable(automaton) {
  const { states, conflicts, lists } = automaton, tokens = allTerminals().filter(isUseful);
  const symbols = [...tokens, ...allNonterminals().filter(isUseful)], headings = symbolHeadings(symbols);
  const least = states.reduce((most, { name }) => Math.max(most, name.length + 1), Math.max(3, String(grammar.rules.length).length + 1));
  const widths = headings.widths.map((width) => Math.max(width, least));
  if (symbols.length === tokens.length + 1) widths[tokens.length] += 2; // room for "GOTO"
  for (const conflict of conflicts) {
    // Its cells differ at most in the state that they shift to.
    const list = lists[conflict.tokens], width = cellText(lrRow(automaton, conflict.state).get(list[0]) ?? []).length + (list.length > 1 ? 1 : 0);
    for (const column of list.map((token) => tokens.indexOf(token))) widths[column] = Math.max(widths[column], Math.min(width, MOST_CELL_LETTERS));
  }
  return {
    widths: [Math.max(least, 5), ...widths], heights: [headings.height, ...states.map(() => 1)],
    groups: [{ name: "ACTION", last: tokens.length }, { name: "GOTO", last: symbols.length }],
    rowOf: (state) => state + 1, columnOf: (symbol) => symbols.indexOf(symbol) + 1,
    cell(row, column) {
      if (!row) return column ? headings.cell(column - 1) : html("th", ["State"]);
      if (!column) return html("th", [stateLink(row - 1, "")], { scope: "row" });
      return tableCell(lrRow(automaton, row - 1).get(symbols[column - 1]) ?? [], states[row - 1].name);
    },
  };
}

/** @param {LlTable} table @returns {ParsingTable} */
function llTable(table) {
  const symbols = allNonterminals().filter(isUseful);
  const tokens = allTerminals().filter(isUseful), headings = symbolHeadings(tokens);
  const widths = headings.widths.map((width) => Math.max(width, 3)), lengths = grammar.rules.map((_, rule) => Math.min(ruleText(rule).length, MOST_CELL_LETTERS));
  const heights = symbols.map((symbol) => {
    let lines = 1;
    for (const [token, moves] of llRow(table, symbol)) {
      lines = Math.max(lines, Math.min(moves.length, MOST_CELL_LINES));
      const column = tokens.indexOf(token);
      for (const { number } of moves) widths[column] = Math.max(widths[column], lengths[number]);
    }
    return lines;
  });
  return {
    widths: [Math.min(symbols.reduce((most, symbol) => Math.max(most, nameOf(symbol).length), 2), 16), ...widths],
    heights: [headings.height, ...heights], groups: [],
    rowOf: (symbol) => symbols.indexOf(symbol) + 1, columnOf: (token) => tokens.indexOf(token) + 1,
    cell(row, column) {
      if (!row) return column ? headings.cell(column - 1) : html("th");
      const symbol = symbols[row - 1];
      if (!column) return html("th", [symbolLink(symbol)], { scope: "row", title: nameOf(symbol) });
      return tableCell(llRow(table, symbol).get(tokens[column - 1]) ?? [], nameOf(symbol));
    },
  };
}

/** @type {WeakMap<object, ParsingTable>} */
const parsingTables = new WeakMap();

function theParsingTable() {
  return remembered(parsingTables, data[keyFor("parser")], () => (isLl() ? llTable(theLlTable()) : lrTable(theAutomaton())));
}

/** @returns {View} */
function tableView() {
  const grid = new Grid(), rules = new LazyList(html("div", [], { class: "rule-list", "aria-label": "The numbered rules" }));
  const caption = html("p", [], { class: "caption" });
  /** @param {number} lit */
  const showRules = (lit) => rules.show(grammar.rules.length, (rule) =>
    html("div", [ruleLink(rule, String(rule).padStart(String(grammar.rules.length).length)), " ", ruleCode(rule)], { class: rule === lit ? "lit" : "" }), lit);
  for (const name of ["pointerover", "focusin"]) {
    grid.element.addEventListener(name, ({ target }) => {
      const rule = /^#rule\/(\d+)/.exec(/** @type {Element} */ (target).getAttribute("href") ?? "");
      if (rule) showRules(Number(rule[1]));
    });
  }
  const draw = () => {
    const table = theParsingTable(), row = table.rowOf(isLl() ? symbolCalled(place.subject) : stateInPlace());
    if (place.subject && !row) return isLl() ? [`The table has no row for ${place.subject}.`] : noSuchState();
    replace(caption, [isLl() ? "A cell holds the rule to expand its nonterminal by when its terminal is next. "
      : "s4 shifts and goes to state 4; r2 reduces by rule 2. ", "An empty cell is a syntax error; several moves are a ", span("conflict", "conflict"), "."]);
    grid.show(table, row);
    return showRules(-1);
  };
  grid.element.dataset.focus = "";
  const element = html("section", [caption, html("div", [grid.element, rules.pane], { class: "table-and-rules" })]);
  return { title: "Table", element, needs: (source) => [keyFor("parser", source)], draw };
}

// The States view: one state's kernel and closure, its neighbours and moves, and what LALR merged into it.

/** Above this many rules, LR(1) is built for the merges only on request. */
const MOST_RULES_TO_MERGE_UNASKED = 25;

/** @param {Data} source */
function showsMerges(source) {
  return methodIn(source) === "lalr" && (!pageHost || place.pane === "merges" || source.grammar.rules.length <= MOST_RULES_TO_MERGE_UNASKED);
}

/** The edges that carry on a kernel item come first.
 * @param {Automaton} automaton @param {number} state @returns {Content} */
function* neighbours(automaton, state) {
  const most = 8, { states, lists } = automaton, { name, symbol } = states[state], row = lrRow(automaton, state);
  /** @param {number} other @returns {Label} */
  const node = (other, text = states[other].name) => ({ text, kind: "state", target: { view: "states", subject: states[other].name } });
  /** @param {string} text */
  const shorten = (text) => (text.length > 40 ? text.replace(/^[^•]* (?=\S+ •)/, "… ") : text);
  const before = [...states.keys()].filter((other) => lists[states[other][isTerminal(symbol) ? "shifts" : "gotos"]].includes(state));
  const after = [...new Set(itemsOf(automaton, state).map(symbolAfterDot))].flatMap((edge) => row.get(edge ?? -1) ?? [])
    .filter(({ kind }) => kind === "shift" || kind === "goto").map((move) => move.number);

  const shownBefore = before.slice(0, most).map((other) => node(other));
  const shownAfter = after.slice(0, most).map((next) =>
    ({ edge: symbolLabel(states[next].symbol), node: node(next, `${states[next].name}  ${shorten(stateSummary(automaton, next))}`) }));
  if (before.length > most) shownBefore.push({ text: `${before.length - most} more`, kind: "plain" });
  if (after.length > most) shownAfter.push({ edge: { text: "…", kind: "plain" }, node: { text: `${after.length - most} more, under Moves`, kind: "plain" } });
  yield html("h3", ["Neighbours"]);
  yield drawMap(`The neighbours of state ${name}`, shownBefore, symbolLabel(Math.max(symbol, 0)), { text: `state ${name}`, kind: "state current" }, shownAfter);
  if (before.length > most) yield html("p", ["It is reached from states ", stateList(before)]);
}

/** One row for the symbols that have the same cell.
 * @param {Automaton} automaton @param {number} state */
function movesTable(automaton, state) {
  /** @type {Map<string, {moves: Move[], symbols: number[]}>} */
  const groups = new Map();
  for (const [symbol, moves] of lrRow(automaton, state)) remembered(groups, cellText(moves), () => ({ moves, symbols: [] })).symbols.push(symbol);
  const conflict = () => linkTo(["a conflict"], { view: "conflicts", subject: automaton.states[state].name }, { class: "error" });
  return longTable([], [...groups.values()].sort((a, b) => b.moves.length - a.moves.length), ({ moves, symbols }) =>
    [span("", "on ", setCode(symbols)), span("", ...spaced(moves.map(moveWords), " or "), ...(moves.length > 1 ? [": ", conflict()] : []))], "moves");
}

/** @param {number} state @returns {Content} */
function* mergedStates(state) {
  if (!showsMerges(data)) {
    yield html("p", [linkTo(["Show the LR(1) states that it merges"], { ...place, pane: "merges" })]);
    return;
  }
  const refusal = refusalOf("merges") || refusalOf("parser:lr1");
  if (refusal) {
    yield remark(`The LR(1) states that it merges are not shown: ${refusal}.`);
    return;
  }
  const lr1 = /** @type {Automaton} */ (data["parser:lr1"]), merged = [...lr1.states.keys()].filter((other) => data.merges[other] === state);
  yield html("h3", [merged.length > 1 ? `Merged from ${merged.length} LR(1) states` : "The same as one LR(1) state"]);
  if (merged.length > 1) yield remark("They have the same items, and differ only in look-aheads. LALR keeps one state, with all of those.");
  const cards = html("div", [], { class: "merges" });
  yield cards;
  for (const other of merged)
    yield cards.append(html("div", [stateLink(other, "LR(1) state ", "lr1"), plainTable([], unpackItems(lr1, lr1.states[other].kernel).map(itemRow), "items")]));
}

/** @param {string} title @param {string} hint @param {Item[]} items @param {string} kind */
function itemGroup(title, hint, items, kind) {
  const most = items.length > 20 ? 8 : 20, table = plainTable([], items.slice(0, most).map(itemRow), "items");
  const more = button([`${items.length - most} more`], () => {
    fill(table, {}, items.slice(most).map(itemRow).map(tableRow));
    more.remove();
  }, { class: "more" });
  return html("div", [html("h3", [title, html("small", [hint])]), table, ...(items.length > most ? [more] : [])], { class: kind });
}

/** @param {Automaton} automaton @param {number} state @returns {Content} */
function* stateDetail(automaton, state) {
  const { name, kernel, closure, settled } = automaton.states[state], added = unpackItems(automaton, closure);
  const isDrawn = pageHost || !refusalOf(keyFor("drawing"));
  const links = [...(isDrawn ? ["automaton"] : []), "table"].map((view) => linkTo([`in the ${view}`], { view, subject: name }));
  yield html("h2", [`State ${name}`, html("small", spaced(links, " · "))]);
  yield html("div", [itemGroup("Kernel", "", unpackItems(automaton, kernel), "kernel"),
    ...(added.length ? [itemGroup("Closure", "the rules of each nonterminal after a dot", added, "closure")] : [])], { class: "item-set" });
  if (methodIn(data) === "lalr") yield* mergedStates(state);
  yield* neighbours(automaton, state);
  yield html("h3", ["Moves"]);
  yield* movesTable(automaton, state);
  if (!settled) return;
  yield html("h3", ["Settled by precedence"]);
  yield* settledTable(settled);
}

/** @returns {View} */
function statesView() {
  const index = new Index("a state"), flow = new Flow();
  /** @type {WeakMap<Automaton, IndexEntry[]>} */
  const entries = new WeakMap();
  const draw = () => {
    if (isLl()) return needsLrMethod();
    const automaton = theAutomaton(), state = place.subject ? stateInPlace() : 0;
    if (state < 0) return noSuchState();
    index.show(remembered(entries, automaton, () => automaton.states.map(({ name }, i) =>
      ({ text: `${name.padEnd(2)} ${stateSummary(automaton, i)}`, kind: "state", names: [name], target: { view: "states", subject: name } }))));
    return flow.show(stateDetail(automaton, state));
  };
  /** @param {number} change */
  const goOn = (change) => {
    const next = theAutomaton().states[Math.max(stateInPlace(), 0) + change];
    if (next) follow(placeText({ subject: next.name }));
  };
  return {
    title: "States", element: html("section", [index.element, flow.element], { class: "indexed" }), draw,
    needs: (source) => (isLl(source) ? [] : [keyFor("parser", source)]),
    wants: (source) => (showsMerges(source) ? ["parser:lr1", "merges"] : []),
    keys: () => ({ ...index.keys, n: () => goOn(1), p: () => goOn(-1) }),
    help: [["N P", "Next state, previous state"]],
  };
}

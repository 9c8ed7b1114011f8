// The Conflicts view: each conflict with its readings, a sentence to try and a remedy; then what precedence settled.

// The JSON of `lrcc-grammar conflicts`, where symbols go by name.
/** @typedef {{symbol: string, children?: ExampleTree[], lookahead?: boolean}} ExampleTree */
/** @typedef {{action: string, rule?: number, items: string[], impossible?: boolean, sentence?: string,
 *    grouped?: string, tree?: ExampleTree}} Reading */
/** @typedef {{kind: string, state?: number, state_name?: string, nonterminal?: string, tokens: string[],
 *    explanation?: string, remedy?: string, taken: string, sentence?: string, outcome?: string, start?: string,
 *    readings: Reading[]}} Conflict */

/** The leaves under a node, in at most `width` letters.
 * @template T
 * @param {T} root @param {(node: T) => T[]} children @param {(node: T) => string} leafText @param {number} width */
function leafWords(root, children, leafText, width) {
  let text = "";
  for (const waiting = [root]; waiting.length && text.length <= width;) {
    const node = /** @type {T} */ (waiting.pop()), parts = children(node);
    if (parts.length) waiting.push(...[...parts].reverse());
    else if (leafText(node) !== "ε") text += (text && " ") + leafText(node);
  }
  return text.length > width ? `${text.slice(0, Math.max(width - 1, 1))}…` : text;
}

/** How a Forest reads trees of the grammar's symbols. A long chain of one-symbol rules is one pile of boxes.
 * @template T
 * @param {(node: T) => string} label @param {(node: T) => boolean} isToken @param {(node: T) => T[]} children
 * @returns {TreeReader<T>} */
function treeReader(label, isToken, children) {
  return {
    label, isToken, children,
    words: (node, width) => leafWords(node, children, label, width),
    chain(node) {
      const chain = [node];
      for (let parts; (parts = children(chain[chain.length - 1])).length === 1 && children(parts[0]).length;) chain.push(parts[0]);
      return chain.length > 4 ? chain : [node];
    },
  };
}

/** @type {ExampleTree[]} */
const EMPTY_LEAF = [{ symbol: "ε" }];

/** @param {ExampleTree} tree */
function exampleTree(tree) {
  const pane = html("div"), lookaheads = /** @type {ExampleTree[]} */ ([]);
  for (const waiting = [tree]; waiting.length;) {
    const node = /** @type {ExampleTree} */ (waiting.pop());
    if (node.lookahead) lookaheads.push(node);
    waiting.push(...node.children ?? []);
  }
  /** @type {TreeReader<ExampleTree>} */
  const reader = treeReader((node) => node.symbol, (node) => isTerminal(symbolCalled(node.symbol)),
    ({ children }) => (children?.length === 0 ? EMPTY_LEAF : children ?? []));
  new Forest(pane, reader).show([tree], lookaheads);
  return pane;
}

/** @param {Reading} reading @param {number} index @param {Conflict} conflict */
function readingFigure({ action, rule, items, impossible, sentence, grouped, tree }, index, conflict) {
  const title = [html("b", [capitalized(action)], { class: action }), ...(rule === undefined ? [] : [" by rule ", ruleLink(rule, String(rule), "")])];
  const tags = [!index && "taken", impossible && "never right here"].filter(Boolean).join(", ");
  return html("figure", [
    html("figcaption", [...title, html("small", [tags])]),
    shortList(items, (item) => span("item", item), 6),
    ...(tree ? [exampleTree(tree)] : []),
    ...(grouped ? [html("code", [grouped], { class: "grouped" })] : []),
    ...(sentence !== undefined && sentence !== conflict.sentence ? [html("p", [sentenceLink(sentence, conflict.start)])] : []),
  ]);
}

/** @param {Conflict} conflict */
function conflictCard(conflict) {
  const { kind, state, nonterminal = "", tokens, explanation, remedy, taken, sentence, outcome = "", readings } = conflict;
  const where = state === undefined ? ["for ", symbolLink(symbolCalled(nonterminal))] : ["in ", stateLink(state)];
  const facts = [["Why", explanation], ["The move", taken],
    ["Try", sentence !== undefined && span("", sentenceLink(sentence, conflict.start), " ", outcome)], ["Remedy", remedy]];
  return html("article", [
    html("h3", [`A ${kind} conflict `, ...where, " on ", setCode(tokens.map(symbolCalled))]),
    plainTable([], /** @type {Child[][]} */ (facts.filter(([, fact]) => fact)), "facts"),
    html("div", readings.map((reading, i) => readingFigure(reading, i, conflict)), { class: "readings" }),
  ], { class: "conflict-card" });
}

/** @param {Settlement[]} settled */
function settledTable(settled) {
  return longTable(["After", "On", "The parser will", "Because"], settled, ({ rule, token, outcome, reason }) => [
    ruleCode(rule, grammar.rules[rule].right.length), setCode([token]),
    html("b", [outcome === "error" ? "report an error" : outcome], { class: outcome }), html("code", [reason])], "settled");
}

/** With a subject, only the conflicts of that state or nonterminal.
 * @returns {Content} */
function* conflictsContent() {
  const { conflicts, summary } = /** @type {{conflicts: Conflict[], summary: string}} */ (data[keyFor("conflicts")]), { subject } = place;
  const shown = conflicts.filter((conflict) => !subject || (conflict.state_name ?? conflict.nonterminal) === subject);
  const scope = subject ? [`showing only ${isLl() ? "" : "state "}${subject} · `, linkTo(["show all"], {})] : [];
  const title = data.methods[methodIn(data)];
  yield html("h2", [!conflicts.length ? `${title}: no conflicts` : isLl() ? summary : `${title}: ${summary}`, html("small", scope)]);
  if (subject && !shown.length) yield remark(`There is no conflict in ${isLl() ? "" : "state "}${subject}.`);
  else if (!shown.length) yield remark("No cell of the ", linkTo(["table"], { view: "table" }), " has more than one move.");
  for (const conflict of shown) yield conflictCard(conflict);
  if (subject || isLl()) return;
  const byChoice = new Map(theAutomaton().states.flatMap((state) => state.settled ?? []).map((each) => [`${each.rule} ${each.token}`, each]));
  if (!byChoice.size) return;
  yield html("h2", ["Settled by precedence"]);
  yield* settledTable([...byChoice.values()].sort((a, b) => a.rule - b.rule || a.token - b.token));
}

/** @returns {View} */
function conflictsView() {
  const flow = new Flow();
  return { title: "Conflicts", element: html("section", [flow.element]), draw: () => flow.show(conflictsContent()),
    needs: (source) => [keyFor("parser", source), keyFor("conflicts", source)] };
}

// The small pieces that the views share: symbols, rules, items, sets and states, all as links.

/** `needs` gives the keys of the parts without which it shows only their refusal, and `wants` those that it
 * can do without. `prepare` may wait for more. `draw` may give a reason why there is nothing to show.
 * `keys` and `help` are the view's own keys. `leave` is called on hiding it.
 * @typedef {{title: string, element: HTMLElement, needs: (source: Data) => string[], wants?: (source: Data) => string[],
 *   prepare?: (host: Host, source: Data) => Promise<void>, draw: () => Child[] | void, keys?: () => Keys,
 *   help?: [string, string][], leave?: () => void}} View */

/** A box in a drawing, or a line of an index. It is a link if it has a target.
 * @typedef {{text: string, kind: string, target?: Partial<Place>}} Label */

/** @param {Label} label */
function labelLink({ text, kind, target = {} }) {
  return linkTo([text], target, { class: kind });
}

/** @param {number} symbol @returns {Label} */
function symbolLabel(symbol) {
  const text = nameOf(symbol);
  return { text, kind: isTerminal(symbol) ? "token" : "nonterminal", target: { view: "rules", subject: text } };
}

/** @param {number} symbol */
function symbolLink(symbol) {
  return labelLink(symbolLabel(symbol));
}

/** @param {Child[]} children @returns {Child[]} */
function spaced(children, between = " ") {
  return children.flatMap((child, i) => (i ? [between, child] : [child]));
}

/** @param {number} state @param {string} prefix @param {string} method */
function stateLink(state, prefix = "state ", method = place.method) {
  const { name } = data[`parser:${method || data.method}`].states[state];
  return linkTo([prefix + name], { view: "states", subject: name, method }, { class: "state" });
}

/** @param {number} rule */
function ruleLink(rule, text = String(rule), kind = "number") {
  return linkTo([text], { view: "rule", subject: String(rule) }, { class: kind, title: ruleText(rule) });
}

/** A rule, or with a dot an item.
 * @param {number} rule */
function ruleCode(rule, dot = -1) {
  const { left, right } = grammar.rules[rule], body = /** @type {Child[]} */ (right.map(symbolLink));
  if (dot >= 0) body.splice(dot, 0, html("b", ["•"], { class: "dot" }));
  return html("code", spaced([symbolLink(left), "→", ...(body.length ? body : ["ε"])]));
}

/** Where a .y file has the rule.
 * @param {number} rule */
function sourcePlace(rule) {
  const { line } = grammar.rules[rule];
  return span("source", grammar.bison && line ? `${grammar.file}:${line}` : "");
}

/** A long list shows its start, and the rest on request.
 * @template T
 * @param {T[]} list @param {(member: T) => Child} make */
function shortList(list, make, most = 12) {
  const code = html("code", [], { class: "list" }), shown = list.length > most ? most - 4 : most;
  const showAll = () => replace(code, spaced(list.map(make)));
  const more = list.length > shown ? [button([`${list.length - shown} more`], showAll, { class: "more" })] : [];
  return fill(code, {}, spaced([...list.slice(0, shown).map(make), ...more]));
}

/** @param {number[]} set */
function setCode(set) {
  return shortList(set, symbolLink);
}

/** @param {Child[]} cells */
function tableRow(cells) {
  return html("tr", cells.map((cell) => html("td", [cell])));
}

/** @param {string[]} headings @param {Child[][]} rows */
function plainTable(headings, rows = [], kind = "") {
  const head = headings.length ? [html("tr", headings.map((heading) => html("th", [heading])))] : [];
  return html("table", [...head, ...rows.map(tableRow)], { class: `plain ${kind}` });
}

/** A table that a Flow fills row by row.
 * @template T
 * @param {string[]} headings @param {T[]} list @param {(member: T) => Child[]} makeRow @returns {Content} */
function* longTable(headings, list, makeRow, kind = "") {
  const table = plainTable(headings, [], kind);
  yield table;
  for (const member of list) yield table.append(tableRow(makeRow(member)));
}

/** @param {Child[]} children */
function remark(...children) {
  return html("p", children, { class: "faint" });
}

/** @param {number} rule */
function numberedRule(rule) {
  const { precedence, useless } = grammar.rules[rule];
  const notes = [precedence && `%prec ${precedence}`, useless && "useless"].filter(Boolean).join(", ");
  return [ruleLink(rule), span("", ruleCode(rule), html("small", [notes]))];
}

/** @param {Item} item @returns {Child[]} */
function itemRow({ rule, dot, lookaheads }) {
  return [ruleLink(rule), ruleCode(rule, dot), lookaheads ? span("lookaheads", setCode(lookaheads)) : ""];
}

/** @param {string} text  a sentence as `parse` reads it */
function sentenceLink(text, start = "") {
  return linkTo([text || "ε"], { view: "parse", subject: text, start }, { class: "sentence" });
}

/** A state's first kernel item, cut down to the symbols around the dot.
 * @param {Automaton} automaton @param {number} state */
function stateSummary(automaton, state) {
  const [{ rule, dot }] = unpackItems(automaton, automaton.states[state].kernel);
  const { left, right } = grammar.rules[rule], names = right.map(nameOf);
  const around = [...names.slice(Math.max(0, dot - 2), dot), "•", ...names.slice(dot, dot + 1)];
  return [nameOf(left), "→", ...(dot > 2 ? ["…"] : []), ...around, ...(names.length > dot + 1 ? ["…"] : [])].join(" ");
}

/** The state that the address names, or -1. */
function stateInPlace() {
  return theAutomaton().states.findIndex(({ name }) => name === place.subject);
}

function noSuchState() {
  const { states } = theAutomaton();
  return [`There is no state ${place.subject}. This automaton has ${counted(states.length, "state")}, starting with `, stateLink(0), "."];
}

/** What the views of states say under LL(1). */
function needsLrMethod() {
  const choices = Object.entries(data.methods).filter(([method]) => method !== "ll1");
  return ["An LL(1) parser has no states, only a ", linkTo(["table"], { view: "table" }), ". Choose an LR method: ",
    ...spaced(choices.map(([method, title]) => linkTo([title], { method })), ", "), "."];
}

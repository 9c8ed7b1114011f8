// Puts a step of a parse into words and elements: its stack and input, its move, and the quiz on it.

const MOST_ENTRIES_SHOWN = 40;

/** An LR stack grows to the right, and an LL(1) stack to the left, as in the dragon book.
 * @param {Moment} moment @param {boolean} marksHandle */
function stackEntries({ top, handle }, marksHandle) {
  const entries = topEntries(top, MOST_ENTRIES_SHOWN), items = entries.map((entry) => {
    const { node: { symbol }, state } = entry, kind = symbol < 0 ? "bottom" : symbolLabel(symbol).kind;
    return html("li", [symbol < 0 ? "" : nameOf(symbol), ...(state < 0 ? [] : [" ", stateLink(state, "")])],
      { class: kind + (marksHandle && handle.includes(entry) ? " handle" : "") });
  });
  if (entries[0].below) items.unshift(html("li", ["…"]));
  return isLl() ? items.reverse() : items;
}

/** @param {Replay} parse @param {number} position */
function inputEntries({ input }, position) {
  const rest = input.slice(Math.min(position, input.length - 1)), shown = rest.slice(0, MOST_ENTRIES_SHOWN);
  return [...shown.map((token, i) => html("li", [nameOf(token)], { class: i ? "token" : "token lookahead" })),
    ...(rest.length > shown.length ? [html("li", ["…"])] : [])];
}

/** The cell that the parser reads, such as ACTION[4, id].
 * @param {Moment} moment */
function cellName({ row, token }) {
  return html("code", isLl() ? ["M[", symbolLink(row), ", ", symbolLink(token), "]"] : ["ACTION[", stateLink(row, ""), ", ", symbolLink(token), "]"]);
}

/** @param {Moment} moment @returns {Child[]} */
function moveHeadline({ step: { action, rule = 0 }, token }) {
  const detail = action === "reduce" || action === "expand" ? ["by ", ruleCode(rule)] : action === "shift" || action === "match" ? [setCode([token])] : [];
  return [html("strong", [capitalized(action)], { class: action }), " ", ...detail];
}

/** @param {Moment} moment @returns {Child[]} */
function lrReason(moment) {
  const { step: { action, rule = 0, target = 0 }, top, cell, handle } = moment;
  const reading = [cellName(moment), ` is ${cellText(cell) || "empty"}`];
  if (action === "shift") return [...reading, ": push the token, and ", stateLink(target), "."];
  if (action === "accept" && cell[0].kind === "shift") return [...reading, ", and after that shift ", stateLink(cell[0].number), " accepts."];
  if (action !== "reduce") return [...reading, "."];
  const exposed = (handle[0]?.below ?? top).state, left = grammar.rules[rule].left;
  return [...reading, `: pop ${handle.length ? `the handle, ${counted(handle.length, "symbol")}` : "nothing"}. Then push `, setCode([left]), ", and ",
    html("code", ["GOTO[", stateLink(exposed, ""), ", ", symbolLink(left), "]"]), ", which is ", stateLink(target), "."];
}

/** @param {Moment} moment @returns {Child[]} */
function llReason(moment) {
  const { step: { action, rule = 0 }, token, row } = moment, next = setCode([token]);
  if (action === "accept") return ["The stack and the input are both used up."];
  if (action === "match") return ["The top of the stack is the next token: pop it, and read on."];
  if (action !== "expand") return isTerminal(row) ? ["The top of the stack is ", setCode([row]), ", but the next token is ", next, "."] : [cellName(moment), " is empty."];
  const { lists, by_first } = theLlTable();
  return [cellName(moment), " holds this rule, since ", next, ...(lists[by_first[rule]].includes(token) ? [" is in FIRST of its right side."]
    : [" is in ", html("code", ["FOLLOW(", symbolLink(row), ")"]), " and the right side is nullable."])];
}

/** @param {Moment} moment @returns {Child[]} */
function moveReason(moment) {
  const { step, row } = moment, subject = isLl() ? nameOf(row) : theAutomaton().states[row].name;
  const conflict = [" The cell has ", linkTo(["a conflict"], { view: "conflicts", subject }, { class: "conflict" }), ", and the parser takes its first move."];
  return [...(isLl() ? llReason(moment) : lrReason(moment)), ...(step.conflict ? conflict : [])];
}

/** A line of the textbooks' trace.
 * @param {Replay} parse @param {number} index @returns {string[]} */
function traceCells(parse, index) {
  const most = 8, { action, rule = 0, target = 0 } = parse.result.steps[index], { top, position } = parse.before[index];
  const entries = topEntries(top, most), rest = parse.input.slice(position, position + most + 1).map(nameOf);
  const stack = entries.map(({ node, state }) => (isLl() ? nameOf(node.symbol) : `${node.symbol < 0 ? "" : `${nameOf(node.symbol)} `}${theAutomaton().states[state].name}`));
  if (entries[0].below) stack.unshift("…");
  if (rest.length > most) rest[most] = "…";
  const detail = action === "reduce" || action === "expand" ? ruleText(rule) : action === "shift" ? theAutomaton().states[target].name : action === "match" ? rest[0] : "";
  return [(isLl() ? stack.reverse() : stack).join(" "), rest.join(" "), `${action} ${detail}`];
}

// ---- The quiz ----

/** LR asks "shift or reduce?". LL(1) asks which rule, where there is a choice, with letters as keys.
 * @param {Moment} moment */
function quizChoices({ row }) {
  if (!isLl()) return ["shift", "reduce"];
  const letters = "abcdefgh", rules = rulesOf(row);
  return rules.length > 1 && rules.length <= letters.length ? rules.map((rule, i) => `${letters[i]}) ${ruleText(rule)}`) : [];
}

/** @param {Moment} moment */
function quizAnswer(moment) {
  const { action, rule = 0 } = moment.step;
  return action === "expand" ? quizChoices(moment)[rulesOf(moment.row).indexOf(rule)] ?? action : action;
}

/** @param {Moment} moment @param {string} choice @returns {Child[]} */
function whyNotMove(moment, choice) {
  const { row, token, cell } = moment, next = setCode([token]);
  const rule = isLl() ? rulesOf(row)[quizChoices(moment).indexOf(choice)] : -1;
  if (cell.some((move) => move.kind === choice || move.number === rule))
    return ["That move is in ", cellName(moment), " too, but in a conflict the parser takes the first."];
  if (isLl()) {
    const tokens = tokensChoosing(theLlTable(), rule);
    return tokens.length ? ["That rule is chosen only on ", setCode(tokens), ", and the next token is ", next, "."] : ["No token chooses that rule."];
  }
  const automaton = theAutomaton(), { settled = [], reductions } = automaton.states[row], settlement = settled.find((each) => each.token === token);
  if (settlement) return ["The items allow both, but precedence decides: ", html("code", [settlement.reason]), "."];
  if (choice === "shift") return ["No item of ", stateLink(row), " has its dot before ", next, "."];
  if (!reductions.length) return ["No item of ", stateLink(row), " has its dot at the end, so there is no handle yet."];
  return [...reductions.flatMap(([number, tokens]) => [ruleCode(number), " is reduced only on ", setCode(automaton.lists[tokens]), ". "]), "The next token is ", next, "."];
}

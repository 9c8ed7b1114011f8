// Puts one step of the parser into words: what it does, and why it could not do otherwise.
//
// The reasons are read off Bison's report. c.y has no conflict that precedence does not settle, so
// wherever a state could both shift a token and reduce before it, the report says why it chose one.

/** @param {string} symbol @returns {Child} */
function symbolWords(symbol) {
  return symbol === endSymbol ? "the end of the file" : html("code", [symbol], { class: symbolKind(symbol) });
}

/** @param {Child[]} parts @param {string} conjunction @returns {Child[]} */
function listed(parts, conjunction) {
  return parts.flatMap((part, i) => [i === 0 ? "" : i < parts.length - 1 ? ", " : ` ${conjunction} `, part]);
}

/** The conflict that precedence settled to give this step's move, if there was one. `tokens` are the
 * ones whose declarations decide it, the lower first; a tie has just one.
 * @param {Step} step */
function precedenceOf({ move, state, next, detail }) {
  const settled = automaton.settled[state].find(([rule, token]) =>
    token === next?.symbol && (move === "shift" || (move === "reduce" && rule === detail)));
  if (!settled) return undefined;
  const [rule, , reason] = settled, tie = /^(%\w+) (.*)/.exec(reason);
  return { rule, associativity: tie?.[1], tokens: tie ? [tie[2]] : reason.split(" < ") };
}

/** Whether an item is a reason for the step, or the rival that precedence ruled out.
 * @param {Step} step @param {Item} item */
function accountsFor(step, item) {
  const rival = precedenceOf(step)?.rule, after = symbolAfterDot(item);
  if (step.move === "shift") return after === step.symbol || (!after && item[0] === rival);
  return step.move === "reduce" && (after ? rival !== undefined && after === step.next?.symbol : item[0] === step.detail);
}

/** @param {Step} step @returns {Child[]} */
function explainPrecedence(step) {
  const precedence = precedenceOf(step);
  if (!precedence) return [];
  const isBorrowed = (/** @type {string} */ token) => token !== step.next?.symbol && !rules[precedence.rule].includes(token);
  const [lower, higher] = precedence.tokens.map((token) => symbolWords(isBorrowed(token) ? `%prec ${token}` : token));
  const start = "Both moves fit, so precedence decides: ";
  if (precedence.associativity)
    return [start, lower, " has the same precedence as the complete rule, and ", html("code", [precedence.associativity]), ` says to ${step.move}. `];
  return step.move === "shift" ? [start, higher, " has a higher precedence than the complete rule's ", lower, ". "]
    : [start, "the complete rule's ", higher, " has a higher precedence than ", lower, ". "];
}

/** Why a step that shifts does not reduce, or one that reduces does not shift.
 * @param {Step} step @returns {Child[]} */
function whyNotOtherwise(step) {
  const next = step.next ? symbolWords(step.next.symbol) : "a token", byPrecedence = explainPrecedence(step);
  if (byPrecedence.length) return byPrecedence;
  if (step.move === "reduce") return [`No item of state ${step.state} has • before `, next, ", so it cannot be shifted. "];
  const complete = new Set(itemsOf(step.state).filter((item) => !symbolAfterDot(item)).map(([rule]) => rules[rule][0]));
  if (!complete.size) return [`No item of state ${step.state} has • at its end, so there is no handle to reduce. `];
  return ["It could reduce to ", ...listed([...complete].map(symbolWords), "or"), ", but ", next, " cannot follow that here. "];
}

/** @param {Step} step @returns {Child[]} */
function describeMove(step) {
  const verb = html("strong", [capitalized(step.move)], { class: step.move });
  if (step.move === "shift" || step.move === "pop") return [verb, ...symbolSpans([step.symbol])];
  if (step.move !== "reduce") return [verb];
  const [left, ...right] = rules[step.detail];
  return [verb, ...symbolSpans([left]), " →", ...(right.length ? symbolSpans(right) : [" ε"])];
}

/** @param {Step} step @param {boolean} saysWhy @returns {Child[]} */
function explainShift(step, saysWhy) {
  const then = `Push it, and go to state ${step.target}.`;
  if (step.symbol === errorSymbol) return [`This state can take the special token error. ${then}`];
  if (step.next?.kind === "decision")
    return [`The typedef table says that ${step.next.text} is ${step.next.isType ? "" : "not "}a type. ${then}`];
  const hasRival = itemsOf(step.state).some((item) => !symbolAfterDot(item));
  return [...(saysWhy && hasRival ? whyNotOtherwise(step) : []), then];
}

/** @param {Step} step @param {boolean} saysWhy @returns {Child[]} */
function explainReduction(step, saysWhy) {
  if (step.target < 0) return ["The action looks for the end of the broken piece, but the input ends first."];
  const handle = handleOf(step), uncovered = handle.length ? handle[0].below?.state ?? 0 : step.state;
  const why = step.hasRead || precedenceOf(step) ? whyNotOtherwise(step) : ["This state has no other move, so it needs no look-ahead. "];
  const pop = handle.length ? `Pop ${counted(handle.length, "symbol")}, uncovering state ${uncovered}` : `Pop nothing from state ${uncovered}`;
  return [...(saysWhy ? why : []), `${pop}; its goto is state ${step.target}.`];
}

/** What the rules under way wait for comes first. The dozens of tokens that could start a construct
 * are left folded.
 * @param {Step} step @returns {Child[]} */
function explainError(step) {
  const expected = data.expected[step.detail].map((symbol) => symbols[symbol]);
  const awaited = [...new Set(itemsOf(step.state).filter(isKernel).map(symbolAfterDot))];
  const isFew = expected.length <= 4, named = expected.filter((symbol) => isFew || awaited.includes(symbol));
  const constructs = isFew ? [] : awaited.filter((symbol) => nonterminals.has(symbol));
  const wanted = [
    ...named.map((symbol) => (symbol === endSymbol ? symbolWords(symbol) : html("mark", [symbol]))),
    ...constructs.map((symbol) => span("", "the start of ", symbolWords(symbol))),
  ];
  const all = html("details", [html("summary", [`All ${expected.length} tokens that have a move`]), html("code", symbolSpans(expected))]);
  return [`The parser is stuck: state ${step.state} has no move for `, symbolWords(step.next?.symbol ?? endSymbol), ".",
    ...(wanted.length ? [isFew ? " It expected " : " The rules under way wait for ", ...listed(wanted, "or"), "."] : []),
    ...(named.length < expected.length ? [all] : [])];
}

/** @param {Step} step @param {boolean} saysWhy  unless the quiz has just said it @returns {Child[]} */
function explainStep(step, saysWhy) {
  switch (step.move) {
    case "shift": return explainShift(step, saysWhy);
    case "reduce": return explainReduction(step, saysWhy);
    case "error": return explainError(step);
    case "pop": return ["To recover, the parser drops symbols until it finds a state that can shift error."];
    case "discard": return [`To recover, the parser skips ${counted(step.detail, "token")} of the input.`];
    case "accept": return [errorSteps.length ? "The parser has reached the end, but only by skipping what it could not parse."
      : "The whole input has been reduced to the start symbol."];
    default: return [`The parser gives up, after this error: ${lastError()?.text}.`];
  }
}

function lastError() {
  return data.messages.filter(({ severity }) => severity === "error").at(-1);
}

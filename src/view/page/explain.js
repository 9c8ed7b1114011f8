// Puts one step of the parser into words, and shows the items and the rule that account for it.

const grammarLines = data.grammarText.split("\n");

/** @param {Step} step */
function stateOf(step) {
  return step.top?.state ?? 0;
}

/** @param {Item} item */
function symbolAfterDot([rule, dot]) {
  return rules[rule][dot + 1];
}

/** Whether this item is a reason for the step.
 * @param {Step} step @param {Item} item */
function accountsFor(step, item) {
  if (step.move === "shift") return symbolAfterDot(item) === step.symbol;
  return step.move === "reduce" && item[0] === step.details[0] && !symbolAfterDot(item);
}

/** @param {Step} step */
function itemsOf(step) {
  return [...kernels[stateOf(step)], ...closureOf(stateOf(step))];
}

/** @param {Step} step @returns {Child[]} */
function describeMove(step) {
  const verb = html("strong", [step.move[0].toUpperCase() + step.move.slice(1)], { class: step.move });
  if (step.move === "shift" || step.move === "pop") return [verb, ...symbolSpans([step.symbol])];
  if (step.move !== "reduce") return [verb];
  const [left, ...right] = rules[step.details[0]];
  return [verb, ...symbolSpans([left]), " →", ...(right.length ? symbolSpans(right) : [" ε"])];
}

/** @param {Step} step */
function explainShift(step) {
  const then = `Push it, and go to state ${step.target}.`;
  if (step.symbol === errorSymbol) return `This state can take the special token error. ${then}`;
  if (step.next?.kind === "decision")
    return `The typedef table says that ${step.next.text} is ${step.next.isType ? "" : "not "}a type. ${then}`;
  const couldReduce = kernels[stateOf(step)].some((item) => !symbolAfterDot(item));
  return (couldReduce ? "A rule is complete, but with this look-ahead a longer reading wins. " : "") + then;
}

/** @param {Step} step */
function explainReduction(step) {
  const handle = handleOf(step), uncovered = handle.length ? handle[0].below?.state ?? 0 : stateOf(step);
  if (step.target < 0) return "The action looks for the end of the broken piece, but the input ends first.";
  const couldShift = step.hasRead && itemsOf(step).some((item) => symbolAfterDot(item) === step.next?.symbol);
  return (couldShift ? "The look-ahead could be shifted too, but precedence says to reduce. " : "") +
    (handle.length ? `Pop ${counted(handle.length, "symbol")}, uncovering state ${uncovered}` : `Pop nothing from state ${uncovered}`) +
    `; its goto is state ${step.target}.`;
}

/** @param {Step} step @returns {Child[]} */
function explainStep(step) {
  switch (step.move) {
    case "shift": return [explainShift(step)];
    case "reduce": return [explainReduction(step)];
    case "error": return [`The parser is stuck: state ${stateOf(step)} has no move for ${step.next?.symbol}. It expected`,
      html("code", symbolSpans(step.details.map((symbol) => symbols[symbol])))];
    case "pop": return ["To recover, the parser drops symbols until it finds a state that can shift error."];
    case "discard": return [`To recover, the parser skips ${counted(step.details[0], "token")} of the input.`];
    case "accept": return ["The whole input has been reduced to the start symbol."];
    default: return ["The parser gives up."];
  }
}

/** @param {Item} item @param {boolean} isLit */
function itemRow([rule, dot], isLit) {
  const [left, ...right] = rules[rule];
  return row([span("nonterminal", left), " →", ...symbolSpans(right.slice(0, dot)), span("dot", " •"),
    ...symbolSpans(right.slice(dot))], undefined, isLit ? "lit" : "").element;
}

/** The kernel, and any other item that the step uses. The rest of the closure is made on demand.
 * @param {Step} step @param {boolean} tells  whether to give the answer away */
function showItems(step, tells) {
  const state = stateOf(step), isReason = (/** @type {Item} */ item) => tells && accountsFor(step, item);
  const closure = closureOf(state), rest = closure.filter((item) => !isReason(item));
  const more = html("details", [html("summary", [`${counted(rest.length, "more item")} in the closure`])]);
  more.addEventListener("toggle", () => fill(more, {}, rest.map((item) => itemRow(item, false))), { once: true });
  const rows = [...kernels[state], ...closure.filter(isReason)].map((item) => itemRow(item, isReason(item)));
  replace(byId("state"), [`State ${state}`, html("small", ["its items: the rules under way, with • for how far"])]);
  replace(byId("items"), rest.length ? [...rows, more] : rows);
  byId("items").scrollTop = 0;
  reveal(byId("items"), byId("items").querySelector(".lit"));
}

/** The lines of c.y around the rule that a step reduces by or goes on with, or else one of its state's.
 * @param {Step} step @param {boolean} tells */
function showRule(step, tells) {
  const reason = tells ? itemsOf(step).find((item) => accountsFor(step, item)) : undefined;
  const pane = byId("grammar"), rule = (reason ?? kernels[stateOf(step)].at(-1))?.[0];
  byId("rule-place").textContent = rule ? `rule ${rule}, line ${data.ruleLines[rule]}` : "";
  if (!rule) return replace(pane, []);
  const first = data.ruleLines[rule] - 1, start = Math.max(first - 40, 0);
  let end = first + 1;
  while (end < grammarLines.length && !/^\s*([|;]|\/\*|$)/.test(grammarLines[end])) end++;
  replace(pane, grammarLines.slice(start, end + 20).map((text, i) => {
    const kind = reason && start + i >= first && start + i < end ? "lit" : /^\s*\/?\*/.test(text) ? "faint" : "";
    return row([span("number", String(start + i + 1)), text.replace(/(?<=\S) {2,}/g, " ")], undefined, kind).element;
  }));
  pane.scrollTop = /** @type {HTMLElement} */ (pane.children[first - start]).offsetTop - pane.clientHeight / 3;
}

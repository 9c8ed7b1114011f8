// The Parse view. It shows the parser as it is just before a step.

/** Whether a unit reduction counts as part of the step before it. */
let foldsChains = true;

/** @type {Quiz} */
const quiz = new Quiz({
  choices: ["shift", "reduce"],
  moveAt: (index) => {
    const { move, symbol, target } = stepAt(index);
    return move === "shift" && symbol === errorSymbol || target < 0 ? "recover" : move;
  },
  whyNot: (index) => whyNotOtherwise(stepAt(index)),
  show: () => stepper.go(stepper.index),
});

/** @type {Stepper} */
const stepper = new Stepper({
  isFolded: (index) => foldsChains && isUnitStep(index),
  isStop: (index) => errorSteps.includes(index),
  isWaiting: (index) => quiz.isAsking(index),
  show: () => placeChanged("step"),
});

/** @type {Forest<ParseNode>} */
const forest = new Forest(byId("forest"), {
  label: (node) => (node.first?.leaf === node ? wordsOf(node, 14) : node.symbol),
  isToken: (node) => !nonterminals.has(node.symbol),
  children: (node) => node.children,
  words: wordsOf,
  chain: (node) => (foldsChains ? chainOf(node) : [node]),
}, true);

/** @param {string} symbol @param {string} words @param {string} under @param {string} kind */
function entry(symbol, words, under, kind) {
  const name = span("symbol", labelLines(symbol).join("\n"));
  return html("li", [name, span("words", words), span("faint", under)], { class: `entry ${kind}`, title: symbol });
}

/** The top of the stack, which scrolls. A handle that is too wide for it takes several lines.
 * @param {ParseNode[]} nodes @param {ParseNode[]} handle */
function showStack(nodes, handle) {
  const pane = byId("stack");
  const entries = nodes.map((node) => entry(node.symbol, wordsOf(node, 10), String(node.state),
    symbolKind(node.symbol) + (handle.includes(node) ? " handle" : "")));
  pane.className = "";
  replace(pane, [entry("", "", nodes[0]?.below ? "…" : "0", ""), ...entries]);
  pane.scrollLeft = pane.scrollWidth;
  pane.classList.toggle("cut", pane.scrollLeft > 0);
  const start = pane.querySelector(".handle");
  if (start && start.getBoundingClientRect().left < pane.getBoundingClientRect().left - 1) {
    pane.className = "wrapped";
    replace(pane, entries.slice(-handle.length));
  }
}

/** The quiz does not say when the parser has no need of a look-ahead, which would give it away.
 * @param {Step} step @param {boolean} tells */
function showLookAhead({ next, hasRead }, tells) {
  const isUnread = tells && !hasRead, isEnd = next?.kind === "end", line = isEnd ? undefined : lineAt(next?.at);
  byId("look-ahead-title").textContent = isUnread ? "Not read yet" : "Look-ahead";
  replace(byId("look-ahead"), !next ? [] : [entry(isEnd ? "end of\nfile" : next.symbol, next.text,
    line ? `line ${line.number}` : "", isUnread ? "token unread" : "token")]);
}

/** @param {Step} step @param {boolean} tells */
function showAction(step, tells) {
  const end = stepper.unfolded(step.index + 1, 1), folded = end - step.index - 1;
  const sequel = !folded ? [] : [span("faint", ` Then ${counted(folded, "folded reduction")}, up to `, symbolWords(stepAt(end - 1).symbol), ".")];
  const answer = quiz.isOn && quiz.answers.get(step.index);
  quiz.show(step.index, step.index === stepper.count - 1);
  replace(byId("move"), tells ? describeMove(step) : []);
  replace(byId("reason"), tells ? [...explainStep(step, !answer || answer === step.move), ...sequel] : []);
  byId("action").classList.toggle("stuck", errorSteps.includes(step.index));
}

/** Where in the source the parser is.
 * @param {Step} step */
function placeOfStep({ move, next, top }) {
  if (next && next.kind !== "end") return next.at;
  return move === "abort" ? lastError()?.at : topOfStack(top, 24).filter((node) => node.last).at(-1)?.last?.at;
}

/** @param {number | undefined} wanted  a place in the source to show, instead of the parser's */
function showParse(wanted) {
  const step = stepAt(stepper.index), tells = !quiz.isAsking(step.index), handle = tells ? handleOf(step) : [];
  const nodes = topOfStack(step.top, 24), reasons = tells ? itemsOf(step.state).filter((item) => accountsFor(step, item)) : [];
  const lit = new Set(handle.filter((node) => node.below).flatMap(tokensOf).map((token) => token.at));
  byId("fold").setAttribute("aria-pressed", String(foldsChains));
  showAction(step, tells);
  showLookAhead(step, tells);
  showItems(step, reasons);
  showStack(nodes, handle);
  showSource(lit, step.next?.kind === "end" ? 0 : step.next?.at, wanted ?? placeOfStep(step));
  if (isOnShow(byId("grammar"))) showGrammar(step, reasons);
  if (isOnShow(byId("forest"))) forest.show(nodes, handle);
}

/** The step that shifts a token, or the first one after it that was shifted.
 * @param {Token} token */
function stepOfToken(token) {
  return tokens.find((later) => later.index >= token.index && later.leaf)?.step ?? stepper.count - 1;
}

/** @param {SourceLine | undefined} line */
function goToLine(line) {
  const first = line && tokensOfLine(line).first;
  if (first) stepper.go(stepOfToken(first));
}

function switchFolding() {
  foldsChains = !foldsChains;
  stepper.go(stepper.index);
}

/** @returns {Keys} */
function parseKeys() {
  const lineOfStep = () => lineAt(placeOfStep(stepAt(stepper.index)));
  return {
    ...stepper.keys,
    ...quiz.keys,
    n: () => goToLine(lineBeside(lineOfStep(), 1)),
    p: () => goToLine(lineBeside(lineOfStep(), -1)),
    e: () => stepper.go(errorSteps.find((index) => index > stepper.index) ?? errorSteps[0] ?? stepper.index),
    f: switchFolding,
  };
}

byId("controls").prepend(stepper.element);
byId("controls").append(quiz.toggle);
byId("action").prepend(quiz.element);
byId("fold").addEventListener("click", switchFolding);

// The Parse view: stepping, playing and the quiz. It shows the parser as it is just before a step.

const player = {
  index: 0,
  timer: 0,
  /** The quiz's answers so far, by step.
   * @type {Map<number, string>} */
  answers: new Map(),
};

/** With chains folded, a unit reduction is part of the step before it.
 * @param {number} index */
function isFolded(index) {
  return control("fold").checked && index < steps.length && isUnit(steps[index]);
}

function isAsking() {
  return control("quiz").checked && ["shift", "reduce"].includes(steps[player.index].move) &&
    !player.answers.has(player.index);
}

/** @param {string} symbol @param {string} words @param {string} under @param {string} kind */
function entry(symbol, words, under, kind) {
  return html("li", [span("", symbol), span("words", words), span("faint", under)],
    { class: `entry ${symbolKind(symbol)} ${kind}` });
}

/** As much of the stack's top as fits.
 * @param {Step} step @param {ParseNode[]} handle */
function showStack(step, handle) {
  const pane = byId("stack"), nodes = topOfStack(step.top, 24);
  const entries = nodes.map((node) => entry(node.symbol, wordsOf(node, Math.max(node.symbol.length, 10)),
    String(node.state), handle.includes(node) ? "handle" : ""));
  const bottom = html("li", [span("", " "), span("", " "), span("", "0")], { class: "entry faint" });
  replace(pane, [bottom, ...entries]);
  let excess = pane.scrollWidth - pane.clientWidth;
  if (excess > 0 || nodes[0]?.below) bottom.children[2].textContent = "…";
  const widths = entries.map((element) => element.offsetWidth);
  for (let i = 0; excess > 0 && i < entries.length - 1; excess -= widths[i++]) entries[i].remove();
}

/** The quiz does not say when the parser has no need of a look-ahead, which would give it away.
 * @param {Step} step @param {boolean} tells */
function showLookAhead({ next, hasRead }, tells) {
  const isUnread = tells && !hasRead, line = lineAt(next?.at);
  byId("look-ahead-title").textContent = isUnread ? "Not read yet" : "Look-ahead";
  replace(byId("look-ahead"), !next ? [] :
    [entry(next.symbol, next.text, line ? `line ${line.number}` : "", isUnread ? "unread" : "")]);
}

/** @param {Step} step @param {boolean} tells */
function showAction(step, tells) {
  const chain = [];
  for (let index = player.index + 1; isFolded(index); index++) chain.push(steps[index].symbol);
  const sequel = chain.length ? [" Folded in: reduce on to", html("code", symbolSpans(chain).map(
    (part, i) => (i && part === " " ? ", " : part))), "."] : [];
  replace(byId("move"), tells ? describeMove(step) : [html("strong", ["Shift or reduce?"])]);
  replace(byId("reason"), tells ? [...explainStep(step), ...sequel] : []);
  byId("action").classList.toggle("stuck", step.move === "error");
  byId("answers").hidden = tells;

  const answer = control("quiz").checked && player.answers.get(player.index);
  const right = [...player.answers].filter(([index, given]) => steps[index].move === given).length;
  const score = html("small", [`${right} of ${player.answers.size} right`]);
  byId("verdict").className = answer === step.move ? "accept" : "error";
  replace(byId("verdict"), answer ? [answer === step.move ? "✓ Right" : `✗ Not ${answer}`, score] : []);
}

function showParse() {
  const step = steps[player.index], tells = !isAsking(), handle = tells ? handleOf(step) : [];
  control("slider").value = String(player.index);
  byId("counter").textContent = `${player.index + 1} / ${steps.length}`;
  byId("play").textContent = player.timer ? "Pause" : "Play";
  showAction(step, tells);
  showLookAhead(step, tells);
  markSource("lit", handle.filter((node) => node.below).flatMap(tokensOf).map((token) => token.at));
  markSource("next", step.next && step.next.kind !== "end" ? [step.next.at] : []);
  showStack(step, handle);
  showItems(step, tells);
  showRule(step, tells);
  showForest(step.top, handle, control("fold").checked);
  revealSource(step.next?.kind === "end" ? step.top?.last?.at : step.next?.at);
}

/** @param {number} index @param {number} direction  in which to pass over folded steps */
function goToStep(index, direction = 1) {
  index = Math.max(0, Math.min(index, steps.length - 1));
  while (isFolded(index)) index += direction;
  player.index = index;
  if (index === steps.length - 1 || steps[index].move === "error" || isAsking()) pause();
  showParse();
}

function stepOn() {
  if (!isAsking()) goToStep(player.index + 1);
}

function pause() {
  clearInterval(player.timer);
  player.timer = 0;
}

function playOrPause() {
  if (player.timer) pause();
  else if (!isAsking()) player.timer = setInterval(stepOn, Number(control("speed").value));
  showParse();
}

/** @param {string} move */
function answer(move) {
  if (!isAsking()) return;
  player.answers.set(player.index, move);
  showParse();
}

/** To the step that shifts a token, or the first one after it that was shifted.
 * @param {Token | undefined} token */
function goToToken(token) {
  const index = token && tokens.find((later) => later.index >= token.index && later.leaf)?.step;
  if (index !== undefined) goToStep(index);
}

/** @param {number} after  Wraps round to the first error. Gives -1 if there is none. */
function nextError(after) {
  const errors = steps.flatMap((step, index) => (step.move === "error" ? [index] : []));
  return errors.find((index) => index > after) ?? errors[0] ?? -1;
}

/** @type {Record<string, () => void>} */
const parseKeys = {
  ArrowRight: stepOn,
  ArrowLeft: () => goToStep(player.index - 1, -1),
  Home: () => goToStep(0),
  End: () => goToStep(steps.length),
  " ": playOrPause,
  n: () => goToToken(lineBeside(steps[player.index].next, 1)?.first),
  p: () => goToToken(lineBeside(steps[player.index].next, -1)?.first),
  e: () => goToStep(nextError(-1) < 0 ? player.index : nextError(player.index)),
  f: () => byId("fold").click(),
  q: () => byId("quiz").click(),
  s: () => answer("shift"),
  r: () => answer("reduce"),
};

function startParse() {
  const buttons = { rewind: "Home", back: "ArrowLeft", play: " ", step: "ArrowRight",
    "answer-shift": "s", "answer-reduce": "r" };
  for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", parseKeys[key]);
  control("slider").max = String(steps.length - 1);
  byId("slider").addEventListener("input", () => {
    const index = Number(control("slider").value);
    goToStep(index, index < player.index ? -1 : 1);
  });
  byId("fold").addEventListener("change", () => goToStep(player.index));
  byId("quiz").addEventListener("change", () => {
    player.answers.clear();
    goToStep(player.index);
  });
  byId("speed").addEventListener("change", () => {
    if (!player.timer) return;
    pause();
    playOrPause();
  });
  player.index = Math.max(nextError(-1), 0);
}

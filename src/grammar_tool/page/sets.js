// The Sets view: FIRST and FOLLOW, finished or round by round.

/** What one rule added to one symbol's set. `empty` is ε.
 * @typedef {{round: number, symbol: number, rule: number, added: List, empty?: boolean}} SetStep */
/** @typedef {{first: SetStep[], follow: SetStep[], lists: number[][]}} Rounds */
/** @typedef {{set: "first" | "follow", round: number}} SetStage */

/** The start and the rounds of each set, the last of which adds nothing.
 * @param {Rounds} rounds @returns {SetStage[]} */
function setStages(rounds) {
  return /** @type {const} */ (["first", "follow"]).flatMap((set) =>
    range(0, (rounds[set].at(-1)?.round ?? 0) + 2).map((round) => ({ set, round })));
}

/** @param {Rounds} rounds @param {SetStage | undefined} stage */
function stageCaption(rounds, stage) {
  if (!stage) {
    return ["FIRST holds the terminals that can start a symbol, and ε if it can derive the empty string. " +
      "FOLLOW holds those that can come right after it. Step through the rounds to see how they are found."];
  }
  const { set, round } = stage, isIdle = !rounds[set].some((step) => step.round === round);
  const start = set === "first" ? "Every set starts empty."
    : grammar.bison ? "Every set starts empty; the start rule brings in $end." : `Every set starts empty, but ${nameOf(grammar.terminals)} is followed by $.`;
  const work = set === "first" ? "Each rule A → X Y … in turn adds FIRST(X) to FIRST(A); if X is nullable, FIRST(Y) too, and so on; ε only if all are."
    : "Each rule A → α B β in turn adds FIRST(β), less ε, to FOLLOW(B); if β is nullable, FOLLOW(A) too.";
  return [html("strong", [`${set.toUpperCase()}, ${round ? `round ${round}` : "at the start"}. `]),
    !round ? start : isIdle ? "No rule adds anything, so the sets are complete." : work];
}

/** @param {number} symbol @param {"first" | "follow"} set */
function finishedSet(symbol, set) {
  const { nullable, [set]: list } = grammar.symbols[symbol];
  return span("", setCode(grammar.lists[list]), set === "first" && nullable ? html("code", [" ε"]) : "");
}

/** The set so far, with what this round added lit, and the rules that added it.
 * @param {Rounds} rounds @param {SetStage} stage @param {number} symbol @returns {Child[]} */
function growingSet(rounds, { set, round }, symbol) {
  const steps = rounds[set].filter((step) => step.symbol === symbol && step.round <= round);
  const [old, fresh] = [false, true].map((isFresh) => steps.filter((step) => (step.round === round) === isFresh));
  const members = (/** @type {SetStep[]} */ list) =>
    [setCode(list.flatMap((step) => rounds.lists[step.added])), list.some((step) => step.empty) ? html("code", [" ε"]) : ""];
  const rules = [...new Set(fresh.map((step) => step.rule))];
  return [span("", ...members(old), " ", fresh.length ? html("mark", members(fresh)) : ""),
    span("reasons", shortList(rules, (rule) => ruleCode(rule), 6))];
}

/** @param {Rounds} rounds @param {SetStage | undefined} stage */
function setsTable(rounds, stage) {
  const symbols = allNonterminals().filter(isUseful);
  const name = (/** @type {number} */ symbol) => html("code", [symbolLink(symbol)]);
  if (!stage) {
    return longTable(["Nonterminal", "Nullable", "FIRST", "FOLLOW"], symbols, (symbol) =>
      [name(symbol), grammar.symbols[symbol].nullable ? "yes" : "no", finishedSet(symbol, "first"), finishedSet(symbol, "follow")], "sets");
  }
  const isFollow = stage.set === "follow";
  return longTable(["Nonterminal", "FIRST", ...(isFollow ? ["FOLLOW"] : []), "Added by"], symbols, (symbol) =>
    [name(symbol), ...(isFollow ? [finishedSet(symbol, "first")] : []), ...growingSet(rounds, stage, symbol)], "sets");
}

/** @returns {View} */
function setsView() {
  const flow = new Flow(), caption = html("p", [], { class: "caption", "aria-live": "polite" });
  const stepper = new Stepper({ show: () => {
    noteStep(stepper);
    draw();
  } });
  const draw = () => {
    const stages = setStages(data.rounds);
    stepper.reset(stages.length + 1, stepInPlace(stages.length + 1));
    replace(caption, stageCaption(data.rounds, stages[stepper.index]));
    flow.show(setsTable(data.rounds, stages[stepper.index]));
  };
  const element = html("section", [html("div", [stepper.element], { class: "toolbar" }), caption, flow.element]);
  return { title: "Sets", element, needs: () => ["rounds"], draw, keys: () => stepper.keys, help: STEPPER_KEYS, leave: () => stepper.pause() };
}

// The views of a pattern. Each marks the drawings for one step, and says what happens in it.

/** `words` fetch what the view needs beyond the automata. `panes` are the ids of its figures.
 * `draw` gives what to say.
 * @typedef {{title: string, panes: string[], words: () => string[], stepCount: (data: PatternData) => number,
 *   draw: (data: PatternData, index: number) => Child[]}} PatternView */

/** @param {Child[]} children */
const headline = (...children) => html("p", children, { class: "headline" });

/** @param {Child[]} children */
const reason = (...children) => html("p", children, { class: "reason" });

/** @param {Child[]} children */
const code = (...children) => html("code", children);

// ---- Reading a string ----

/** @param {PatternData} data @param {number} index */
function drawMatch({ match, dfa, note }, index) {
  if (!place.text) return [headline("Type a string, to follow it through all three automata."), reason(match.verdict, " ", note ?? "")];
  const step = match.steps[index], before = match.steps[index - 1];
  figures.nfa.mark("lit", (state) => step.nfa.includes(state));
  for (const name of /** @type {const} */ (["dfa", "minimal"]))
    figures[name].mark("lit", (state) => state === step[name], (from, to) => from === before?.[name] && to === step[name]);
  const letters = [...place.text], isLast = index === match.steps.length - 1;
  const tape = html("code", [letters.slice(0, Math.max(index - 1, 0)).join(""), index ? html("mark", [letters[index - 1]]) : "",
    span("faint", letters.slice(index).join(""))], { class: "tape" });
  const where = step.dfa === undefined ? ["No state has a move on ", code(step.read ?? ""), "."]
    : [index ? "The NFA may now be in " : "The NFA starts in ", code(setText(step.nfa)), ", which is the DFA's state ", code(dfa.states[step.dfa].name), "."];
  const verdict = html("strong", [`${match.accepted ? "✓" : "✗"} ${match.verdict}`], { class: match.accepted ? "accept" : "error" });
  return [headline(tape, " ", isLast ? verdict : ""), reason(...where)];
}

// ---- The subset construction. Its step 0 makes the start state, and step n is the data's n - 1. ----

/** @param {PatternData} data @param {SubsetStep[]} done @param {number} stateCount @param {SubsetStep | undefined} current */
function drawSubsetTable({ symbols, dfa }, done, stateCount, current) {
  const targets = new Map(done.map(({ from, on, to }) => [`${from} ${on}`, dfa.states[to].name]));
  const rows = dfa.states.slice(0, stateCount).map(({ name, nfa, accepting }, state) => html("tr", [
    html("th", [name, accepting ? " ✓" : ""]), html("td", [setText(nfa)]),
    ...symbols.map(({ name: on }) => html("td", [targets.get(`${state} ${on}`) ?? ""], { class: current?.from === state && current.on === on ? "lit" : "" })),
  ]));
  const head = html("tr", ["", "NFA states", ...symbols.map(({ name }) => name)].map((text) => html("th", [text])));
  replace(byId("working"), [html("table", [head, ...rows], { class: "plain" })]);
  reveal(byId("working"), byId("working").querySelector(".lit"));
}

/** @param {PatternData} data @param {number} index */
function drawSubsets(data, index) {
  const { states, steps } = data.dfa, step = /** @type {SubsetStep | undefined} */ (steps[index - 1]), isAsking = quiz.isAsking(index);
  const done = steps.slice(0, index - +isAsking), stateCount = 1 + done.filter((each) => each.new).length, target = states[step?.to ?? 0];
  const edges = new Set(done.map(({ from, to }) => `${from} ${to}`));
  drawSubsetTable(data, done, stateCount, step);
  figures.dfa.mark("later", (state) => state >= stateCount, (from, to) => !edges.has(`${from} ${to}`));
  figures.dfa.mark("source", (state) => state === step?.from);
  figures.nfa.mark("source", (state) => Boolean(step && states[step.from].nfa.includes(state)));
  if (!isAsking) {
    figures.dfa.mark("reached", (state) => states[state] === target);
    figures.dfa.mark("lit", () => false, (from, to) => from === step?.from && to === step.to);
    figures.nfa.mark("reached", (state) => target.nfa.includes(state));
    figures.nfa.mark("lit", () => false, (from, to) => Boolean(step?.move.includes(to) && states[step.from].nfa.includes(from)));
  }
  if (!step) return [headline(code(`ε-closure({0}) = ${setText(target.nfa)} = ${target.name}`)),
    reason("The DFA starts in the set of all states that the NFA can reach without reading anything.")];
  const move = `move(${states[step.from].name}, ${step.on})`;
  if (isAsking) return [headline(code(`ε-closure(${move}) = ?`)), reason("Is that set of NFA states a new state of the DFA, or an old one?")];
  return [headline(code(`ε-closure(${move}) = ε-closure(${setText(step.move)}) = ${setText(target.nfa)} = ${target.name}`)),
    reason(`From the ringed states, reading ${step.on} leads to the shaded ones. `,
      step.new ? `That set is new, so it becomes the state ${target.name}.` : `That set is already the state ${target.name}.`)];
}

// ---- Minimizing ----

/** A group keeps the colour of its first state, so a split changes only the part that leaves.
 * @param {number[]} group */
const hueOf = (group) => (210 + group[0] * 137.5) % 360;

/** @param {PatternData} data @param {number} index */
function drawRounds({ dfa, minimal }, index) {
  const { groups, reasons } = minimal.rounds[index], isLast = index === minimal.rounds.length - 1;
  figures.dfa.colour((state) => hueOf(groups.find((group) => group.includes(state)) ?? [0]));
  if (isLast) figures.minimal.colour((state) => hueOf(minimal.states[state].dfa));
  else figures.minimal.mark("later", () => true, () => true);
  const chip = (/** @type {number[]} */ group) =>
    html("span", [setText(group.map((state) => dfa.states[state].name))], { class: "group", style: `--hue: ${hueOf(group)}` });
  const rows = minimal.rounds.slice(0, index + 1).map((round, i) => html("tr", [html("td", [`Round ${i}`]), html("td", round.groups.map(chip))]));
  replace(byId("working"), [html("table", rows, { class: "plain rounds" })]);
  reveal(byId("working"), rows.at(-1));
  const ending = isLast ? " No more can be split, so each is one state of the minimal DFA." : "";
  return [headline(`Round ${index}: ${counted(groups.length, "group")}.${ending}`), reason(reasons.join(" "))];
}

/** @type {Record<string, PatternView>} */
const views = {
  automata: {
    title: "Automata", panes: ["nfa", "dfa", "minimal"], words: () => [`--match=${place.text}`],
    stepCount: ({ match }) => match.steps.length, draw: drawMatch,
  },
  nfa: { title: "NFA", panes: ["nfa"], words: () => [], stepCount: () => 1, draw: () => [] },
  subsets: {
    title: "Subsets", panes: ["nfa", "dfa", "working"], words: () => ["--steps"],
    stepCount: ({ dfa }) => 1 + dfa.steps.length, draw: drawSubsets,
  },
  minimizing: {
    title: "Minimizing", panes: ["dfa", "minimal", "working"], words: () => ["--steps"],
    stepCount: ({ minimal }) => minimal.rounds.length, draw: drawRounds,
  },
};

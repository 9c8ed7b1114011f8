// What `lrcc-grammar regex --format=json` gives (docs/regex.md), and the drawing of one automaton.

/** States are known by their places in `states`.
 * @typedef {{name: string, accepting: boolean, nfa: number[], dfa: number[]}} PatternState */
/** @typedef {{from: number, on: string, move: number[], to: number, new: boolean}} SubsetStep */
/** @typedef {{groups: number[][], reasons: string[]}} Round */
/** @typedef {{read?: string, nfa: number[], dfa?: number, minimal?: number}} MatchStep */
/** There are `steps` and `rounds` only under --steps, and `match` only under --match.
 * @typedef {{note?: string, symbols: {name: string}[], nfa: {states: PatternState[]},
 *   dfa: {states: PatternState[], steps: SubsetStep[]}, minimal: {states: PatternState[], rounds: Round[]},
 *   match: {verdict: string, accepted: boolean, steps: MatchStep[]}}} PatternData */

/** Runs `regex` on the pattern. If there is no output, the refusal says why.
 * @param {string[]} words */
async function askAboutPattern(...words) {
  const { output, errors } = await /** @type {Host} */ (pageHost).run(words);
  return { output, refusal: output ? "" : capitalized(errors.replace(/^lrcc-grammar: error: /, "")) };
}

/** @param {(string | number)[]} members */
const setText = (members) => `{${members.join(", ")}}`;

class Figure {
  /** @param {"nfa" | "dfa" | "minimal"} name @param {string} title */
  constructor(name, title) {
    this.name = name;
    this.canvas = new Canvas(() => {});
    this.count = html("small");
    this.refusal = html("p", [], { class: "faint" });
    this.element = html("figure", [html("figcaption", [title, this.count]), this.refusal, this.canvas.element], { id: name });
  }

  fetch() {
    return askAboutPattern("--format=svg", "--fragment", `--automaton=${this.name}`);
  }

  /** @param {PatternData} data @param {{output: string, refusal: string}} drawing */
  show(data, { output, refusal }) {
    this.count.textContent = counted(data[this.name].states.length, "state");
    this.refusal.textContent = refusal;
    this.refusal.hidden = !refusal;
    this.canvas.element.hidden = !output;
    if (output && output !== this.canvas.markup) this.canvas.isMoved = false;
    if (output) this.canvas.show(output);
  }

  /** Gives a class to just the states and edges that pass the tests.
   * @param {string} kind @param {(state: number) => boolean} hasState @param {(from: number, to: number) => boolean} hasEdge */
  mark(kind, hasState, hasEdge = () => false) {
    for (const { classList, dataset } of /** @type {NodeListOf<SVGElement>} */ (this.element.querySelectorAll(".node, .edge")))
      classList.toggle(kind, dataset.node ? hasState(+dataset.node) : hasEdge(Number(dataset.from), Number(dataset.to)));
  }

  unmark() {
    for (const kind of ["lit", "source", "reached", "later", "grouped"]) this.mark(kind, () => false);
  }

  /** @param {(state: number) => number} hueOf */
  colour(hueOf) {
    this.mark("grouped", () => true);
    for (const node of /** @type {NodeListOf<SVGElement>} */ (this.element.querySelectorAll(".node")))
      node.style.setProperty("--hue", String(hueOf(Number(node.dataset.node))));
  }
}

const figures = {
  nfa: new Figure("nfa", "Thompson's NFA"), dfa: new Figure("dfa", "DFA"), minimal: new Figure("minimal", "Minimal DFA"),
};

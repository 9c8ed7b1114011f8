// What the page is given: the grammar, by the build (automaton.cmake), and a program, by page.c.
// A place, or an `at`, is a Location: a file's `start` plus a count of bytes. 0 is no place.

/** A rule's number, and how many of its symbols are before the dot.
 * @typedef {[number, number]} Item */
/** A conflict between a rule and a token, and Bison's reason: `A < B`, or `%left A` for a tie.
 * @typedef {[rule: number, token: string, reason: string]} Settled */

/** Each rule is its left side, then its right. `items` and `settled` are by state; an item whose dot
 * is at the start is just its rule's number. `text` is c.y.
 * @type {{symbols: Record<number, string>, rules: string[][], items: (Item | number)[][],
 *   settled: Settled[][], ruleLines: number[], text: string}} */
const automaton = JSON.parse(byId("automaton").textContent ?? "");

const { symbols, rules } = automaton;

/** Bison gives every grammar these tokens, with these numbers. */
const endSymbol = symbols[0], errorSymbol = symbols[1];

const nonterminals = new Set(rules.map(([left]) => left));

/** @typedef {{path: string, start: number, text: string, splices: number[]}} SourceFile */
/** A syntax error has the `step` at which the parser stuck.
 * @typedef {{severity: string, text: string, at?: number, file?: string, line?: number, step?: number}} Message */
/** A root's children have the `step` that ended their declaration.
 * @typedef {{kind: string, role?: string, text?: string, type?: string, note?: string, implicit?: boolean,
 *   bytes?: number, stack_bytes?: number, at?: number, step?: number, children?: Tree[]}} Tree */
/** A function's IR as one pass left it; the first version's pass is "lower". `ids` and `places` are by
 * line of the text, and the rest by block. Passes keep ids, but labels count the blocks from 1.
 * @typedef {{pass: string, text: string, ids: number[], places: number[], blockIds: number[],
 *   successors: number[][]}} Version */
/** @typedef {{position: number, block: number, text: string, at?: number}} MachineInstruction */
/** @typedef {{register: number, variable?: string, place: string, spilled?: boolean,
 *   weight: number, ranges: [number, number][]}} Interval */
/** @typedef {{instructions: MachineInstruction[], intervals: Interval[],
 *   assembly: {text: string, places: number[]}, jumpsIndirectly?: boolean}} Code */
/** One that nothing calls, perhaps since it was inlined, has no code.
 * @typedef {{name: string, at: number, versions: Version[], code?: Code}} Compiled */

/** Each step is five numbers of `steps`: its move, in `moves`; its look-ahead, in `tokens`, or -1; its
 * symbol; the state that it leads to; and a reduction's rule, an error's list in `expected`, or a
 * discard's count of tokens.
 * @typedef {{path: string, machine: string, passes: string, files: SourceFile[], messages: Message[],
 *   tokens: [symbol: number, at: number, kind: string, text: string, isType?: 1][],
 *   moves: string[], steps: number[], expected: number[][],
 *   ast: Tree, typed: Tree, scopes: Tree, functions: Compiled[]}} Program */

/** The program on show. There is none until showData is called.
 * @type {Program} */
let data;

/** @param {number} state @returns {Item[]} */
function itemsOf(state) {
  return automaton.items[state].map((item) => (typeof item === "number" ? [item, 0] : item));
}

/** @param {Item} item */
function isKernel([rule, dot]) {
  return dot > 0 || rule === 0;
}

/** There is none if the item is complete.
 * @param {Item} item */
function symbolAfterDot([rule, dot]) {
  return rules[rule][dot + 1];
}

/** Remembers what a function of one object gives, for as long as that object lasts.
 * @template {object} K, V
 * @param {(key: K) => V} compute @returns {(key: K) => V} */
function memoized(compute) {
  const known = new WeakMap();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
}

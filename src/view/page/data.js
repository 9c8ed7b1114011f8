// What page.c wrote into the page. An `at` is a Location: a file's `start` plus a count of bytes.

/** @typedef {{path: string, start: number, text: string, splices: number[]}} SourceFile */
/** @typedef {{severity: string, text: string, at?: number}} Message */
/** @typedef {{kind: string, role?: string, text?: string, type?: string, note?: string,
 *   implicit?: boolean, bytes?: number, stack_bytes?: number, at?: number, children?: Tree[]}} Tree */
/** @typedef {{text: string, id: number, at?: number}} Instruction */
/** @typedef {{label: number, id: number, successors: number[], instructions: Instruction[]}} Block */
/** A function's IR as one pass left it. The first version's pass is "lower".
 * @typedef {{pass: string, heading: string, locals: string[], blocks: Block[]}} Version */
/** @typedef {{position: number, block: number, text: string, at?: number}} MachineInstruction */
/** @typedef {{register: number, variable?: string, place: string, spilled?: boolean,
 *   weight: number, ranges: [number, number][]}} Interval */
/** @typedef {{instructions: MachineInstruction[], intervals: Interval[],
 *   assembly: {text: string, at?: number}[], jumpsIndirectly?: boolean}} Code */
/** One that nothing calls, perhaps since it was inlined, has no code.
 * @typedef {{name: string, at: number, versions: Version[], code?: Code}} Compiled */
/** A rule's number, and how many of its symbols are before the dot.
 * @typedef {[number, number]} Item */

/** @type {{
 *   path: string, passes: string, files: SourceFile[], messages: Message[],
 *   tokens: [symbol: number, at: number, kind: string, text: string, isType?: 1][],
 *   steps: [move: string, lookAhead: number, symbol: number, target: number, ...details: number[]][],
 *   grammarText: string, ruleLines: number[],
 *   automaton: {symbols: Record<number, string>, rules: string[][], kernels: Item[][]},
 *   ast: Tree, typed: Tree, scopes: Tree, functions: Compiled[]}} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

const { symbols, rules, kernels } = data.automaton;

/** Bison gives every grammar this token, with this number. */
const errorSymbol = symbols[1];

/** The numbers of each nonterminal's rules.
 * @type {Map<string, number[]>} */
const rulesOf = new Map();
rules.forEach(([left], number) => rulesOf.set(left, [...(rulesOf.get(left) ?? []), number]));

/** Whether a nonterminal is a list: one of its rules adds to it, and no other mentions it.
 * @param {string} symbol */
function isList(symbol) {
  const recursive = (rulesOf.get(symbol) ?? []).map((number) => rules[number]).filter((rule) => rule.includes(symbol, 1));
  return recursive.length === 1 && recursive[0].lastIndexOf(symbol) === 1;
}

/** The items that a state has besides its kernel: each rule of a nonterminal that follows a dot.
 * @param {number} state */
function closureOf(state) {
  const items = state === 0 ? [/** @type {Item} */ ([0, 0])] : [...kernels[state]];
  const seen = new Set();
  for (const [rule, dot] of items) {
    const next = rules[rule][dot + 1];
    if (seen.has(next)) continue;
    seen.add(next);
    for (const number of rulesOf.get(next) ?? []) items.push([number, 0]);
  }
  return items.slice(kernels[state].length);
}

/** The pass's one line in `lrcc --list-passes`.
 * @param {string} pass */
function summaryOf(pass) {
  const line = data.passes.split("\n").find((text) => text.startsWith(pass + " "));
  return line?.replace(/^\S+\s+-O\d\s+/, "") ?? "Turn the typed tree into three-address code";
}

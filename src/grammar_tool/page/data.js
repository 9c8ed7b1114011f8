// The page's data: its types, fetching the parts that a view needs, and unpacking them.
//
// C has worked everything out, and page.c names the parts. A static page holds them all. The playground
// gives only "grammar", and the rest is fetched through its host. Symbols, rules and states go by index.

/** A `List` is a position in its part's `lists`; see data.c.
 * @typedef {number} List */
/** @typedef {{name: string, identifier?: string, useless?: boolean, nullable?: boolean, first: List,
 *    follow: List, rules: List}} GrammarSymbol */
/** @typedef {{left: number, right: number[], line: number, useless?: boolean, precedence?: string}} Rule */
/** The terminals come first, and there are `terminals` of them. Next is the added start symbol.
 * @typedef {{file: string, bison?: boolean, terminals: number, end: number, error: number,
 *    start_rule: number, symbols: GrammarSymbol[], rules: Rule[], lists: number[][]}} Grammar */

/** @typedef {{rule: number, token: number, outcome: string, reason: string}} Settlement */
/** Items are three lists: rules, dots and look-aheads. A reduction is a rule and its tokens.
 * @typedef {{name: string, symbol: number, kernel: List[], closure: List[], shifts: List, gotos: List,
 *    reductions: [number, List][], accepts?: boolean, settled?: Settlement[]}} State */
/** @typedef {{states: State[], conflicts: {state: number, tokens: List}[],
 *    lists: number[][]}} Automaton */
/** For each rule, the tokens that choose it.
 * @typedef {{by_first: List[], by_follow: List[], lists: number[][]}} LlTable */

/** @typedef {{rule: number, dot: number, lookaheads?: number[]}} Item */
/** @typedef {{kind: "shift" | "goto" | "reduce" | "accept" | "expand", number: number}} Move */

/** By key, such as "classes" or "parser:slr". In place of any but the grammar may stand a refusal.
 * @typedef {{grammar: Grammar, method: string, methods: Record<string, string>} & Record<string, any>} Data */

/** What is on show. New data takes its place only when the view can be drawn from it.
 * @type {Data} */
let data;
/** @type {Grammar} */
let grammar;

/** @param {Data} shown */
function useData(shown) {
  data = shown;
  grammar = shown.grammar;
}

/** Gives `make(key)`, which is called once for each key.
 * @template K, V
 * @param {{get: (key: K) => V | undefined, set: (key: K, value: V) => unknown}} memory @param {K} key
 * @param {(key: K) => V} make */
function remembered(memory, key, make) {
  const value = memory.get(key) ?? make(key);
  memory.set(key, value);
  return value;
}

// ---- Fetching ----

/** Runs lrcc-grammar in the playground, and gives its JSON or a refusal. The host may have stopped the run
 * only because a key was pressed, so what is unfinished is asked for again the next time.
 * @param {Host} host @param {string[]} words */
async function runForJson(host, [command, ...rest]) {
  const { output, errors } = await host.run([command, "--format=json", ...rest]);
  try {
    return JSON.parse(output);
  } catch {
    return { refusal: errors.replace(/^lrcc-grammar: error: /, "") || "lrcc-grammar gave no answer", isUnfinished: true };
  }
}

/** Adds the parts that `target` lacks, with one run for each method among them.
 * @param {Host} host @param {Data} target @param {string[]} keys */
async function fetchParts(host, target, keys) {
  /** @type {Map<string, string[]>} */
  const byMethod = new Map();
  const usual = keys.find((key) => key.includes(":"))?.split(":")[1] ?? target.method;
  for (const key of keys) if (!target[key] || target[key].isUnfinished) remembered(byMethod, key.split(":")[1] ?? usual, () => []).push(key);
  for (const [method, missing] of byMethod) {
    const names = missing.map((key) => key.split(":")[0]);
    const answer = await runForJson(host, ["page", `--part=${names}`, `--method=${method}`]);
    for (const key of missing) target[key] = answer[key] ?? answer;
  }
}

/** Why a part cannot be shown, or "".
 * @param {string} key @returns {string} */
function refusalOf(key) {
  if (data[key]) return data[key].refusal ?? "";
  const method = key.split(":")[1] ?? "lr1";
  return `this grammar is large, so its page holds only one method. For ${data.methods[method]}, ` +
    `run lrcc-grammar page with --method=${method}`;
}

// ---- The grammar ----

/** @param {number} symbol */
const isTerminal = (symbol) => symbol < grammar.terminals;

/** @param {number} symbol */
const isUseful = (symbol) => !grammar.symbols[symbol].useless;

/** @param {number} symbol */
const nameOf = (symbol) => grammar.symbols[symbol].name;

/** @param {number} symbol */
const rulesOf = (symbol) => grammar.lists[grammar.symbols[symbol].rules];

/** @param {number} from @param {number} end */
const range = (from, end) => Array.from({ length: Math.max(end - from, 0) }, (_, i) => from + i);

const allTerminals = () => range(0, grammar.terminals);

/** Without the added start symbol. */
const allNonterminals = () => range(grammar.terminals + 1, grammar.symbols.length);

/** @type {WeakMap<Grammar, Map<string, number>>} */
const symbolsByName = new WeakMap();

/** Gives -1 if there is none.
 * @param {string} name */
function symbolCalled(name) {
  return remembered(symbolsByName, grammar, ({ symbols }) => new Map(symbols.map((each, i) => [each.name, i]))).get(name) ?? -1;
}

/** The added rules: one for each start symbol. */
const startRules = () => rulesOf(grammar.terminals);

/** @param {number} startRule */
const startSymbolOf = (startRule) => grammar.rules[startRule].right.filter((symbol) => !isTerminal(symbol))[0];

/** @param {number} rule */
function ruleText(rule) {
  const { left, right } = grammar.rules[rule];
  return `${nameOf(left)} → ${right.map(nameOf).join(" ") || "ε"}`;
}

// ---- Parsers ----

/** @param {Automaton} automaton @param {List[]} packed @returns {Item[]} */
function unpackItems({ lists }, [rules, dots, sets]) {
  return lists[rules].map((rule, i) => ({ rule, dot: lists[dots][i], lookaheads: lists[lists[sets][i] - 1] }));
}

/** The kernel, then the rest of the closure.
 * @param {Automaton} automaton @param {number} state */
function itemsOf(automaton, state) {
  const { kernel, closure } = automaton.states[state];
  return [...unpackItems(automaton, kernel), ...unpackItems(automaton, closure)];
}

/** The symbol after the dot, or undefined if the item is complete.
 * @param {Item} item @returns {number | undefined} */
const symbolAfterDot = ({ rule, dot }) => grammar.rules[rule].right[dot];

/** A row of a table, by symbol. A cell with several moves is a conflict, and the parser makes the first.
 * @typedef {Map<number, Move[]>} Row */

/** @type {WeakMap<object, Map<number, Row>>} */
const unpackedRows = new WeakMap();

/** @param {object} table @param {number} index @param {(add: (symbol: number, move: Move) => void) => void} unpack */
function rowOf(table, index, unpack) {
  return remembered(remembered(unpackedRows, table, () => new Map()), index, () => {
    /** @type {Row} */
    const row = new Map();
    unpack((symbol, move) => remembered(row, symbol, () => []).push(move));
    return row;
  });
}

/** @param {Automaton} automaton @param {number} state @returns {Row} */
function lrRow(automaton, state) {
  return rowOf(automaton, state, (add) => {
    const { states, lists } = automaton, { accepts, shifts, gotos, reductions } = states[state];
    if (accepts) add(grammar.end, { kind: "accept", number: 0 });
    for (const number of lists[shifts]) add(states[number].symbol, { kind: "shift", number });
    for (const [number, tokens] of reductions) for (const token of lists[tokens]) add(token, { kind: "reduce", number });
    for (const number of lists[gotos]) add(states[number].symbol, { kind: "goto", number });
  });
}

/** @param {LlTable} table @param {number} nonterminal @returns {Row} */
function llRow(table, nonterminal) {
  return rowOf(table, nonterminal, (add) => {
    for (const number of rulesOf(nonterminal))
      for (const token of tokensChoosing(table, number)) add(token, { kind: "expand", number });
  });
}

/** @param {LlTable} table @param {number} rule */
function tokensChoosing({ lists, by_first, by_follow }, rule) {
  return [...lists[by_first[rule]], ...lists[by_follow[rule]]];
}

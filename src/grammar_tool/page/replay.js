// Rebuilds the stack and the tree before each step of a parse, from the list of its moves.

/** The JSON of `lrcc-grammar parse`. Tokens go by name. `target` is the state that a step pushes.
 * @typedef {{action: string, state?: number, rule?: number, target?: number, conflict?: boolean}} ParseStep */
/** @typedef {{tokens: string[], notes?: string[], steps: ParseStep[], verdict: string, position: number,
 *    expected?: string[], next?: string[], message?: string}} ParseResult */

/** ε has the symbol -1. A top-down parse gives a node its children at step `grownAt`.
 * @typedef {{symbol: number, children: TreeNode[], grownAt: number}} TreeNode */
/** The stacks of all steps share their lower entries. The bottom of an LR stack has no symbol.
 * @typedef {{node: TreeNode, state: number, below?: StackEntry}} StackEntry */
/** @typedef {{top: StackEntry, position: number}} Configuration */
/** @typedef {{result: ParseResult, input: number[], before: Configuration[], root?: TreeNode}} Replay */

/** @param {string} message @returns {ParseResult} */
function unreadable(message) {
  return { tokens: [], notes: [], steps: [], verdict: "unreadable", position: 0, next: [], message };
}

/** @param {number} symbol @param {TreeNode[]} children @returns {TreeNode} */
function treeNode(symbol, children = []) {
  return { symbol, children, grownAt: -1 };
}

/** The topmost entries, lowest first.
 * @param {StackEntry | undefined} top @param {number} most */
function topEntries(top, most) {
  const entries = [];
  for (; top && entries.length < most; top = top.below) entries.push(top);
  return entries.reverse();
}

/** @param {Configuration} before @param {ParseStep} step @param {number} token @returns {Configuration} */
function afterLrStep({ top, position }, { action, rule = 0, target = 0 }, token) {
  if (action === "shift") return { top: { node: treeNode(token), state: target, below: top }, position: position + 1 };
  if (action !== "reduce") return { top, position };
  const { left, right } = grammar.rules[rule], [below, ...handle] = topEntries(top, right.length + 1);
  return { top: { node: treeNode(left, right.length ? handle.map((entry) => entry.node) : [treeNode(-1)]), state: target, below }, position };
}

/** @param {Configuration} before @param {ParseStep} step @param {number} index @returns {Configuration} */
function afterLlStep({ top, position }, { action, rule = 0 }, index) {
  const { node, below = top } = top;
  if (action === "match") return { top: below, position: position + 1 };
  if (action !== "expand") return { top, position };
  const parts = grammar.rules[rule].right.map((symbol) => treeNode(symbol));
  Object.assign(node, { children: parts.length ? parts : [treeNode(-1)], grownAt: index });
  return { top: parts.reduceRight((rest, part) => ({ node: part, state: -1, below: rest }), below), position };
}

/** @param {ParseResult} result @param {number} startRule @returns {Replay} */
function replay(result, startRule) {
  const input = [...result.tokens.map(symbolCalled), grammar.end], root = isLl() ? treeNode(startSymbolOf(startRule)) : undefined;
  /** @type {Configuration} */
  let now = { position: 0, top: root ? { node: root, state: -1, below: { node: treeNode(grammar.end), state: -1 } }
    : { node: treeNode(-1), state: result.steps[0]?.state ?? 0 } };
  const before = result.steps.map((step, index) => {
    const then = now;
    now = root ? afterLlStep(now, step, index) : afterLrStep(now, step, input[now.position] ?? grammar.end);
    return then;
  });
  return { result, input, before, root };
}

/** One step, with what the parser looks at to choose it: `row` is its state, or the symbol on top.
 * @typedef {Configuration & {step: ParseStep, token: number, row: number, cell: Move[], handle: StackEntry[]}} Moment */

/** @param {Replay} parse @param {number} index @returns {Moment} */
function momentOf({ result, input, before, root }, index) {
  const step = result.steps[index], { top, position } = before[index], token = input[position] ?? grammar.end;
  const row = root ? top.node.symbol : top.state, cell = (root ? llRow(theLlTable(), row) : lrRow(theAutomaton(), row)).get(token) ?? [];
  const size = step.action === "reduce" ? grammar.rules[step.rule ?? 0].right.length : root ? 1 : 0;
  return { top, position, step, token, row, cell, handle: topEntries(top, size) };
}

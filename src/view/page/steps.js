// Runs the recorded steps once more, to get the stack before each of them and the parse tree.
//
// A stack is a chain of nodes linked by `below`. No step changes a node, so all the stacks share
// their nodes, and going to any step takes no work.

/** `leaf` and `step` say where it was shifted, if it was.
 * @typedef {{index: number, symbol: string, at: number, kind: string, text: string,
 *   isType?: 1, leaf?: ParseNode, step?: number}} Token */
/** `first` and `last` are the tokens of the source that it covers.
 * @typedef {{symbol: string, state: number, below?: ParseNode, children: ParseNode[],
 *   parent?: ParseNode, first?: Token, last?: Token}} ParseNode */
/** `next` is the look-ahead, or if the parser has not read one yet, what it will be. `details` are
 * a reduction's rule, an error's expected symbols or a discard's count of tokens.
 * @typedef {{move: string, top?: ParseNode, next?: Token, hasRead: boolean, symbol: string,
 *   target: number, details: number[]}} Step */

/** @type {Token[]} */
const tokens = data.tokens.map(([symbol, at, kind, text, isType], index) =>
  ({ index, symbol: symbols[symbol], at, kind, text, isType }));

/** @type {Step[]} */
const steps = data.steps.map(([move, lookAhead, symbol, target, ...details]) =>
  ({ move, next: tokens[lookAhead], hasRead: lookAhead >= 0, symbol: symbols[symbol], target, details }));

/** The trees of the external declarations, and of whatever was unfinished at the end.
 * @type {ParseNode[]} */
const externals = [];

/** TYPE and VARIABLE are the typedef table's, and the end of the file is no text.
 * @param {Token} token */
function isInSource(token) {
  return token.kind !== "decision" && token.kind !== "end";
}

/** @param {ParseNode | undefined} top @param {number} count  The deepest comes first. */
function topOfStack(top, count) {
  const nodes = [];
  for (; top && nodes.length < count; top = top.below) nodes.push(top);
  return nodes.reverse();
}

/** The nodes that a reduction takes off the stack.
 * @param {Step} step */
function handleOf(step) {
  return step.move === "reduce" ? topOfStack(step.top, rules[step.details[0]].length - 1) : [];
}

/** @param {Step} step @param {ParseNode | undefined} below @param {ParseNode[]} children */
function makeNode(step, below, children) {
  const covering = children.filter((child) => child.first);
  /** @type {ParseNode} */
  const node = { symbol: step.symbol, state: step.target, below, children,
    first: covering[0]?.first, last: covering.at(-1)?.last };
  for (const child of children) child.parent = node;
  return node;
}

function replaySteps() {
  /** @type {ParseNode | undefined} */
  let top;
  /** @type {ParseNode[]} */
  const popped = [];
  steps.forEach((step, index) => {
    step.top = top;
    if (step.move === "pop" && top) {
      popped.push(top);
      top = top.below;
    } else if (step.move === "shift") {
      top = makeNode(step, top, popped.splice(0).reverse());
      if (step.next && step.symbol !== errorSymbol && isInSource(step.next))
        top.first = top.last = Object.assign(step.next, { leaf: top, step: index });
    } else if (step.move === "reduce" && step.target >= 0) {
      const handle = handleOf(step);
      top = makeNode(step, handle.length ? handle[0].below : top, handle);
      if (!top.below) externals.push(...handle.slice(1));
    }
  });
  for (const node of topOfStack(top, Infinity).slice(1)) if (node.first) externals.push(node);
  for (let index = steps.length - 2; index >= 0; index--) steps[index].next ??= steps[index + 1].next;
}
replaySteps();

/** Whether a step reduces by a unit rule: one nonterminal to another.
 * @param {Step} step */
function isUnit(step) {
  const rule = rules[step.details[0]];
  return step.move === "reduce" && rule.length === 2 && rulesOf.has(rule[1]);
}

/** A node, and below it each one that it was made from by a unit rule.
 * @param {ParseNode} node */
function chainOf(node) {
  const chain = [node];
  while (node.children.length === 1 && rulesOf.has(node.symbol) && rulesOf.has(node.children[0].symbol))
    chain.push((node = node.children[0]));
  return chain;
}

/** @param {{first?: Token, last?: Token}} piece */
function tokensOf({ first, last }) {
  return first && last ? tokens.slice(first.index, last.index + 1).filter(isInSource) : [];
}

/** The text that a node covers, cut in the middle if it is longer than `width`.
 * @param {ParseNode} node @param {number} width */
function wordsOf({ first, last }, width) {
  if (!first || !last) return "";
  const start = tokensOf({ first, last: tokens[Math.min(last.index, first.index + 2 * width)] });
  const text = start.map((token, i) => {
    const before = start[i - 1];
    return (before && before.at + before.text.length !== token.at ? " " : "") + token.text;
  }).join("");
  if (text.length <= width && start.at(-1) === last) return text;
  const ending = last.text.slice(-Math.floor(width / 3));
  return text.slice(0, width - ending.length - 1) + "…" + ending;
}

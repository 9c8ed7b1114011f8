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
/** `next` is the look-ahead, or if the parser has not read one yet, what it will be.
 * @typedef {{index: number, move: string, state: number, top?: ParseNode, next?: Token,
 *   hasRead: boolean, symbol: string, target: number, detail: number}} Step */
/** An external declaration, or what was unfinished at the end, and the step that took it in.
 * @typedef {{node: ParseNode, step: number}} Declaration */

const STEP_SIZE = 5;

/** @type {Token[]} */
let tokens = [];

/** The top of the stack before each step.
 * @type {(ParseNode | undefined)[]} */
let stackTops = [];

/** @type {Declaration[]} */
let externals = [];

/** The steps at which the parser is stuck or gives up.
 * @type {number[]} */
let errorSteps = [];

/** @param {number} index @returns {Step} */
function stepAt(index) {
  const { steps } = data, at = index * STEP_SIZE, top = stackTops[index];
  let reading = at;
  while (steps[reading + 1] < 0) reading += STEP_SIZE;
  return { index, move: data.moves[steps[at]], state: top?.state ?? 0, top, next: tokens[steps[reading + 1]],
    hasRead: reading === at, symbol: symbols[steps[at + 2]], target: steps[at + 3], detail: steps[at + 4] };
}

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
  return step.move === "reduce" ? topOfStack(step.top, rules[step.detail].length - 1) : [];
}

/** @param {string} symbol @param {number} state @param {ParseNode | undefined} below @param {ParseNode[]} children */
function makeNode(symbol, state, below, children) {
  /** @type {ParseNode} */
  const node = { symbol, state, below, children, parent: undefined, first: undefined, last: undefined };
  for (const child of children) {
    child.parent = node;
    node.first ??= child.first;
    node.last = child.last ?? node.last;
  }
  return node;
}

function replaySteps() {
  const { steps, moves } = data, popped = /** @type {ParseNode[]} */ ([]);
  /** @type {ParseNode | undefined} */
  let top;
  tokens = data.tokens.map(([symbol, at, kind, text, isType], index) =>
    ({ index, symbol: symbols[symbol], at, kind, text, isType, leaf: undefined, step: undefined }));
  [stackTops, externals, errorSteps] = [[], [], []];
  for (let at = 0; at < steps.length; at += STEP_SIZE) {
    const step = stackTops.push(top) - 1, move = moves[steps[at]], symbol = symbols[steps[at + 2]], target = steps[at + 3];
    if (move === "reduce" && target >= 0) {
      const handle = topOfStack(top, rules[steps[at + 4]].length - 1);
      top = makeNode(symbol, target, handle.length ? handle[0].below : top, handle);
      if (!top.below) externals.push(...handle.slice(1).map((node) => ({ node, step })));
    } else if (move === "shift") {
      const token = tokens[steps[at + 1]];
      top = makeNode(symbol, target, top, popped.splice(0).reverse());
      if (symbol !== errorSymbol && isInSource(token)) top.first = top.last = Object.assign(token, { leaf: top, step });
    } else if (move === "pop" && top) {
      popped.push(top);
      top = top.below;
    } else if (move === "error" || move === "abort") {
      errorSteps.push(step);
    }
  }
  const unfinished = [...topOfStack(top, Infinity), ...popped.reverse()].filter((node) => node.below && node.first);
  for (const node of unfinished) externals.push({ node, step: stackTops.length });
}

/** Whether a step reduces by a unit rule: one nonterminal to another.
 * @param {number} index */
function isUnitStep(index) {
  const { move, detail } = stepAt(index);
  return move === "reduce" && rules[detail].length === 2 && nonterminals.has(rules[detail][1]);
}

/** A node, and below it each one that it was made from by a unit rule.
 * @param {ParseNode} node */
function chainOf(node) {
  const chain = [node];
  while (node.children.length === 1 && nonterminals.has(node.symbol) && nonterminals.has(node.children[0].symbol))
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
  const ending = last.text.slice(-Math.max(Math.floor(width / 3), 1));
  return text.slice(0, width - ending.length - 1) + "…" + ending;
}

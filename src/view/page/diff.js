// Lines up two versions of a function, and says what a pass did to each line.

/** One side of a row of the comparison. `change` is "added", "removed", "changed", "moved" or "".
 * @typedef {{line: IrLine, change: string, isInSameBlock?: boolean}} Side */
/** @typedef {{before?: Side, after?: Side}} Pair */

/** @type {Record<string, string>} */
const CHANGE_SIGNS = { added: "+", removed: "-", changed: "~", moved: "↕", "": " " };

/** What passes leave alone: an instruction's id, a block's id, and a variable's line.
 * @param {Version} version @param {IrLine} line */
function identityOf({ blockIds }, { id, isLabel, block, text }) {
  // A pass may make an instruction into quite another, as inlining does a call into a phi.
  const kind = /(?:^|= )(call|phi|load|if|goto|return)\b(?! =)/.exec(text)?.[1] ?? "value";
  return id ? `${kind} ${id}` : isLabel ? `block ${blockIds[block]}` : text.replace(/^function .*/, "function");
}

/** Temporaries and labels are numbered afresh each time that a function is printed. So to compare
 * two lines, those are replaced by their identities.
 * @param {Version} version @returns {(line: IrLine) => string} */
function stableText(version) {
  const names = new Map(linesOfVersion(version).map((line) => [/^([tL]\d+)( =|:)/.exec(line.text)?.[1], line.id ? `value ${line.id}` : identityOf(version, line)]));
  return ({ text }) => text.replace(/\b[tL]\d+\b/g, (name) => names.get(name) ?? name);
}

/** For each line of `before`, the index of the one that it has become, or -1. Of those that have lost
 * their identity, one that was made again with the same text counts as kept.
 * @param {Version} before @param {Version} after */
function partnersOf(before, after) {
  const lines = linesOfVersion(after), indexes = new Map(lines.map((line, i) => [identityOf(after, line), i]));
  const partners = linesOfVersion(before).map((line) => {
    const identity = identityOf(before, line), index = indexes.get(identity) ?? -1;
    indexes.delete(identity);
    return index;
  });
  const taken = new Set(partners), spare = /** @type {Map<string, number[]>} */ (new Map());
  lines.forEach(({ text }, i) => taken.has(i) || spare.get(text)?.push(i) || spare.set(text, [i]));
  return partners.map((index, i) => (index >= 0 ? index : spare.get(linesOfVersion(before)[i].text)?.shift() ?? -1));
}

/** The indexes of a longest rising run of numbers, leaving out -1, by patience sorting.
 * @param {number[]} numbers */
function longestRisingRun(numbers) {
  const ends = /** @type {number[]} */ ([]), previous = numbers.map(() => -1), run = [];
  numbers.forEach((number, index) => {
    let low = 0;
    if (number < 0) return;
    for (let high = ends.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (numbers[ends[middle]] < number) low = middle + 1;
      else high = middle;
    }
    previous[index] = ends[low - 1] ?? -1;
    ends[low] = index;
  });
  for (let index = ends.at(-1) ?? -1; index >= 0; index = previous[index]) run.push(index);
  return run.reverse();
}

/** What became of each line of `before`, and where each of `after` came from. Whether a line has moved
 * within its block, or with it, is not yet known.
 * @param {Version} before @param {Version} after @param {number[]} partners */
function sidesOf(before, after, partners) {
  const oldText = stableText(before), newText = stableText(after), blocksLeft = new Set(after.blockIds);
  /** @type {Side[]} */
  const current = linesOfVersion(after).map((line) => ({ line, change: "added" }));
  /** @type {Side[]} */
  const old = linesOfVersion(before).map((line, i) => {
    const partner = current[partners[i]], block = before.blockIds[line.block];
    if (!partner) return { line, change: "removed" };
    // An instruction whose block was merged into another has not moved.
    partner.isInSameBlock = !line.id || !blocksLeft.has(block) || block === after.blockIds[partner.line.block];
    const isChanged = line.text !== partner.line.text && oldText(line) !== newText(partner.line);
    partner.change = !partner.isInSameBlock ? "moved" : isChanged ? "changed" : "";
    return { ...partner, line };
  });
  return { old, current };
}

/** The most lines that keep their order stand side by side, and the others fill in between them.
 * @param {Version} before @param {Version} after */
function compareVersions(before, after) {
  const partners = partnersOf(before, after), { old, current } = sidesOf(before, after, partners);
  const anchors = longestRisingRun(partners.map((index, i) => (old[i].isInSameBlock ? index : -1)));
  const outOfOrder = (/** @type {Side} */ side) => ({ ...side, change: side.change || "moved" });
  /** @type {Pair[]} */
  const pairs = [];
  let i = 0, j = 0;
  for (const anchor of [...anchors, old.length]) {
    const end = partners[anchor] ?? current.length;
    while (i < anchor || j < end)
      pairs.push({ before: i < anchor ? outOfOrder(old[i++]) : undefined, after: j < end ? outOfOrder(current[j++]) : undefined });
    if (anchor < old.length) pairs.push({ before: old[i++], after: current[j++] });
  }
  return pairs;
}

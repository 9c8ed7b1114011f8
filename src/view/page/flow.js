// The Flow graph view, laid out in ranks after Sugiyama, Tagawa and Toda (1981).
//
// A block's rank is the length of the longest way to it, leaving out the edges that go back, but
// what follows a loop goes below all of it. An edge that passes a rank gets a narrow box of its own
// there, so that it never runs through a block.

const FLOW_LINE = 19, FLOW_GAP = 22, RANK_GAP = 40, FLOW_LETTERS = 44, MOST_BLOCKS = 400;

/** Its `lines` include those that the pass removed from it.
 * @typedef {{label: Side, lines: Side[], successors: number[], isBranch: boolean}} Block */
/** A block, or a place where an edge passes. It is drawn near the boxes that it `follows`.
 * @typedef {{block?: Block, rank: number, width: number, x: number, follows: FlowBox[]}} FlowBox */
/** @typedef {{from: FlowBox, to: FlowBox, turn: number, isBack: boolean, way: FlowBox[]}} FlowEdge */

/** @param {Side} side */
function flowText({ line, change }) {
  const plain = (change ? CHANGE_SIGNS[change] + " " : "") + line.text.replace(/ ![a-z].*/, "");
  return plain.length > FLOW_LETTERS ? plain.slice(0, FLOW_LETTERS - 1) + "…" : plain;
}

/** @param {Version} version @param {Version | undefined} previous */
function blocksOf(version, previous) {
  /** @type {Block[]} */
  const blocks = [];
  let hasBlockMoved = false;
  for (const { before, after: side } of pairsOf(version)) {
    // The order of the blocks is no part of the graph.
    if (side?.line.isLabel) hasBlockMoved = side.change === "moved";
    const after = hasBlockMoved && side?.change === "moved" && side.isInSameBlock ? { ...side, change: "" } : side;
    const isInBlock = before && previous?.blockIds[before.line.block] === version.blockIds[blocks.length - 1];
    if (isInBlock && before.line.id && before.change === "removed") blocks.at(-1)?.lines.push(before);
    if (after?.line.isLabel) {
      blocks.push({ label: after, lines: [], successors: version.successors[after.line.block], isBranch: false });
    } else if (after?.line.id) {
      blocks[after.line.block].lines.push(after);
      blocks[after.line.block].isBranch = after.line.text.startsWith("if ");
    }
  }
  return blocks;
}

/** Ranks the blocks in reverse postorder, in which only the back edges lead to earlier ones.
 * @param {Block[]} blocks */
function rankBlocks(blocks) {
  /** @type {FlowBox[]} */
  const boxes = blocks.map((block) => ({ block, rank: 0, x: 0, follows: [],
    width: 16 + LETTER * Math.max(4, ...block.lines.map((side) => flowText(side).length)) }));
  const successorsOf = (/** @type {FlowBox} */ box) => (box.block?.successors ?? []).map((label) => boxes[label - 1]);
  const seen = new Set(), order = /** @type {FlowBox[]} */ ([]);
  const visit = (/** @type {FlowBox} */ box) => {
    if (seen.has(box)) return;
    seen.add(box);
    successorsOf(box).reverse().forEach(visit);
    order.unshift(box);
  };
  boxes.forEach(visit);
  const place = (/** @type {FlowBox} */ box) => order.indexOf(box);
  /** @type {FlowEdge[]} */
  const edges = order.flatMap((from) => successorsOf(from).map((to, turn) =>
    ({ from, to, turn, isBack: place(to) <= place(from), way: [] })));
  const loops = edges.filter(({ isBack }) => isBack);
  for (const to of order) {
    for (const { from } of edges.filter((edge) => edge.to === to && !edge.isBack)) {
      const left = loops.filter((loop) => place(loop.to) <= place(from) && place(from) <= place(loop.from) && place(loop.from) < place(to));
      to.rank = Math.max(to.rank, from.rank + 1, ...left.map((loop) => loop.from.rank + 1));
    }
  }
  return { boxes, edges };
}

/** Gives a forward edge its box in each rank that it passes.
 * @param {FlowEdge} edge */
function routeForward({ from, to, way }) {
  for (let rank = from.rank + 1; rank < to.rank; rank++)
    way.push({ rank, width: 0, x: 0, follows: [way.at(-1) ?? from] });
  to.follows.push(way.at(-1) ?? from);
  return way;
}

/** Orders a rank's boxes by those that they follow. The blocks go in the middle, and a passing edge
 * keeps its course if there is room.
 * @param {FlowBox[]} rank */
function placeRank(rank) {
  for (const box of rank) box.x = box.follows.reduce((sum, { x }) => sum + x, 0) / (box.follows.length || 1);
  rank.sort((a, b) => a.x - b.x);
  const isBlock = rank.map((box) => Boolean(box.block)), first = isBlock.indexOf(true), end = isBlock.lastIndexOf(true) + 1;
  const middle = rank.slice(first, end), width = middle.reduce((sum, box) => sum + box.width + FLOW_GAP, 0);
  let left = -width / 2, right = left;
  for (const box of middle) {
    box.x = right + (box.width + FLOW_GAP) / 2;
    right += box.width + FLOW_GAP;
  }
  for (const box of rank.slice(end)) right = (box.x = Math.max(box.x, right + FLOW_GAP / 4)) + FLOW_GAP / 4;
  for (const box of rank.slice(0, first).reverse()) left = (box.x = Math.min(box.x, left - FLOW_GAP / 4)) - FLOW_GAP / 4;
}

/** A back edge climbs straight up, to the left of all that is in its ranks.
 * @param {FlowEdge} edge @param {FlowBox[][]} ranks */
function routeBack({ from, to, way }, ranks) {
  const passed = ranks.slice(Math.min(to.rank, from.rank), Math.max(to.rank, from.rank) + 1);
  const x = passed.flat().reduce((least, box) => Math.min(least, box.x - box.width / 2), 0) - FLOW_GAP;
  way.push({ rank: to.rank, width: 0, x, follows: [] });
  for (const rank of passed) rank.push(way[0]);
  return way;
}

/** @param {FlowBox} box */
function boxHeight({ block }) {
  return block ? (block.lines.length + 1) * FLOW_LINE + 6 : 0;
}

/** @param {FlowEdge} edge @param {number[]} tops  of the ranks, and one more for the end */
function drawEdge({ from, to, turn, isBack, way }, tops) {
  const count = from.block?.successors.length ?? 1;
  let x = from.x + (count > 1 ? ((turn + 0.5) / count - 0.5) * from.width * 0.7 : 0), y = tops[from.rank] + boxHeight(from);
  const label = from.block?.isBranch
    ? [svg("text", { x: x + 5, y: y + 10, class: "faint" }, [turn ? "no" : "yes"])] : [];
  const footOf = (/** @type {FlowBox} */ box) => tops[box.rank + 1] - RANK_GAP;
  let path = `M${x} ${y}V${(y = footOf(from))}`;
  /** Leaves and arrives upright: going down if the sign is 1, or up if it is -1.
   * @param {number} endX @param {number} endY @param {number} leaves @param {number} arrives */
  const curve = (endX, endY, leaves, arrives) => {
    path += `C${x} ${y + leaves * 26} ${endX} ${endY - arrives * 26} ${(x = endX)} ${(y = endY)}`;
  };
  for (const box of way) {
    curve(box.x, isBack ? y : tops[box.rank], 1, isBack ? -1 : 1);
    path += `V${(y = isBack ? tops[to.rank] : footOf(box))}`;
  }
  const lean = Math.max(-to.width / 3, Math.min((x - to.x) / 3, to.width / 3));
  curve(to.x + lean, tops[to.rank], isBack ? -1 : 1, 1);
  return [svg("path", { d: path, class: `edge${isBack ? " back" : ""}`, "marker-end": "url(#arrow)" }), ...label];
}

/** @param {FlowBox} box @param {number} y */
function drawBlock(box, y) {
  const x = box.x - box.width / 2, { label, lines } = /** @type {Block} */ (box.block);
  const rows = lines.map((side, i) => {
    const top = y + (i + 1) * FLOW_LINE + 2;
    return svg("g", { class: `line ${side.change}`, "data-at": side.line.at }, [svg("title", {}, [side.line.text]),
      svg("rect", { x: x + 1, y: top, width: box.width - 2, height: FLOW_LINE }),
      svg("text", { x: x + 8, y: top + FLOW_LINE / 2 }, [flowText(side)])]);
  });
  return svg("g", { class: `block ${label.change}` }, [svg("rect", { x, y, width: box.width, height: boxHeight(box), rx: 5 }),
    svg("text", { x: x + 8, y: y + 12, class: "label" }, [flowText(label).replace(/:.*/, "")]), ...rows]);
}

/** @param {Block[]} blocks */
function drawFlow(blocks) {
  const { boxes, edges } = rankBlocks(blocks);
  const all = [...boxes, ...edges.filter(({ isBack }) => !isBack).flatMap(routeForward)];
  /** @type {FlowBox[][]} */
  const ranks = [];
  for (const box of all) (ranks[box.rank] ??= []).push(box);
  ranks.forEach(placeRank);
  const reach = (/** @type {FlowEdge} */ { from, to }) => from.rank - to.rank;
  for (const edge of edges.filter(({ isBack }) => isBack).sort((a, b) => reach(a) - reach(b)))
    all.push(...routeBack(edge, ranks));
  const left = all.reduce((least, box) => Math.min(least, box.x - box.width / 2), 0) - FLOW_GAP;
  for (const box of all) box.x -= left;
  const tops = [FLOW_GAP / 2];
  for (const rank of ranks) tops.push(tops[tops.length - 1] + Math.max(...rank.map(boxHeight)) + RANK_GAP);

  const arrow = svg("marker", { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 6, markerHeight: 6,
    orient: "auto" }, [svg("path", { d: "M0 0L8 4L0 8z" })]);
  const width = all.reduce((most, box) => Math.max(most, box.x + box.width / 2), 0) + FLOW_GAP;
  const picture = drawing("The flow graph", width, tops[ranks.length], [arrow, ...edges.flatMap((edge) => drawEdge(edge, tops)),
    ...boxes.map((box) => drawBlock(box, tops[box.rank]))]);
  // It shrinks a little, if it can then be seen whole.
  picture.style.height = `clamp(0.8 * ${picture.style.height}, 100%, ${picture.style.height})`;
  picture.style.width = "auto";
  return picture;
}

/** @type {(version: Version) => Element} */
const pictureOf = memoized((version) => {
  const count = version.blockIds.length;
  if (count <= MOST_BLOCKS) return drawFlow(blocksOf(version, picking.compiled?.versions[versionIndex() - 1]));
  return html("p", [`${count} blocks are too many to draw here. Use --emit=opt --format=dot with Graphviz.`], { class: "prose" });
});

function showFlow() {
  const version = showPassBar(), pane = byId("flow");
  const picture = version ? pictureOf(version) : html("p", [whyNoCode()], { class: "prose" }), isNew = !picture.isConnected;
  if (isNew) replace(pane, [picture]);
  for (const line of pane.querySelectorAll(".line")) line.classList.toggle("lit", isPicked(Number(line.getAttribute("data-at"))));
  const change = isNew && pane.querySelector(".line:is(.added, .removed, .changed, .moved)");
  reveal(pane, change || pane.querySelector(".lit"));
}

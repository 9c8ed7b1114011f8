// The Flow graph view, laid out in ranks after Sugiyama, Tagawa and Toda (1981).
//
// A block's rank is the length of the longest way to it, leaving out the edges that go back. An edge
// that passes a rank gets a narrow box of its own there, so that it never runs through a block.

const flowListing = new Listing("flow");
const FLOW_LINE = 19, FLOW_GAP = 22, RANK_GAP = 40, FLOW_LETTERS = 44, MOST_BLOCKS = 400;

/** A block, or a place where an edge passes. It is drawn near the boxes that it `follows`.
 * @typedef {{block?: Block, rank: number, width: number, x: number, follows: FlowBox[]}} FlowBox */
/** @typedef {{from: FlowBox, to: FlowBox, turn: number, isBack: boolean, way: FlowBox[]}} FlowEdge */

/** @param {string} text */
function flowText(text) {
  const plain = text.replace(/ ![a-z].*/, "");
  return plain.length > FLOW_LETTERS ? plain.slice(0, FLOW_LETTERS - 1) + "…" : plain;
}

/** Ranks the blocks in reverse postorder, in which only the back edges lead to earlier ones.
 * @param {Block[]} blocks */
function rankBlocks(blocks) {
  /** @type {FlowBox[]} */
  const boxes = blocks.map((block) => ({ block, rank: 0, x: 0, follows: [],
    width: 16 + LETTER * Math.max(4, ...block.instructions.map(({ text }) => flowText(text).length)) }));
  const successorsOf = (/** @type {FlowBox} */ box) => (box.block?.successors ?? []).map((label) => boxes[label - 1]);
  const seen = new Set(), order = /** @type {FlowBox[]} */ ([]);
  const visit = (/** @type {FlowBox} */ box) => {
    if (seen.has(box)) return;
    seen.add(box);
    successorsOf(box).reverse().forEach(visit);
    order.unshift(box);
  };
  boxes.forEach(visit);
  /** @type {FlowEdge[]} */
  const edges = order.flatMap((from) => successorsOf(from).map((to, turn) => {
    const isBack = order.indexOf(to) <= order.indexOf(from);
    if (!isBack) to.rank = Math.max(to.rank, from.rank + 1);
    return { from, to, turn, isBack, way: [] };
  }));
  return { boxes, edges };
}

/** A back edge climbs beside its two ends too.
 * @param {FlowEdge} edge */
function routeEdge(edge) {
  const { from, to, isBack, way } = edge;
  for (let rank = isBack ? to.rank : from.rank + 1; rank < (isBack ? from.rank + 1 : to.rank); rank++)
    way.push({ rank, width: 0, x: 0, follows: way.length ? way.slice(-1) : isBack ? [] : [from] });
  if (!isBack) to.follows.push(way.at(-1) ?? from);
  return way;
}

/** Puts each box under those that it follows, then pushes neighbours apart. A box that follows none
 * starts a way back, and goes on the left.
 * @param {FlowBox[]} rank */
function placeRank(rank) {
  const followers = rank.filter((box) => box.follows.length || box.block);
  for (const box of followers) box.x = box.follows.reduce((sum, { x }) => sum + x, 0) / (box.follows.length || 1);
  followers.sort((a, b) => a.x - b.x);
  const wishes = new Map(followers.map((box) => [box, box.x]));
  const firstBlock = followers.findIndex((box) => box.block);
  const row = [...followers.slice(0, firstBlock), ...rank.filter((box) => !wishes.has(box)), ...followers.slice(firstBlock)];
  let edge = -Infinity;
  for (const box of row) {
    const wish = wishes.get(box) ?? followers[firstBlock].x - followers[firstBlock].width / 2 - FLOW_GAP;
    box.x = Math.max(wish, edge + FLOW_GAP + box.width / 2);
    edge = box.x + box.width / 2;
  }
  const blocks = followers.filter((box) => box.block);
  const drift = blocks.reduce((sum, box) => sum + box.x - (wishes.get(box) ?? 0), 0) / blocks.length;
  for (const box of row) box.x -= drift;
}

/** @param {FlowBox} box */
function boxHeight({ block }) {
  return block ? (block.instructions.length + 1) * FLOW_LINE + 6 : 0;
}

/** @param {FlowEdge} edge @param {number[]} tops  of the ranks, and one more for the end */
function drawEdge({ from, to, turn, isBack, way }, tops) {
  const count = from.block?.successors.length ?? 1;
  let x = from.x + (count > 1 ? ((turn + 0.5) / count - 0.5) * from.width * 0.7 : 0), y = tops[from.rank] + boxHeight(from);
  const label = count === 2 && from.block?.instructions.at(-1)?.text.startsWith("if ")
    ? [svg("text", { x: x + 5, y: y + 10, class: "faint" }, [turn ? "no" : "yes"])] : [];
  const footOf = (/** @type {FlowBox} */ box) => tops[box.rank + 1] - RANK_GAP;
  let path = `M${x} ${y}V${(y = footOf(from))}`;
  /** Leaves and arrives upright: going down if the sign is 1, or up if it is -1.
   * @param {number} endX @param {number} endY @param {number} leaves @param {number} arrives */
  const curve = (endX, endY, leaves, arrives) => {
    path += `C${x} ${y + leaves * 26} ${endX} ${endY - arrives * 26} ${(x = endX)} ${(y = endY)}`;
  };
  if (isBack) {
    [...way].reverse().forEach((box, i) => {
      curve(box.x, footOf(box), i ? -1 : 1, -1);
      path += `V${(y = tops[box.rank])}`;
    });
  } else {
    for (const box of way) {
      curve(box.x, tops[box.rank], 1, 1);
      path += `V${(y = footOf(box))}`;
    }
  }
  const lean = Math.max(-to.width / 3, Math.min((x - to.x) / 3, to.width / 3));
  curve(to.x + lean, tops[to.rank], isBack ? -1 : 1, 1);
  return [svg("path", { d: path, class: `edge${isBack ? " back" : ""}`, "marker-end": "url(#arrow)" }), ...label];
}

/** @param {FlowBox} box @param {number} y @param {Row[]} rows  gains the block's instructions */
function drawBlock(box, y, rows) {
  const x = box.x - box.width / 2, block = /** @type {Block} */ (box.block);
  const lines = block.instructions.map(({ text, at }, i) => {
    const top = y + (i + 1) * FLOW_LINE + 2;
    const element = svg("g", { class: "line", "data-at": at ?? 0 }, [svg("title", {}, [text]),
      svg("rect", { x: x + 1, y: top, width: box.width - 2, height: FLOW_LINE }),
      svg("text", { x: x + 8, y: top + FLOW_LINE / 2 }, [flowText(text)])]);
    rows.push({ element, isLit: (picked) => picked.has(at ?? 0) });
    return element;
  });
  return svg("g", { class: "block" }, [svg("rect", { x, y, width: box.width, height: boxHeight(box), rx: 5 }),
    svg("text", { x: x + 8, y: y + 12, class: "label" }, [`L${block.label}`]), ...lines]);
}

/** @param {Block[]} blocks */
function drawFlow(blocks) {
  const { boxes, edges } = rankBlocks(blocks), all = [...boxes, ...edges.flatMap(routeEdge)];
  /** @type {FlowBox[][]} */
  const ranks = [];
  for (const box of all) (ranks[box.rank] ??= []).push(box);
  ranks.forEach(placeRank);
  const left = all.reduce((least, box) => Math.min(least, box.x - box.width / 2), 0) - FLOW_GAP;
  for (const box of all) box.x -= left;
  const tops = [FLOW_GAP / 2];
  for (const rank of ranks) tops.push(tops[tops.length - 1] + Math.max(...rank.map(boxHeight)) + RANK_GAP);

  /** @type {Row[]} */
  const rows = [];
  const arrow = svg("marker", { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 6, markerHeight: 6,
    orient: "auto" }, [svg("path", { d: "M0 0L8 4L0 8z" })]);
  const width = all.reduce((most, box) => Math.max(most, box.x + box.width / 2), 0) + FLOW_GAP;
  const picture = drawing(width, tops[ranks.length], [arrow, ...edges.flatMap((edge) => drawEdge(edge, tops)),
    ...boxes.map((box) => drawBlock(box, tops[box.rank], rows))]);
  // It shrinks a little, if it can then be seen whole.
  picture.style.height = `clamp(0.75 * ${picture.style.height}, 100%, ${picture.style.height})`;
  picture.style.width = "auto";
  return { rows, whole: [fill(picture, { "aria-label": "The flow graph" }, [])] };
}

function showFlow() {
  const version = picking.compiled?.versions[versionIndex()];
  showPassBar();
  flowListing.show([version], () => {
    if (!version) return noCodeRows();
    return version.blocks.length <= MOST_BLOCKS ? drawFlow(version.blocks)
      : proseRows(`${version.blocks.length} blocks are too many to draw here. Use --emit=opt --format=dot with Graphviz.`);
  });
}

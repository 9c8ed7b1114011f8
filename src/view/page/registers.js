// The Registers view: time runs down the page, and each register or spill slot has a column. A bar
// is a stretch in which one virtual register is live, so bars in one column take turns in it.

const chartListing = new Listing("chart");
const COLUMN_WIDTH = 6; // in letters

/** Turns a position into rows from the top. An instruction reads in its row's upper half, and writes
 * in the lower; one that coalescing removed has no row.
 * @param {MachineInstruction[]} instructions @returns {(position: number) => number} */
function rowFinder(instructions) {
  /** @type {number[]} */
  const rows = [];
  instructions.forEach(({ position }, index) => {
    while (rows.length <= position) rows.push(index);
    rows.push(index + 0.5);
  });
  return (position) => rows[position] ?? instructions.length;
}

/** Registers in the order in which they are first given out, then the spill slots.
 * @param {Code} code */
function columnsOf({ intervals }) {
  const startOf = (/** @type {Interval} */ interval) => interval.ranges[0]?.[0] ?? 0;
  const sorted = [...intervals].sort((a, b) => Number(a.spilled ?? 0) - Number(b.spilled ?? 0) || startOf(a) - startOf(b));
  return [...new Set(sorted.map(({ place }) => place))];
}

/** @param {Code} code @param {(place: string) => number} leftOf @returns {Row[]} */
function bars(code, leftOf) {
  const rowOf = rowFinder(code.instructions), places = placesByRegister(code);
  return code.intervals.flatMap(({ register, variable, place, spilled, weight, ranges }) => ranges.map(([from, to]) => {
    const used = places.get(register) ?? [], height = Math.max(rowOf(to) - rowOf(from), 0.2);
    const element = html("div", [html("small", [`%v${register}` + (variable ? `\n${variable}` : "")])], {
      class: spilled ? "bar spilled" : "bar",
      style: `left: ${leftOf(place)}ch; top: ${1.5 * rowOf(from)}em; height: ${1.5 * height}em`,
      title: `%v${register}${variable ? ` (${variable})` : ""} is in ${place} from ${from} to ${to}; its weight is ${weight}`,
      "data-at": used[0] ?? 0,
    });
    return { element, isLit: (/** @type {Set<number>} */ picked) => used.some((at) => picked.has(at)) };
  }));
}

/** @param {Code} code */
function drawChart(code) {
  const texts = code.instructions.map(({ text }) => alignedInstruction(text).slice(0, 36));
  const lines = code.instructions.map(({ block, position, at }, i) => {
    const starts = block !== code.instructions[i - 1]?.block;
    return row([span("label", (starts ? `B${block}` : "").padEnd(4)), span("faint", String(position).padStart(4)),
      "  " + texts[i]], at, starts ? "starts-block" : "");
  });
  const columns = columnsOf(code), textWidth = 13 + texts.reduce((most, text) => Math.max(most, text.length), 0);
  const leftOf = (/** @type {string} */ place) => textWidth + COLUMN_WIDTH * columns.indexOf(place);
  const style = `width: ${textWidth + COLUMN_WIDTH * columns.length}ch`;
  const headings = columns.map((place) =>
    html("b", [place.replace(" ", "")], { class: place.startsWith("%") ? "label" : "error", style: `left: ${leftOf(place)}ch` }));
  const rows = [...lines, ...bars(code, leftOf)];
  return { rows, whole: [html("div", headings, { class: "columns", style }),
    html("div", rows.map((item) => item.element), { class: "chart", style })] };
}

function showRegisters() {
  const owner = functionWithCode(), code = owner?.code;
  chartListing.show([picking.compiled, code], () => (code ? drawChart(code) : noCodeRows()));
  byId("chart-note").textContent = !owner || !code ? "" : `of ${owner.name}: ${counted(code.intervals.length, "virtual register")}, ` +
    `${code.intervals.filter(({ spilled }) => spilled).length} spilled to the stack`;
}

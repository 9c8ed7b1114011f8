// The Registers view: time runs down the page, and each register or spill slot has a column. A bar
// is a stretch in which one virtual register is live, so bars in one column take turns in it.

const chartListing = new Listing("chart");

/** A live range, in rows from the top.
 * @typedef {{interval: Interval, column: number, from: number, to: number, top: number, bottom: number}} Bar */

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

/** The spill slots come first, so that they are in view; each kind in the order of its first use. */
const chartOf = memoized((/** @type {Code} */ { intervals, instructions }) => {
  const startOf = (/** @type {Interval} */ interval) => interval.ranges[0]?.[0] ?? 0, rowOf = rowFinder(instructions);
  const sorted = [...intervals].sort((a, b) => Number(b.spilled ?? 0) - Number(a.spilled ?? 0) || startOf(a) - startOf(b));
  const columns = [...new Set(sorted.map(({ place }) => place))];
  /** @type {Bar[]} */
  const bars = intervals.flatMap((interval) => interval.ranges.map(([from, to]) =>
    ({ interval, column: columns.indexOf(interval.place), from, to, top: rowOf(from), bottom: rowOf(to) })));
  return { columns, bars };
});

/** @param {Code} code @param {Bar} bar @param {boolean} isCrowded */
function drawBar(code, { interval, column, from, to, top, bottom }, isCrowded) {
  const { register, variable, place, spilled, weight } = interval, places = placesOfInterval(code, interval);
  const label = [...(variable ? [html("b", [variable]), isCrowded ? " " : "\n"] : []), `%v${register}`];
  return html("div", [html("span", label)], {
    class: `bar ${spilled ? "spilled" : ""} ${places.some(isPicked) ? "lit" : ""}`,
    style: `left: calc(var(--text-width) + ${column} * var(--column-width)); top: ${top}lh; height: ${Math.max(bottom - top, 0.2)}lh`,
    title: `%v${register}${variable ? ` (${variable})` : ""} is in ${place} from ${from} to ${to}; its weight is ${weight}`,
    "data-at": places[0] ?? 0,
  });
}

/** @param {Code} code @returns {Lines} */
function chartLines({ instructions }) {
  return {
    count: instructions.length,
    isLit: (index) => isPicked(instructions[index].at),
    row: (index) => {
      const { block, position, text, at } = instructions[index], starts = block !== instructions[index - 1]?.block;
      const margin = phoneLayout.matches ? [] : [span("label", (starts ? `B${block}` : "").padEnd(3)), span("faint", String(position).padStart(4) + " ")];
      return row([html("span", [...margin, alignedInstruction(text)], { title: text })], at, starts ? "starts-block" : "");
    },
  };
}

/** The columns narrow until all fit, and then their labels stand on end. Says whether they do.
 * @param {string[]} columns */
function showColumns(columns) {
  const pane = byId("chart"), rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  pane.classList.toggle("many-columns", columns.length > 16);
  const room = pane.offsetWidth - rem, narrowest = 1.1 * rem, widest = 3.6 * rem;
  const text = Math.max(Math.min(room - columns.length * (columns.length > 10 ? 1.3 * rem : widest), 23 * rem), (phoneLayout.matches ? 12 : 17) * rem);
  const width = Math.max(narrowest, Math.min(Math.floor((room - text) / columns.length), widest)), isCrowded = width < 2.7 * rem;
  pane.classList.toggle("crowded", isCrowded);
  pane.style.setProperty("--text-width", `${text}px`);
  pane.style.setProperty("--column-width", `${width}px`);
  pane.style.setProperty("--chart-width", `${text + columns.length * width}px`);
  replace(byId("columns"), columns.map((place) => html("b", [place], { class: place.startsWith("slot") ? "error" : "label" })));
  pane.style.setProperty("--heading-height", `${byId("columns").offsetHeight}px`);
  return isCrowded;
}

/** @param {Interval[]} spilled @returns {Child[]} */
function describeSpills(spilled) {
  const names = [...new Set(spilled.flatMap(({ variable }) => variable?.split("/") ?? []))];
  const others = spilled.filter(({ variable }) => !variable).length;
  const parts = [...names.map((name) => html("code", [name])), ...(others ? [counted(others, "unnamed value")] : [])];
  return [html("b", ["Spilled to the stack: "], { class: "error" }), ...listed(parts, "and")];
}

function showRegisters() {
  const holder = picking.compiled && holderOfCode(picking.compiled), code = holder?.code, { list } = chartListing;
  const spilled = code?.intervals.filter((interval) => interval.spilled) ?? [];
  byId("chart-note").textContent = code ? `of ${holder.name}: ${counted(code.intervals.length, "virtual register")}, ${spilled.length} spilled` : "";
  byId("spills").hidden = !spilled.length;
  replace(byId("spills"), describeSpills(spilled));
  const { columns, bars } = code ? chartOf(code) : { columns: [], bars: [] }, isCrowded = showColumns(columns);
  list.onDraw = () => replace(byId("bars"), !code ? [] :
    bars.filter(({ top, bottom }) => top < list.end && bottom > list.first).map((bar) => drawBar(code, bar, isCrowded)));
  chartListing.show([picking.compiled], () => (code ? chartLines(code) : whyNoCode()));
}

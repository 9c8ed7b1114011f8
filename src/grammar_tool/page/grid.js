// A table of any size, with headings that stay in view. Only the cells in view are elements.

/** `widths` are in letters and `heights` in lines. The first of each is for the headings, so rows and
 * columns count from 1. `cell` makes headings too. `groups` name runs of columns, up to `last`.
 * @typedef {{widths: number[], heights: number[], groups: {name: string, last: number}[],
 *   cell: (row: number, column: number) => HTMLElement}} GridModel */

/** Rows or columns: where each starts, in pixels, and which are drawn. */
class Axis {
  /** @param {number[]} sizes */
  constructor(sizes) {
    this.sizes = sizes.map(Math.round);
    this.starts = [0];
    for (const size of this.sizes) this.starts.push(this.total + size);
    this.first = this.end = 1;
  }

  get total() {
    return this.starts[this.starts.length - 1];
  }

  /** How far the first one drawn is from its usual place after the heading. */
  get offset() {
    return this.starts[this.first] - this.sizes[0];
  }

  /** The heading, and those drawn. */
  get drawn() {
    return [0, ...range(this.first, this.end)];
  }

  /** Chooses which to draw, with some to spare. Tells whether that has changed.
   * @param {number} scroll @param {number} room @param {number} spare */
  cover(scroll, room, spare) {
    const { starts, sizes } = this, after = (/** @type {number} */ pixel) => starts.filter((start) => start <= pixel).length;
    const first = Math.max(after(scroll + sizes[0]) - 1, 1), end = Math.min(after(scroll + room), sizes.length);
    if (first >= this.first && end <= this.end) return false;
    this.first = Math.max(first - spare, 1);
    this.end = Math.min(end + spare, sizes.length);
    return true;
  }

  /** A scroll position that has `index` in view: the present one if it does.
   * @param {number} index @param {number} scroll @param {number} room */
  scrollFor(index, scroll, room) {
    const { starts, sizes } = this, most = starts[index] - sizes[0], least = starts[index + 1] - room;
    const wanted = !index || (scroll >= least && scroll <= most) ? scroll : Math.min((least + most) / 2, most);
    return Math.max(0, Math.min(wanted, this.total - room));
  }
}

class Grid {
  constructor() {
    this.table = html("table");
    this.sheet = html("div", [this.table]);
    this.element = html("div", [this.sheet], { class: "grid", tabindex: 0, role: "region", "aria-label": "The parsing table" });
    /** @type {GridModel | undefined} */
    this.model = undefined;
    this.rows = this.columns = new Axis([0]);
    this.lit = { row: 0, column: 0 };
    this.scroll = { top: 0, left: 0 };
    const follow = () => {
      if (!this.element.clientHeight || !this.model) return;
      this.scroll = { top: this.element.scrollTop, left: this.element.scrollLeft };
      if (this.cover()) this.draw();
    };
    this.element.addEventListener("scroll", follow, { passive: true });
    new ResizeObserver(() => requestAnimationFrame(follow)).observe(this.element);
  }

  /** Lights a row, a column or both, and brings them into view. 0 is none.
   * @param {GridModel} model */
  show(model, row = 0, column = 0) {
    const em = parseFloat(getComputedStyle(this.element).fontSize), { element } = this;
    this.model = model;
    this.lit = { row, column };
    this.groupHeight = model.groups.length ? Math.round(1.7 * em) : 0;
    this.rows = new Axis(model.heights.map((lines, i) => (1.3 * lines + 0.6) * em + (i ? 0 : this.groupHeight ?? 0)));
    this.columns = new Axis(model.widths.map((letters) => (0.61 * letters + 1.3) * em));
    this.sheet.style.cssText = `width: ${this.columns.total}px; height: ${this.rows.total}px`;
    this.scroll = { top: this.rows.scrollFor(row, this.scroll.top, element.clientHeight),
      left: this.columns.scrollFor(column, this.scroll.left, element.clientWidth) };
    this.cover();
    this.draw();
    element.scrollTo(this.scroll);
  }

  cover() {
    const spare = this.rows.sizes.length * this.columns.sizes.length <= 600 ? Infinity : 2;
    return [this.rows.cover(this.scroll.top, this.element.clientHeight, spare),
      this.columns.cover(this.scroll.left, this.element.clientWidth, spare)].includes(true);
  }

  draw() {
    const { rows, columns, lit, groupHeight = 0 } = this, { groups, cell } = /** @type {GridModel} */ (this.model);
    const drawn = columns.drawn, width = drawn.reduce((sum, column) => sum + columns.sizes[column], 0);
    const drawRow = (/** @type {number} */ row) => html("tr", drawn.map((column) => {
      const element = cell(row, column);
      if (column && column === lit.column && (!row || row === lit.row)) element.classList.add("lit");
      if (groups.some(({ last }) => last === column)) element.classList.add("last");
      return element;
    }), { style: `height: ${rows.sizes[row] - (row ? 0 : groupHeight)}px`, class: row && row === lit.row ? "lit" : "" });
    const groupHeadings = groups.flatMap(({ name, last }, i) => {
      const colspan = drawn.filter((column) => column > (groups[i - 1]?.last ?? 0) && column <= last).length;
      return colspan ? [html("th", [name], { colspan, class: "last" })] : [];
    });
    const groupRow = groups.length ? [html("tr", [html("th"), ...groupHeadings], { class: "groups", style: `height: ${groupHeight}px` })] : [];
    this.table.style.cssText = `top: ${rows.offset}px; left: ${columns.offset}px; width: ${width}px`;
    if (this.table.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    replace(this.table, [
      html("colgroup", drawn.map((column) => html("col", [], { style: `width: ${columns.sizes[column]}px` }))),
      html("thead", [...groupRow, drawRow(0)]),
      html("tbody", rows.drawn.slice(1).map(drawRow)),
    ]);
  }
}

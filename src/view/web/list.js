// A list of any length, of which only the rows in view are elements. Every row is one line high.

class LazyList {
  /** @param {HTMLElement} pane  whose height the page sets; its line-height is the rows' */
  constructor(pane) {
    this.pane = pane;
    this.rows = html("div", [], { class: "rows" });
    this.count = 0;
    /** @type {(index: number) => Element} */
    this.makeRow = () => html("div");
    /** The rows from `first` up to `end` are drawn. */
    this.first = this.end = 0;
    this.scrolled = 0;
    /** Called after each drawing, for whatever is laid over the rows. */
    this.onDraw = () => {};
    pane.classList.add("lazy");
    pane.append(this.rows);
    pane.addEventListener("scroll", () => this.follow(), { passive: true });
    new ResizeObserver(() => requestAnimationFrame(() => this.follow())).observe(pane);
  }

  /** Draws a new list, or the same one again, keeping the scroll position.
   * @param {number} count @param {(index: number) => Element} makeRow
   * @param {number} wanted  a row to bring into view, if not -1
   * @param {number} lastWanted  with the rows down to this one, as far as they fit */
  show(count, makeRow, wanted = -1, lastWanted = wanted) {
    const { height, room } = this.measure();
    let top = Math.min(this.pane.scrollTop, Math.max(count * height - room, 0));
    const from = wanted * height, to = (lastWanted + 1) * height, spare = Math.max(room - (to - from), 0);
    const margin = Math.min(height, spare / 3);
    if (wanted >= 0 && (from < top + margin || to > top + room - margin))
      top = Math.max(0, Math.min(Math.round((from - spare / 3) / height) * height, count * height - room));
    this.count = count;
    this.makeRow = makeRow;
    this.draw(top, height, room);
    if (top !== this.scrolled) this.pane.scrollTop = top;
  }

  /** A row's height, and how much of the pane is left under any heading that comes before the rows. */
  measure() {
    const height = parseFloat(getComputedStyle(this.pane).lineHeight);
    this.scrolled = this.pane.scrollTop;
    return { height, room: this.pane.clientHeight - this.rows.offsetTop };
  }

  /** @param {number} index */
  isInView(index) {
    if (index < this.first || index >= this.end) return false;
    const { height, room } = this.measure();
    return index * height >= this.pane.scrollTop && (index + 1) * height <= this.pane.scrollTop + room;
  }

  /** Draws again if scrolling or resizing has brought other rows into view. */
  follow() {
    const { height, room } = this.measure(), top = this.pane.scrollTop;
    if (room > 0 && (top < this.first * height || Math.min((top + room) / height, this.count) > this.end))
      this.draw(top, height, room);
  }

  /** @param {number} top @param {number} height @param {number} room */
  draw(top, height, room) {
    const spareRows = 4;
    this.first = Math.max(Math.floor(top / height) - spareRows, 0);
    this.end = Math.min(Math.ceil((top + room) / height) + spareRows, this.count);
    this.rows.style.height = `${this.count * height}px`;
    this.rows.style.paddingTop = `${this.first * height}px`;
    replace(this.rows, Array.from({ length: this.end - this.first }, (_, i) => this.makeRow(this.first + i)));
    this.onDraw();
  }
}

// Lists of rows that light up when their piece of the source is picked, and other small parts.

const phoneLayout = matchMedia("(max-width: 700px)");

/** @param {string} id */
function menu(id) {
  return /** @type {HTMLSelectElement} */ (byId(id));
}

/** On a phone most panes are not.
 * @param {Element} element */
function isOnShow(element) {
  return element.getClientRects().length > 0;
}

/** @param {string} name */
function symbolKind(name) {
  return nonterminals.has(name) ? "nonterminal" : "token";
}

/** Symbols in their colours, with a space before each.
 * @param {string[]} names */
function symbolSpans(names) {
  return names.flatMap((name) => [" ", span(symbolKind(name), name)]);
}

/** Clicking a row that has a place in the source picks that place.
 * @param {Child[]} children @param {number | undefined} at @param {string} kind */
function row(children, at = 0, kind = "") {
  return html("div", children, { class: `row ${kind}`, ...(at ? { "data-at": at } : {}) });
}

/** @param {number | undefined} at */
function isPicked(at) {
  return picking.places.has(at ?? 0);
}

/** What a Listing shows, or a sentence that says why there is nothing. `start` is a row to open at.
 * @typedef {{count: number, row: (index: number) => Element, isLit: (index: number) => boolean,
 *   start?: number} | string} Lines */

/** @template T
 * @param {T[]} items @param {(item: T) => Element} rowOf @param {(item: T) => boolean} isLit */
function linesOf(items, rowOf, isLit) {
  return {
    count: items.length,
    row: (/** @type {number} */ index) => rowOf(items[index]),
    isLit: (/** @type {number} */ index) => isLit(items[index]),
  };
}

/** A pane's contents, which are worked out again only when they are of something else. */
class Listing {
  /** @param {string} id */
  constructor(id) {
    this.pane = byId(id);
    this.note = html("p", [], { class: "prose" });
    this.pane.prepend(this.note);
    this.list = new LazyList(this.pane);
    /** @type {unknown[]} */
    this.subject = [];
    /** @type {Lines} */
    this.lines = "";
  }

  /** @param {unknown[]} subject @param {() => Lines} make */
  show(subject, make) {
    if (!isOnShow(this.pane)) return;
    const parts = [data, ...subject], isNew = parts.some((part, i) => part !== this.subject[i]);
    if (isNew) [this.subject, this.lines] = [parts, make()];
    const lines = this.lines;
    this.note.hidden = typeof lines !== "string";
    if (typeof lines === "string") {
      this.note.textContent = lines;
      return this.list.show(0, () => row([]));
    }
    const lit = [];
    for (let index = 0; index < lines.count; index++) if (lines.isLit(index)) lit.push(index);
    const inView = isNew ? undefined : lit.find((index) => this.list.isInView(index));
    const wanted = isNew && lines.start !== undefined ? [lines.start] : inView !== undefined ? [] : lit;
    this.list.show(lines.count, (index) => {
      const element = lines.row(index);
      if (lines.isLit(index)) element.classList.add("lit");
      return element;
    }, wanted[0] ?? (isNew ? 0 : -1), wanted.at(-1));
  }
}

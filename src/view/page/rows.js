// Lists of rows that light up when their piece of the source is picked, and other small parts.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** For a checkbox, a slider or a <select>.
 * @param {string} id */
function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} kind @param {Child[]} children */
function span(kind, ...children) {
  return html("span", children, { class: kind });
}

/** @param {string} name */
function symbolKind(name) {
  return rulesOf.has(name) ? "nonterminal" : "token";
}

/** Symbols in their colours, with a space before each.
 * @param {string[]} names */
function symbolSpans(names) {
  return names.flatMap((name) => [" ", span(symbolKind(name), name)]);
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {HTMLElement} element @param {Child[]} children */
function replace(element, children) {
  element.replaceChildren();
  fill(element, {}, children);
}

/** Scrolls a pane just so far that the element is well inside it.
 * @param {HTMLElement} pane @param {Element | null | undefined} element @param {boolean} sideways */
function reveal(pane, element, sideways = false) {
  if (!element) return;
  const outer = pane.getBoundingClientRect(), inner = element.getBoundingClientRect();
  const margin = Math.min(2 * inner.height, outer.height / 4);
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin)
    pane.scrollTop += inner.top - outer.top - outer.height / 3;
  if (sideways && (inner.left < outer.left || inner.right > outer.right))
    pane.scrollLeft = inner.right - outer.left + pane.scrollLeft < outer.width
      ? 0 : pane.scrollLeft + inner.left - outer.left - outer.width / 3;
}

/** @typedef {{element: Element, isLit: (picked: Set<number>) => boolean}} Row */

/** A row that belongs to one place in the source. Clicking it picks that place.
 * @param {Child[]} children @param {number | undefined} at @param {string} kind @returns {Row} */
function row(children, at = undefined, kind = "") {
  const element = html("div", children, { class: `row ${kind}`, ...(at ? { "data-at": at } : {}) });
  return { element, isLit: (picked) => at !== undefined && picked.has(at) };
}

/** @param {string} text */
function proseRows(text) {
  return [row([text], undefined, "prose")];
}

/** A pane's contents, which are made again only when they are of something else. */
class Listing {
  /** @param {string} id @param {boolean} isWide  whether to scroll sideways to what is lit */
  constructor(id, isWide = false) {
    this.isWide = isWide;
    this.pane = byId(id);
    /** @type {unknown[]} */
    this.subject = [];
    /** @type {Row[]} */
    this.rows = [];
  }

  /** @param {unknown[]} subject
   * @param {() => Row[] | {rows: Row[], whole: Element[]}} make  `whole` holds the rows */
  show(subject, make) {
    const isNew = !this.subject.length || subject.some((part, i) => part !== this.subject[i]);
    if (isNew) {
      const made = make();
      this.rows = Array.isArray(made) ? made : made.rows;
      replace(this.pane, Array.isArray(made) ? made.map((item) => item.element) : made.whole);
      this.pane.scrollTo(0, 0);
      this.subject = subject;
    }
    for (const item of this.rows) item.element.classList.toggle("lit", item.isLit(picking.places));
    const change = isNew ? this.pane.querySelector(".added, .removed, .moved") : null;
    reveal(this.pane, change ?? this.pane.querySelector(".lit"), this.isWide);
  }
}

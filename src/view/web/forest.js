// Draws parse trees side by side, such as those that hang from a parser's stack.
//
// Nodes are opened, the last tree's first, while there is room. One that stays closed is drawn as a
// triangle over its text, and opens when clicked. A click also takes a pile of boxes apart.

/** How to read a page's own nodes. `label` is a box's text, and `words` the input under a node, in at
 * most `width` letters. `chain` may give a node with others under it, to be drawn as one pile of boxes.
 * @template T
 * @typedef {{label: (node: T) => string, isToken: (node: T) => boolean, children: (node: T) => T[],
 *   words: (node: T, width: number) => string, chain?: (node: T) => T[]}} TreeReader */

/** A node as it is drawn: `parts` are its children, and `shown` the same once it is open.
 * @template T
 * @typedef {{chain: T[], parts: T[], lines: string[], depth: number, shown?: DrawnNode<T>[]}} DrawnNode */

const FOREST = { level: 52, box: 34, gap: 10, margin: 5, mostNodes: 400 };

/** A long name is broken at the underscore nearest its middle.
 * @param {string} name */
function labelLines(name) {
  const distance = (/** @type {number} */ index) => Math.abs(index - name.length / 2);
  const breaks = [...name.matchAll(/_(?=.)/g)].map((match) => (match.index ?? 0) + 1);
  const best = breaks.sort((a, b) => distance(a) - distance(b))[0];
  return best && name.length > 8 ? [name.slice(0, best), name.slice(best)] : [name];
}

/** @template T */
class Forest {
  /** @param {HTMLElement} pane @param {TreeReader<T>} reader
   * @param {boolean} fits  whether to keep within the pane, or else open all but a huge tree, and scroll */
  constructor(pane, reader, fits = false) {
    this.pane = pane;
    this.reader = reader;
    this.fits = fits;
    /** The nodes that were clicked open.
     * @type {Set<T>} */
    this.opened = new Set();
    /** The nodes of the piles that were clicked apart.
     * @type {Set<T>} */
    this.unpiled = new Set();
    /** @type {T[]} */
    this.roots = [];
    /** @type {T[]} */
    this.marked = [];
    pane.classList.add("forest");
  }

  /** @param {T[]} roots  To fit, the first ones may be left out, unless they are marked.
   * @param {T[]} marked  nodes at any depth, such as a handle */
  show(roots, marked = []) {
    this.roots = roots;
    this.marked = marked;
    if (this.fits) this.forget();
    this.draw();
    reveal(this.pane, [...this.pane.querySelectorAll(".marked")].at(-1));
  }

  /** Undoes the clicks. */
  forget() {
    this.opened.clear();
    this.unpiled.clear();
  }

  /** @param {T} node @param {number} depth @returns {DrawnNode<T>} */
  closed(node, depth) {
    const chain = (!this.unpiled.has(node) && this.reader.chain?.(node)) || [node], label = this.reader.label(node);
    const lines = this.reader.isToken(node) ? [label] : labelLines(label);
    return { chain, parts: this.reader.children(chain[chain.length - 1]), lines, depth };
  }

  /** @param {DrawnNode<T>} drawn */
  boxWidth({ lines }) {
    return Math.max(Math.max(...lines.map((line) => line.length)) * LETTER + 12, 28);
  }

  /** @param {DrawnNode<T>[]} trees @returns {number} */
  widthOf(trees) {
    return trees.reduce((sum, tree) => sum + Math.max(this.boxWidth(tree) + FOREST.gap, this.widthOf(tree.shown ?? [])), 0);
  }

  /** Opens a tree's nodes, level by level.
   * @param {DrawnNode<T>} root @param {(drawn: DrawnNode<T>) => boolean} mayStayOpen */
  open(root, mayStayOpen) {
    const waiting = [root];
    for (const drawn of waiting) {
      if (!drawn.shown && drawn.parts.length) {
        drawn.shown = drawn.parts.map((part) => this.closed(part, drawn.depth + 1));
        if (!mayStayOpen(drawn)) delete drawn.shown;
      }
      waiting.push(...[...(drawn.shown ?? [])].reverse());
    }
  }

  plan() {
    const unit = DRAWING_UNIT * parseFloat(getComputedStyle(document.documentElement).fontSize);
    const width = this.fits ? this.pane.clientWidth / unit - FOREST.gap : Infinity;
    const levels = this.fits ? Math.floor((this.pane.clientHeight / unit - 22) / FOREST.level) : Infinity;
    const waiting = this.roots.map((node) => this.closed(node, 0)), trees = /** @type {DrawnNode<T>[]} */ ([]);
    const firstMarked = this.roots.findIndex((node) => this.marked.includes(node));
    const addTrees = (/** @type {() => boolean} */ mayAdd) => {
      while (waiting.length && mayAdd()) trees.unshift(...waiting.splice(-1));
    };
    const hasRoom = () => this.widthOf([...waiting.slice(-1), ...trees]) <= width;
    addTrees(() => !this.fits || !trees.length || (firstMarked >= 0 && waiting.length > firstMarked));
    addTrees(() => trees.filter(({ parts }) => parts.length).length < 2 && hasRoom());
    let budget = FOREST.mostNodes;
    for (const tree of [...trees].reverse())
      this.open(tree, ({ depth, parts }) =>
        depth + 1 < levels && (budget -= parts.length) >= 0 && (!this.fits || this.widthOf(trees) <= width));
    addTrees(hasRoom);
    for (const tree of trees) this.open(tree, ({ chain }) => this.opened.has(chain[0]));
    return trees;
  }

  /** @param {DrawnNode<T>} drawn @param {number} x  its middle @param {number} y */
  drawNode(drawn, x, y) {
    const { chain, lines } = drawn, width = this.boxWidth(drawn), foot = y + FOREST.box;
    const card = (/** @type {number} */ shift) =>
      svg("rect", { x: x - width / 2 + shift, y: y + shift, width, height: FOREST.box, rx: 6 });
    const kind = (this.reader.isToken(chain[0]) ? "token" : "nonterminal") + (this.marked.includes(chain[0]) ? " marked" : "");
    const element = svg("g", { class: kind }, [
      svg("title", {}, [chain.map(this.reader.label).join(" → ")]),
      ...(chain.length > 1 ? [card(4)] : []),
      card(0),
      ...lines.map((line, i) => svg("text", { x, y: y + FOREST.box / 2 + 14 * (i - (lines.length - 1) / 2) }, [line])),
    ]);
    const isClosed = !drawn.shown && drawn.parts.length > 0;
    if (!isClosed && chain.length === 1) return element;
    if (isClosed) {
      element.prepend(svg("path", { d: `M${x} ${foot}l${width / 3} 14h${(-2 * width) / 3}z` }));
      element.append(svg("text", { x, y: foot + 25, class: "words" }, [this.reader.words(chain[0], Math.floor(width / LETTER))]));
    }
    const open = () => {
      for (const node of isClosed ? [chain[0]] : chain) this.opened.add(node);
      if (!isClosed) for (const node of chain) this.unpiled.add(node);
      this.draw();
    };
    element.addEventListener("click", open);
    element.addEventListener("keydown", (event) => {
      if (!["Enter", " "].includes(/** @type {KeyboardEvent} */ (event).key)) return;
      event.preventDefault();
      open();
    });
    return fill(element, { class: `${kind} ${isClosed ? "closed" : "pile"}`, role: "button", tabindex: 0 }, []);
  }

  draw() {
    const trees = this.plan(), edges = /** @type {string[]} */ ([]), boxes = /** @type {Element[]} */ ([]);
    let height = 1;
    /** Gives the middle of each root.
     * @param {DrawnNode<T>[]} siblings @param {number} left @returns {number[]} */
    const place = (siblings, left) => siblings.map((drawn) => {
      const width = this.widthOf([drawn]), children = drawn.shown ?? [], y = FOREST.margin + drawn.depth * FOREST.level;
      const x = left + width / 2;
      for (const childX of place(children, x - this.widthOf(children) / 2))
        edges.push(`M${x} ${y + FOREST.box}L${childX} ${y + FOREST.level}`);
      boxes.push(this.drawNode(drawn, x, y));
      height = Math.max(height, y + FOREST.box + (drawn.parts.length ? 34 : FOREST.margin));
      left += width;
      return x;
    });
    place(trees, 0);
    const hadFocus = this.pane.contains(document.activeElement), shapes = [svg("path", { d: edges.join("") }), ...boxes];
    replace(this.pane, [drawing("The parse tree", Math.max(this.widthOf(trees), 1), height, shapes)]);
    if (hadFocus) /** @type {SVGElement | null} */ (this.pane.querySelector("[role=button]"))?.focus({ preventScroll: true });
  }
}

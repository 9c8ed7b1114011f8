// A drawing that C has laid out, to pan and zoom by mouse, touch or keys. output.h describes its SVG.

/** Text is most of the cost. So a large drawing has it only in view, and from this scale on. */
const MOST_NODES_WITH_ALL_TEXT = 40, LEAST_SCALE_OF_TEXT = 0.25;

class Canvas {
  /** @param {(node: number) => void} onPick  told of a click on a node */
  constructor(onPick) {
    this.picture = html("div", [], { class: "picture" });
    this.markup = "";
    /** The nodes and edges of a large drawing.
     * @type {Element[]} */
    this.parts = [];
    this.size = { width: 1, height: 1 };
    this.x = this.y = 0;
    this.scale = 1;
    /** Until it is moved, the drawing is kept fitted to the pane. */
    this.isMoved = false;
    /** @type {Keys} */
    this.keys = {
      "+": () => this.zoom(1.4), "=": () => this.zoom(1.4), "-": () => this.zoom(1 / 1.4), 0: () => this.fit(),
      ArrowLeft: () => this.pan(80, 0), ArrowRight: () => this.pan(-80, 0),
      ArrowUp: () => this.pan(0, 80), ArrowDown: () => this.pan(0, -80),
    };
    this.surface = html("div", [this.picture], { class: "surface" });
    this.element = html("div", [this.surface, html("div", [
      button(["−"], this.keys["-"], { class: "zoom-out", "aria-label": "Zoom out" }),
      button(["Fit"], this.keys[0], { class: "fit" }),
      button(["+"], this.keys["+"], { class: "zoom-in", "aria-label": "Zoom in" }),
    ], { class: "zoom" })], { class: "canvas" });
    this.listenToPointers(onPick);
    this.surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1); // a touchpad's pinch
      this.zoom(Math.exp(-pixels / 400), this.pointOf(event));
    }, { passive: false });
    new ResizeObserver(() => this.isMoved || !this.surface.clientWidth || this.fit()).observe(this.surface);
  }

  /** @param {MouseEvent} event */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** One pointer drags, and two pinch. One that hardly moves is a click.
   * @param {(node: number) => void} onPick */
  listenToPointers(onPick) {
    /** @type {Map<number, {x: number, y: number}>} */
    const pointers = new Map();
    let travel = 0;
    this.surface.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      travel = pointers.size ? Infinity : 0;
      pointers.set(event.pointerId, this.pointOf(event));
    });
    addEventListener("pointermove", (event) => {
      const from = pointers.get(event.pointerId);
      if (!from) return;
      const to = this.pointOf(event), other = [...pointers.values()].find((point) => point !== from);
      const reach = (/** @type {typeof to} */ point) => Math.hypot(point.x - (other?.x ?? 0), point.y - (other?.y ?? 0)) || 1;
      pointers.set(event.pointerId, to);
      travel += Math.hypot(to.x - from.x, to.y - from.y);
      if (other) this.zoom(reach(to) / reach(from), other);
      else if (travel > 5) this.pan(to.x - from.x, to.y - from.y);
    });
    for (const name of /** @type {const} */ (["pointerup", "pointercancel"]))
      addEventListener(name, (event) => pointers.delete(event.pointerId));
    this.surface.addEventListener("click", ({ target }) => {
      const node = /** @type {Element} */ (target).closest(".node");
      if (travel <= 5) onPick(Number(node?.getAttribute("data-node") ?? -1));
    });
  }

  /** @param {string} markup  Users' text in it is escaped. */
  show(markup) {
    if (markup !== this.markup) {
      this.markup = this.picture.innerHTML = markup;
      const { width, height } = /** @type {SVGSVGElement} */ (this.picture.firstElementChild).viewBox.baseVal;
      const isLarge = this.picture.querySelectorAll(".node").length > MOST_NODES_WITH_ALL_TEXT;
      this.parts = isLarge ? [...this.picture.querySelectorAll(".node, .edge")] : [];
      this.picture.classList.toggle("large", isLarge);
      this.size = { width, height };
      this.picture.style.cssText = `width: ${width}px; height: ${height}px`;
    }
    if (this.isMoved) this.pan(0, 0);
    else this.fit();
  }

  /** Lights a node, or none for -1, and the edges that a selector picks.
   * @param {number} node @param {string} edges */
  light(node, edges) {
    for (const element of this.picture.querySelectorAll(".lit")) element.classList.remove("lit");
    for (const element of this.picture.querySelectorAll(`[data-node="${node}"], .edge:is(${edges})`)) element.classList.add("lit");
  }

  /** Makes a node large enough to read, and moves it to the middle unless it is in view.
   * @param {number} node */
  reveal(node) {
    const box = this.picture.querySelector(`[data-node="${node}"]`)?.getBoundingClientRect();
    if (!box) return;
    const pane = this.surface.getBoundingClientRect(), isLegible = this.scale >= 0.6;
    if (isLegible && box.left >= pane.left && box.top >= pane.top && box.right <= pane.right && box.bottom <= pane.bottom) return;
    const scale = isLegible ? this.scale : 0.85, change = scale / this.scale;
    this.place(Math.max((pane.width - box.width * change) / 2, 8) - (box.left - pane.left - this.x) * change,
      Math.max((pane.height - box.height * change) / 2, 8) - (box.top - pane.top - this.y) * change, scale, true);
  }

  get fittingScale() {
    return Math.min(this.surface.clientWidth / this.size.width, this.surface.clientHeight / this.size.height, 1.5);
  }

  fit() {
    const scale = this.fittingScale, { clientWidth, clientHeight } = this.surface;
    this.place((clientWidth - this.size.width * scale) / 2, (clientHeight - this.size.height * scale) / 2, scale, false);
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.place(this.x + right, this.y + down, this.scale, true);
  }

  /** @param {number} factor */
  zoom(factor, about = { x: this.surface.clientWidth / 2, y: this.surface.clientHeight / 2 }) {
    const scale = Math.max(this.fittingScale / 2, Math.min(this.scale * factor, 4)), change = scale / this.scale;
    this.place(about.x - (about.x - this.x) * change, about.y - (about.y - this.y) * change, scale, true);
  }

  /** Some of the drawing always stays in view.
   * @param {number} x @param {number} y @param {number} scale @param {boolean} isMoved */
  place(x, y, scale, isMoved) {
    const margin = 60;
    this.x = Math.max(margin - this.size.width * scale, Math.min(x, this.surface.clientWidth - margin));
    this.y = Math.max(margin - this.size.height * scale, Math.min(y, this.surface.clientHeight - margin));
    this.scale = scale;
    this.isMoved = isMoved;
    this.picture.style.transform = `translate(${this.x}px, ${this.y}px) scale(${scale})`;
    // Lines stay visible at any scale. Their width goes by doublings, since each change restyles them all.
    this.picture.style.setProperty("--stroke", `${1.2 * 2 ** Math.max(0, Math.round(Math.log2(0.45 / scale)))}px`);
    this.showTextInView();
  }

  showTextInView() {
    const pane = this.surface.getBoundingClientRect(), isInView = (/** @type {DOMRect} */ box) =>
      box.right > pane.left - 50 && box.left < pane.right + 50 && box.bottom > pane.top - 50 && box.top < pane.bottom + 50;
    const near = this.parts.map((part) => this.scale >= LEAST_SCALE_OF_TEXT && isInView(part.getBoundingClientRect()));
    this.parts.forEach((part, i) => part.classList.toggle("near", near[i]));
  }
}

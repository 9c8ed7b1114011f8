// Draws the trees that hang from the top of the parser's stack, opened as far as there is room.

const LETTER = 8.5; // the width of a letter of the drawings' 14-unit type
const LEVEL = 54, BOX = 36, GAP = 10;

/** A node as it is drawn. One that is not open shows its text in place of its children.
 * @typedef {{chain: ParseNode[], lines: string[], depth: number, children?: Drawn[]}} Drawn */

/** A drawing whose units follow the page's type size.
 * @param {number} width @param {number} height @param {Child[]} children */
function drawing(width, height, children) {
  const style = `width: ${width * 0.06}rem; height: ${height * 0.06}rem`;
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, style, role: "img" }, children);
}

/** A long name is broken at the underscore nearest its middle.
 * @param {ParseNode} node */
function labelLines(node) {
  const name = node.symbol;
  if (node.first?.leaf === node) return [wordsOf(node, 14)];
  const distance = (/** @type {number} */ index) => Math.abs(index - name.length / 2);
  const breaks = [...name.matchAll(/_/g)].map((match) => (match.index ?? 0) + 1);
  const best = breaks.sort((a, b) => distance(a) - distance(b))[0];
  return best && name.length > 8 ? [name.slice(0, best), name.slice(best)] : [name];
}

/** @param {ParseNode} node @param {number} depth @param {boolean} folds @returns {Drawn} */
function unopened(node, depth, folds) {
  return { chain: folds ? chainOf(node) : [node], lines: labelLines(node), depth };
}

/** @param {Drawn} drawn */
function partsOf(drawn) {
  return drawn.chain[drawn.chain.length - 1].children;
}

/** @param {Drawn} drawn */
function boxWidth(drawn) {
  return Math.max(...drawn.lines.map((line) => line.length)) * LETTER + 12;
}

/** @param {Drawn[]} trees @returns {number} */
function totalWidth(trees) {
  return trees.reduce((sum, tree) => sum + Math.max(boxWidth(tree) + GAP, totalWidth(tree.children ?? [])), 0);
}

/** Takes roots from the top of the stack, then opens nodes, the newest tree's first.
 * @param {ParseNode | undefined} top @param {number} least  roots that must be shown
 * @param {number} width @param {number} levels @param {boolean} folds */
function planForest(top, least, width, levels, folds) {
  /** @type {Drawn[]} */
  const roots = [];
  const addRoots = (/** @type {() => boolean} */ mayAdd) => {
    for (; top && mayAdd(); top = top.below) roots.unshift(unopened(top, 0, folds));
  };
  const fits = () => totalWidth([...(top ? [unopened(top, 0, folds)] : []), ...roots]) <= width;
  addRoots(() => roots.length < least || (roots.length < 4 && fits()));
  for (const root of [...roots].reverse()) {
    const waiting = [root];
    for (const drawn of waiting) {
      if (drawn.depth + 1 >= levels || !partsOf(drawn).length) continue;
      drawn.children = partsOf(drawn).map((part) => unopened(part, drawn.depth + 1, folds));
      if (totalWidth(roots) > width) delete drawn.children;
      else waiting.push(...[...drawn.children].reverse());
    }
  }
  addRoots(fits);
  return roots;
}

/** @param {Drawn} drawn @param {number} x  its middle @param {number} y @param {boolean} isHandle */
function drawBox(drawn, x, y, isHandle) {
  const width = boxWidth(drawn), { chain, lines } = drawn;
  const card = (/** @type {number} */ shift) =>
    svg("rect", { x: x - width / 2 + shift, y: y + shift, width, height: BOX, rx: 6 });
  return svg("g", { class: symbolKind(chain[0].symbol) + (isHandle ? " handle" : "") }, [
    svg("title", {}, [chain.map((node) => node.symbol).join(" → ")]),
    ...(chain.length > 1 ? [card(4)] : []),
    card(0),
    ...lines.map((line, i) => svg("text", { x, y: y + BOX / 2 + 15 * (i - (lines.length - 1) / 2) }, [line])),
  ]);
}

/** Draws trees side by side, and gives the middle of each root.
 * @param {Drawn[]} trees @param {number} left @param {Element[]} shapes @param {ParseNode[]} handle */
function drawTrees(trees, left, shapes, handle) {
  return trees.map((drawn) => {
    const width = totalWidth([drawn]), x = left + width / 2, y = 6 + drawn.depth * LEVEL, foot = y + BOX;
    const children = drawn.children ?? [];
    for (const childX of drawTrees(children, x - totalWidth(children) / 2, shapes, handle))
      shapes.unshift(svg("path", { d: `M${x} ${foot}L${childX} ${y + LEVEL}` }));
    const words = wordsOf(drawn.chain[0], Math.floor(width / LETTER) - 1);
    if (!drawn.children && partsOf(drawn).length && words)
      shapes.push(svg("path", { d: `M${x} ${foot}l${width / 3} 14h${(-2 * width) / 3}z` }),
        svg("text", { x, y: foot + 25 }, [words]));
    shapes.push(drawBox(drawn, x, y, handle.includes(drawn.chain[0])));
    left += width;
    return x;
  });
}

/** @param {ParseNode | undefined} top @param {ParseNode[]} handle @param {boolean} folds */
function showForest(top, handle, folds) {
  const pane = byId("forest");
  const unit = 0.06 * parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = pane.clientWidth / unit - GAP, height = pane.clientHeight / unit;
  const roots = planForest(top, Math.max(handle.length, 1), width, Math.floor((height - 22) / LEVEL), folds);
  /** @type {Element[]} */
  const shapes = [];
  drawTrees(roots, 0, shapes, handle);
  const picture = drawing(Math.max(totalWidth(roots), 1), Math.max(height, 1), shapes);
  replace(pane, [fill(picture, { preserveAspectRatio: "xMidYMin", "aria-label": "The parse tree so far" }, [])]);
}

// The piece of source that is picked, which every view but Parse lights up.

/** @typedef {{symbol: string, first?: Token, last?: Token}} Piece */

const picking = {
  /** Ever larger pieces, each around the one before.
   * @type {Piece[]} */
  pieces: [],
  level: 0,
  /** The places of the picked piece's tokens.
   * @type {Set<number>} */
  places: new Set(),
  /** The declaration on show: the one that holds the piece, or that it was inlined into.
   * @type {Declaration | undefined} */
  external: undefined,
  /** The function that it defines.
   * @type {Compiled | undefined} */
  compiled: undefined,
};

/** The nonterminals that are lists: one of their rules adds to them, and no other mentions them. */
const listSymbols = new Set([...nonterminals].filter((symbol) => {
  const recursive = rules.filter((rule) => rule[0] === symbol && rule.includes(symbol, 1));
  return recursive.length === 1 && recursive[0].lastIndexOf(symbol) === 1;
}));

/** @param {{first?: Token, last?: Token}} piece */
function placesOf(piece) {
  return new Set(tokensOf(piece).map((token) => token.at));
}

/** @param {Tree} tree  a child of a root */
function externalOfTree({ step = 0 }) {
  return externals.find((external) => external.step >= step);
}

/** @param {Token | undefined} token */
function externalOfToken(token) {
  return token && externals.find(({ node }) => (node.last?.index ?? -1) >= token.index);
}

/** By name if it can be, since the functions that one macro defines all have the same place. */
const externalOfFunction = memoized((/** @type {Compiled} */ { name, at }) => {
  const tree = data.ast.children?.find(({ kind, text }) => kind === "function" && text === name);
  return tree ? externalOfTree(tree) : externalOfToken(source.tokens.get(at));
});

/** The token at a place: in this declaration, if a macro has put tokens there for several.
 * @param {number} at @param {Declaration | undefined} external */
function tokenAt(at, external = picking.external) {
  return tokensOf(external?.node ?? {}).find((token) => token.at === at) ?? source.tokens.get(at);
}

/** A piece, then the constructs around it. The start of a list is no construct.
 * @param {Piece} piece */
function piecesAround(piece) {
  const pieces = [piece];
  for (let node = piece.first?.leaf; node?.below; node = node.parent) {
    const inner = pieces[pieces.length - 1];
    const isAround = (node.last?.index ?? -1) >= (inner.last?.index ?? 0);
    const isLarger = node.first?.at !== inner.first?.at || node.last?.at !== inner.last?.at;
    if (inner.symbol === "selection" && node.first === inner.first && node.last === inner.last) inner.symbol = node.symbol;
    if (isAround && isLarger && !listSymbols.has(node.symbol)) pieces.push(node);
  }
  return pieces;
}

/** @param {number} level */
function setLevel(level) {
  picking.level = Math.max(0, Math.min(level, picking.pieces.length - 1));
  picking.places = placesOf(picking.pieces[picking.level] ?? {});
}

/** Picks the tokens from one to another. A lone name or operator seldom makes code, so for that the
 * least construct around it is picked.
 * @param {Token | undefined} first @param {Token | undefined} last
 * @param {Compiled | undefined} compiled  the function to show, if not the one that holds them */
function setPick(first, last = first, compiled = undefined) {
  const external = compiled ? externalOfFunction(compiled) : externalOfToken(first);
  if (compiled || external !== picking.external)
    picking.compiled = compiled ?? data.functions.find((each) => externalOfFunction(each) === external);
  picking.external = external;
  picking.pieces = first ? piecesAround({ symbol: first === last ? first.kind : "selection", first, last }) : [];
  setLevel(first === last ? 1 : 0);
}

/** Picks something of a function's own that has code to show, if it has any such.
 * @param {Compiled} compiled */
function setPickInFunction(compiled) {
  const instructions = linesOfVersion(compiled.versions[0]).filter(({ at }) => source.tokens.has(at));
  const chosen = instructions.find(({ text }) => / [-+*/] /.test(text)) ?? instructions.at(-1) ?? compiled;
  const token = tokenAt(chosen.at, externalOfFunction(compiled));
  setPick(token, token, compiled);
}

/** Picks the handle that the parser is about to reduce, or else the token that it is at.
 * @param {Step} step */
function setPickAtStep(step) {
  const handle = handleOf(step).filter((node) => node.first && node.below);
  if (handle.length) return setPick(handle[0].first, handle[handle.length - 1].last);
  const read = tokens.slice(0, step.next ? step.next.index + 1 : undefined).filter(isInSource).at(-1);
  if (read) setPick(read);
}

// ---- What the reader does ----

/** @param {Token | undefined} first @param {Token | undefined} last @param {Compiled | undefined} compiled */
function pick(first, last = first, compiled = undefined) {
  if (!first) return;
  setPick(first, last, compiled);
  placeChanged("pick");
}

/** @param {number} change */
function pickMore(change) {
  setLevel(picking.level + change);
  placeChanged("pick");
}

/** @param {SourceLine | undefined} line */
function pickLine(line) {
  const { first, last } = line ? tokensOfLine(line) : { first: undefined, last: undefined };
  pick(first, last);
}

/** @param {number} direction */
function pickNeighbour(direction) {
  let index = (picking.pieces[0]?.first?.index ?? -1) + direction;
  while (tokens[index] && !tokens[index].leaf) index += direction;
  pick(tokens[index]);
}

/** @param {number} index */
function pickFunction(index) {
  if (!data.functions[index]) return;
  setPickInFunction(data.functions[index]);
  placeChanged("pick");
}

function functionIndex() {
  return picking.compiled ? data.functions.indexOf(picking.compiled) : -1;
}

/** @param {number | undefined} wanted  a place in the source to show, instead of the piece */
function showPicked(wanted) {
  const at = picking.pieces[0]?.first?.at;
  byId("picked").textContent = picking.pieces[picking.level]?.symbol ?? "";
  byId("less").toggleAttribute("disabled", picking.level === 0);
  byId("more").toggleAttribute("disabled", picking.level >= picking.pieces.length - 1);
  menu("function").selectedIndex = functionIndex();
  showSource(picking.places, at, wanted ?? at);
}

/** Why a view of the picked function has nothing to show. */
function whyNoCode() {
  if (lastError()) return "The source has an error, so this stage did not run.";
  return picking.compiled ? `${picking.compiled.name} has no code of its own: nothing calls it, or every call was inlined.`
    : "Only the definition of a function that is used makes code.";
}

/** @type {Keys} */
const pickingKeys = {
  ArrowRight: () => pickNeighbour(1),
  ArrowLeft: () => pickNeighbour(-1),
  n: () => pickLine(lineBeside(lineAt(picking.pieces[0]?.first?.at), 1)),
  p: () => pickLine(lineBeside(lineAt(picking.pieces[0]?.first?.at), -1)),
  "+": () => pickMore(1),
  "=": () => pickMore(1),
  "-": () => pickMore(-1),
  "]": () => pickFunction(functionIndex() + 1),
  "[": () => pickFunction(Math.max(functionIndex() - 1, 0)),
};

byId("more").addEventListener("click", pickingKeys["+"]);
byId("less").addEventListener("click", pickingKeys["-"]);
byId("function").addEventListener("change", () => pickFunction(menu("function").selectedIndex));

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
  /** The external declaration that it is in.
   * @type {ParseNode | undefined} */
  external: undefined,
  /** The places of that declaration's tokens.
   * @type {Set<number>} */
  externalPlaces: new Set(),
  /** The function that it defines.
   * @type {Compiled | undefined} */
  compiled: undefined,
};

/** @param {{first?: Token, last?: Token}} piece */
function placesOf(piece) {
  return new Set(tokensOf(piece).map((token) => token.at));
}

/** A piece, then the constructs around it. The start of a list is no construct.
 * @param {Piece} piece */
function piecesAround(piece) {
  const pieces = [piece];
  for (let node = piece.first?.leaf; node?.below; node = node.parent) {
    const inner = pieces[pieces.length - 1];
    const isAround = (node.last?.index ?? -1) >= (inner.last?.index ?? 0);
    const isLarger = node.first?.at !== inner.first?.at || node.last?.at !== inner.last?.at;
    if (isAround && isLarger && !isList(node.symbol)) pieces.push(node);
  }
  return pieces;
}

/** @param {number} level */
function pickLevel(level) {
  picking.level = Math.max(0, Math.min(level, picking.pieces.length - 1));
  picking.places = placesOf(picking.pieces[picking.level] ?? {});
  showView();
}

/** @param {Piece} piece @param {number} level
 * @param {boolean} stays  in the same function, as when the piece was inlined into it */
function pick(piece, level, stays = false) {
  const index = piece.first?.index ?? 0;
  picking.pieces = piecesAround(piece);
  const external = externals.find((node) => (node.last?.index ?? -1) >= index);
  if (external !== picking.external && !stays) {
    picking.external = external;
    picking.externalPlaces = placesOf(external ?? {});
    picking.compiled = data.functions.find(({ at }) => picking.externalPlaces.has(at));
  }
  pickLevel(level);
}

/** A lone name or operator seldom makes code, so this picks the least construct that holds it.
 * @param {Token | undefined} token */
function pickToken(token, stays = false) {
  if (token) pick({ symbol: token.kind, first: token, last: token }, 1, stays);
}

/** @param {SourceLine | undefined} line */
function pickLine(line) {
  if (line?.first) pick({ symbol: `line ${line.number}`, first: line.first, last: line.last }, 0);
}

/** @param {Token} one @param {Token} other */
function pickBetween(one, other) {
  const [first, last] = one.index < other.index ? [one, other] : [other, one];
  pick({ symbol: "selection", first, last }, 0);
}

/** @param {number} direction */
function pickNeighbour(direction) {
  let index = (picking.pieces[0]?.first?.index ?? -1) + direction;
  while (tokens[index] && !tokens[index].leaf) index += direction;
  pickToken(tokens[index]);
}

/** Picks something that has code to show, if the function has any such.
 * @param {Compiled | undefined} compiled */
function pickInFunction(compiled) {
  const instructions = compiled?.versions[0].blocks.flatMap((block) => block.instructions) ?? [];
  const inSource = instructions.filter(({ at }) => at && tokenAt.has(at));
  const chosen = inSource.find(({ text }) => / [-+*/] /.test(text)) ?? inSource.at(-1) ?? compiled;
  pickToken(tokenAt.get(chosen?.at ?? 0));
}

/** @param {number} direction */
function pickNeighbourFunction(direction) {
  const from = picking.compiled ? data.functions.indexOf(picking.compiled) : -1;
  pickInFunction(data.functions[Math.max(from + direction, 0)]);
}

function showPicked() {
  const first = picking.pieces[0]?.first, piece = picking.pieces[picking.level];
  byId("picked").textContent = piece ? `picked: ${piece.symbol}; + for more, - for less` : "";
  control("function").value = picking.compiled ? String(data.functions.indexOf(picking.compiled)) : "";
  markSource("lit", picking.places);
  markSource("next", first ? [first.at] : []);
  revealSource(first?.at);
}

/** Why a view of the picked function has nothing to show. */
function noCodeRows() {
  if (data.messages.some(({ severity }) => severity === "error"))
    return proseRows("The source has an error, so this stage did not run.");
  return proseRows(picking.compiled ? `${picking.compiled.name} has no code of its own: nothing calls it, or every call was inlined.`
    : "Only the definition of a function that is used makes code.");
}

/** @type {Record<string, () => void>} */
const pickingKeys = {
  ArrowRight: () => pickNeighbour(1),
  ArrowLeft: () => pickNeighbour(-1),
  n: () => pickLine(lineBeside(picking.pieces[0]?.first, 1)),
  p: () => pickLine(lineBeside(picking.pieces[0]?.first, -1)),
  "+": () => pickLevel(picking.level + 1),
  "=": () => pickLevel(picking.level + 1),
  "-": () => pickLevel(picking.level - 1),
  "]": () => pickNeighbourFunction(1),
  "[": () => pickNeighbourFunction(-1),
};

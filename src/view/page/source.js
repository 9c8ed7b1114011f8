// The source pane: the text with an element for each token, and the messages under it.

/** The first token that was read at each place. Those of a macro all have its name's place.
 * @type {Map<number, Token>} */
const tokenAt = new Map();
for (const token of tokens) if (isInSource(token) && !tokenAt.get(token.at)?.leaf) tokenAt.set(token.at, token);

/** @typedef {{number: number, element: HTMLElement, first?: Token, last?: Token}} SourceLine */

/** @type {Map<number, {element: HTMLElement, line: SourceLine}>} */
const shownTokens = new Map();

/** @type {SourceLine[]} */
const sourceLines = [];

/** @param {Token} token @param {string} text */
function tokenElement(token, text) {
  const isLiteral = ["number", "string", "character"].includes(token.kind);
  const kind = text !== token.text ? "" : isLiteral ? "literal" : token.kind;
  return html("span", [text], { class: kind, "data-at": token.at });
}

/** Locations count bytes, and do not count a backslash-newline, so the text is cut up as bytes.
 * @param {SourceFile} file */
function addFile(file) {
  const bytes = new TextEncoder().encode(file.text), decoder = new TextDecoder();
  const textOf = (/** @type {number} */ from, /** @type {number} */ to) => decoder.decode(bytes.subarray(from, to));
  const splices = [...file.splices].reverse();
  for (let from = 0, number = 1; from < bytes.length; number++) {
    const newline = bytes.includes(10, from) ? bytes.indexOf(10, from) : bytes.length;
    const isSpliced = (splices.at(-1) ?? Infinity) <= newline;
    const end = isSpliced ? /** @type {number} */ (splices.pop()) : newline;
    const line = { number, element: row([span("number", String(number))]).element };
    addLine(/** @type {SourceLine} */ (line), file.start, from, end, textOf);
    line.element.append(isSpliced ? "\\" : "");
    from = isSpliced ? end : end + 1;
  }
}

/** @param {SourceLine} line @param {number} start @param {number} from @param {number} end
 * @param {(from: number, to: number) => string} textOf */
function addLine(line, start, from, end, textOf) {
  for (let offset = from; start && offset < end; offset++) {
    const token = tokenAt.get(start + offset);
    if (!token) continue;
    const rest = textOf(offset, Math.min(end, offset + 4 * token.text.length + 80));
    const word = /^[\p{L}\p{N}_$]+/u.exec(rest)?.[0] ?? "";
    const text = rest.startsWith(token.text) && token.text.length >= word.length ? token.text : word || rest[0];
    const element = tokenElement(token, text);
    line.element.append(textOf(from, offset), element);
    shownTokens.set(token.at, { element, line });
    from = offset + new TextEncoder().encode(text).length;
    offset = from - 1;
  }
  line.element.append(textOf(from, end));
  sourceLines.push(line);
  byId("source").append(line.element);
}

/** @param {number | undefined} at */
function lineAt(at) {
  return at === undefined ? undefined : shownTokens.get(at)?.line;
}

/** The nearest line with tokens, after or before the one that holds a token.
 * @param {Token | undefined} token @param {number} direction */
function lineBeside(token, direction) {
  const line = lineAt(token?.at), from = line ? sourceLines.indexOf(line) : sourceLines.length;
  for (let index = from + direction; sourceLines[index]; index += direction)
    if (sourceLines[index].first) return sourceLines[index];
  return undefined;
}

/** @type {Map<string, HTMLElement[]>} */
const marked = new Map();

/** Gives a class to the tokens at these places, and takes it from all others.
 * @param {string} kind @param {Iterable<number>} places */
function markSource(kind, places) {
  for (const element of marked.get(kind) ?? []) element.classList.remove(kind);
  const elements = [...places].flatMap((at) => shownTokens.get(at)?.element ?? []);
  for (const element of elements) element.classList.add(kind);
  marked.set(kind, elements);
}

/** @param {number | undefined} at */
function revealSource(at) {
  if (at !== undefined) reveal(byId("source"), shownTokens.get(at)?.element, true);
}

/** A message may point just past a token, as for a missing semicolon.
 * @param {Message} message */
function placeOfMessage({ at }) {
  for (let back = 0; at && back < 100; back++) if (shownTokens.has(at - back)) return at - back;
  return 0;
}

function showSource() {
  for (const file of [...data.files].sort((a, b) => Number(a.path === data.path) - Number(b.path === data.path))) {
    if (data.files.length > 1) byId("source").append(html("h3", [file.path]));
    addFile(file);
  }
  for (const token of tokens) {
    const line = token.leaf && lineAt(token.at);
    if (line) Object.assign(line, { first: line.first ?? token, last: token });
  }
  for (const message of data.messages) {
    const at = placeOfMessage(message), line = lineAt(at);
    const text = `${line ? `Line ${line.number}: ` : ""}${message.severity}: ${message.text}`;
    byId("messages").append(html("li", [text], { class: message.severity, "data-at": at }));
  }
  markSource("faulty", data.messages.filter(({ severity }) => severity !== "note").map(placeOfMessage));
}

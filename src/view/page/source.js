// The source pane: the text with an element for each token, and the messages under it.

/** A row of the pane: the bytes of a file from `from` up to `end`, or with no `number`, its name.
 * Locations count bytes, and do not count a backslash-newline, so the text is cut up as bytes.
 * @typedef {{index: number, file: SourceFile, number: number, from: number, end: number,
 *   isSpliced?: boolean, severity?: string}} SourceLine */

const source = {
  list: new LazyList(byId("source")),
  /** @type {SourceLine[]} */
  lines: [],
  /** The first token that was read at each place. Those of a macro all have its name's place.
   * @type {Map<number, Token>} */
  tokens: new Map(),
  /** The places of the tokens that messages are about.
   * @type {Set<number>} */
  faulty: new Set(),
};

const bytesOf = memoized((/** @type {SourceFile} */ file) => new TextEncoder().encode(file.text));
const decoder = new TextDecoder();

/** @param {SourceFile} file */
function addLines(file) {
  const bytes = bytesOf(file), splices = [...file.splices].reverse(), { lines } = source;
  if (data.files.length > 1) lines.push({ index: lines.length, file, number: 0, from: -1, end: -1 });
  for (let from = 0, number = 1; from < bytes.length; number++) {
    const found = bytes.indexOf(10, from), newline = found < 0 ? bytes.length : found;
    const isSpliced = (splices.at(-1) ?? Infinity) <= newline;
    const end = isSpliced ? /** @type {number} */ (splices.pop()) : newline;
    lines.push({ index: lines.length, file, number, from, end, isSpliced });
    from = isSpliced ? end : end + 1;
  }
}

/** @param {number | undefined} at */
function lineAt(at) {
  if (!at) return undefined;
  return source.lines.find(({ file: { start }, from, end, isSpliced }) =>
    start && from >= 0 && at >= start + from && at < start + end + (isSpliced ? 0 : 1));
}

/** The first and last tokens of a line that the parser shifted.
 * @param {SourceLine} line */
function tokensOfLine({ file: { start }, from, end }) {
  /** @type {Token[]} */
  const found = [];
  for (let at = start + from; start && at < start + end; at++) {
    const token = source.tokens.get(at);
    if (token?.leaf) found.push(token);
  }
  found.sort((a, b) => a.index - b.index);
  let last = found.at(-1);
  for (let next = last; next && (!isInSource(next) || (next.at >= start + from && next.at < start + end)); next = tokens[next.index + 1])
    if (next.leaf) last = next;
  return { first: found.at(0), last };
}

/** The nearest line with tokens, after or before one.
 * @param {SourceLine | undefined} line @param {number} direction */
function lineBeside(line, direction) {
  for (let index = (line?.index ?? source.lines.length) + direction; source.lines[index]; index += direction)
    if (tokensOfLine(source.lines[index]).first) return source.lines[index];
  return undefined;
}

/** @param {SourceLine} line @param {(at: number) => string} marksOf  more classes for a token */
function sourceRow(line, marksOf) {
  const { file, end } = line, bytes = bytesOf(file);
  if (!line.number) return row([file.path], 0, "file");
  const textOf = (/** @type {number} */ from, /** @type {number} */ to) => decoder.decode(bytes.subarray(from, to));
  /** @type {Child[]} */
  const parts = [html("span", [String(line.number)], { class: "number", "data-line": line.index })];
  let done = line.from;
  for (let offset = done; file.start && offset < end; offset = Math.max(offset + 1, done)) {
    const token = source.tokens.get(file.start + offset);
    if (!token) continue;
    // What stands there may be a macro's name, or the part of a token before a splice.
    const rest = textOf(offset, Math.min(end, offset + 4 * token.text.length + 80));
    const word = /^[\p{L}\p{N}_$]+/u.exec(rest)?.[0] ?? "";
    const text = rest.startsWith(token.text) && token.text.length >= word.length ? token.text : word || rest[0];
    const kind = text !== token.text ? "" : ["number", "string", "character"].includes(token.kind) ? "literal" : token.kind;
    const marks = `${kind} ${marksOf(token.at)} ${source.faulty.has(token.at) ? "faulty" : ""}`;
    parts.push(textOf(done, offset), html("span", [text], { class: marks, "data-at": token.at }));
    done = offset + new TextEncoder().encode(text).length;
  }
  return row([...parts, textOf(done, end), line.isSpliced ? "\\" : ""], 0, line.severity ? `has-${line.severity}` : "");
}

/** @param {Set<number>} lit @param {number | undefined} next  a token to outline
 * @param {number | undefined} wanted  a place to bring into view */
function showSource(lit, next, wanted) {
  const marksOf = (/** @type {number} */ at) => (lit.has(at) ? "lit " : "") + (at === next ? "next" : "");
  const { list, lines } = source, pane = list.pane;
  list.show(lines.length, (index) => sourceRow(lines[index], marksOf), lineAt(wanted)?.index);
  const right = pane.querySelector(".next")?.getBoundingClientRect().right ?? -Infinity;
  const excess = right - pane.getBoundingClientRect().left + pane.scrollLeft - pane.clientWidth;
  pane.scrollLeft = excess > 0 ? excess + pane.clientWidth / 4 : 0;
}

/** The token that a message points at, or just past, as for a missing semicolon.
 * @param {Message} message */
function tokenOfMessage({ at = 0 }) {
  const line = lineAt(at);
  for (let place = at; line && place >= line.file.start + line.from; place--)
    if (source.tokens.has(place)) return source.tokens.get(place);
  return undefined;
}

/** @param {Message} message */
function messageButton(message) {
  const { file, line, severity, text } = message;
  const place = !file ? "" : file === data.path ? `Line ${line}: ` : `${file}, line ${line}: `;
  return button([`${place}${severity}: ${text}`], () => goToMessage(message), { class: severity });
}

function readSource() {
  source.lines = [];
  source.tokens.clear();
  source.faulty.clear();
  for (const token of tokens) if (isInSource(token) && !source.tokens.get(token.at)?.leaf) source.tokens.set(token.at, token);
  for (const file of [...data.files].sort((a, b) => Number(a.path === data.path) - Number(b.path === data.path))) addLines(file);
  const mostLines = source.lines.reduce((most, { number }) => Math.max(most, number), 10);
  byId("source").style.setProperty("--digits", String(String(mostLines).length));
  for (const message of data.messages.filter(({ severity }) => severity !== "note")) {
    const line = lineAt(message.at);
    if (line && line.severity !== "error") line.severity = message.severity;
    source.faulty.add(tokenOfMessage(message)?.at ?? 0);
  }
  replace(byId("messages"), data.messages.map(messageButton));
}

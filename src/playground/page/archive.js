// Compressed text: the archive that pack.py puts at the end of the page, and the work in a link.

/** @param {string} text */
function fromBase64(text) {
  const letters = atob(text), bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** Compresses or decompresses. It fails if the bytes are damaged, or if they give more than `most`.
 * @param {BlobPart} bytes @param {"CompressionStream" | "DecompressionStream"} kind */
async function throughGzip(bytes, kind, most = Infinity) {
  /** @type {ReadableStreamDefaultReader<Uint8Array>} */
  const reader = new Blob([bytes]).stream().pipeThrough(new (Reflect.get(window, kind))("gzip")).getReader();
  const pieces = [];
  let length = 0;
  for (let piece; (piece = (await reader.read()).value); pieces.push(piece))
    if ((length += piece.length) > most) throw new RangeError("too long");
  const whole = new Uint8Array(length);
  pieces.reduce((start, piece) => (whole.set(piece, start), start + piece.length), 0);
  return whole;
}

/** The programs, headers, pages and examples, by name.
 * @type {Map<string, Uint8Array>} */
const archive = new Map();

async function unpackArchive() {
  const bytes = await throughGzip(fromBase64(byId("archive").textContent ?? ""), "DecompressionStream");
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, length] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start))))
    archive.set(name, bytes.subarray(start, (start += length)));
}

/** @param {string} name */
function archivedText(name) {
  return new TextDecoder().decode(archive.get(name));
}

/** @returns {{mode: string, title: string, text: string}[]}
 * @param {string} mode */
function examplesOf(mode) {
  return JSON.parse(archivedText("examples.json")).filter((/** @type {{mode: string}} */ example) => example.mode === mode);
}

// Links that carry the work: #mode=grammar&text=S+-%3E+a&place=..., or `gzip` for `text` if shorter.
//
// All of it follows the "#", so no server ever sees it.

/** @param {Workspace} space */
async function linkTo(space) {
  const { text, place } = space.work;
  const letters = Array.from(await throughGzip(text, "CompressionStream"), (byte) => String.fromCharCode(byte));
  const gzip = btoa(letters.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fields = new URLSearchParams({ mode: space.mode.name });
  if (space.mode.name === "c") for (const choice of C_CHOICES) fields.set(choice, session[choice]);
  if (place) fields.set("place", place);
  if (gzip.length < encodeURIComponent(text).length) fields.set("gzip", gzip);
  else fields.set("text", text);
  // Mail programs leave a link's last full stop or star out of it.
  return `${location.href.split("#")[0]}#${String(fields).replace(/[.*_-]$/, (mark) => `%${mark.charCodeAt(0).toString(16)}`)}`;
}

/** Null if the link has none. It fails if the link was cut short.
 * @param {URLSearchParams} fields */
async function textInLink(fields) {
  const gzip = fields.get("gzip");
  if (gzip === null) return fields.get("text");
  const bytes = fromBase64(gzip.replaceAll("-", "+").replaceAll("_", "/"));
  return new TextDecoder().decode(await throughGzip(bytes, "DecompressionStream", 4 * LONGEST_TEXT));
}

/** Opens what the address carries, if anything. The address is then cleared, or a reload would open
 * it again over the reader's later edits. */
async function followLink() {
  const fields = new URLSearchParams(readAddress()), name = fields.get("mode"), level = fields.get("level") ?? "";
  writeAddress("");
  if (name === null) return;
  const space = workspaces.get(name), text = await textInLink(fields).catch(() => undefined);
  if (!space || text === undefined) return showNotice("This link is damaged, perhaps cut short, so it was not opened.");
  if (LEVELS.includes(level)) session.level = level;
  const machine = fields.get("machine") ?? "";
  if (Object.keys(machines()).includes(machine)) session.machine = machine;
  if (text !== null) space.open({ text, place: fields.get("place") ?? "" });
  showWorkspace(space);
}

/** @param {Workspace} space */
async function showLink(space) {
  const field = html("input", [], { readonly: "", value: await linkTo(space), "aria-label": "Link" });
  const said = html("span", [], { role: "status", class: "faint" });
  const copy = () => {
    field.select();
    said.textContent = document.execCommand("copy") ? "Copied." : "";
  };
  const isLocal = location.protocol === "file:";
  showDialog("A link to this work", [
    html("p", ["It holds the text and your place in the view. Opening it does not lose what the reader had typed."]),
    html("p", [field, button(["Copy"], copy), said], { class: "row" }),
    ...(isLocal ? [html("p", ["This page is a file on your computer. Others can paste the link into the editor of their own copy."], { class: "faint" })] : []),
  ]);
  copy();
}

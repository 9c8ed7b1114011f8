// The Passes view: the picked function before and after each pass that changed it.

const passListings = { before: new Listing("before"), after: new Listing("after") };

/** Which version of each function is on show.
 * @type {Map<Compiled | undefined, number>} */
const chosenVersions = new Map();

function versionIndex() {
  return chosenVersions.get(picking.compiled) ?? Math.min(1, (picking.compiled?.versions.length ?? 1) - 1);
}

/** @param {number} index */
function chooseVersion(index) {
  if (picking.compiled?.versions[index]) chosenVersions.set(picking.compiled, index);
  showView();
}

/** Temporaries and labels are numbered afresh each time that a function is printed. So to compare
 * two versions, an instruction's text has them replaced by ids, which passes leave alone.
 * @param {Version} version @returns {(instruction: Instruction) => string} */
function stableText(version) {
  const ids = new Map(version.blocks.map(({ label, id }) => [`L${label}`, `block${id}`]));
  for (const { text, id } of version.blocks.flatMap((block) => block.instructions))
    if (/^t\d+ =/.test(text)) ids.set(text.split(" ")[0], `value${id}`);
  return ({ id, text }) => id + " " + text.replace(/\b[tL]\d+\b/g, (name) => ids.get(name) ?? name);
}

/** Says of each instruction of `version` whether `other` lacks it, or has it in another block.
 * @param {Version} version @param {Version} other @param {string} lacking
 * @returns {(instruction: Instruction, block: Block) => string} */
function comparison(version, other, lacking) {
  const text = stableText(version), otherText = stableText(other);
  const blockOf = new Map(other.blocks.flatMap(({ id, instructions }) =>
    instructions.map((instruction) => [otherText(instruction), id])));
  return (instruction, block) => {
    const id = blockOf.get(text(instruction));
    return id === undefined ? lacking : id === block.id ? "" : "moved";
  };
}

/** @param {Version} version */
function sizeOf({ blocks }) {
  const count = blocks.reduce((sum, block) => sum + block.instructions.length, 0);
  return `${counted(count, "instruction")} in ${counted(blocks.length, "block")}`;
}

function showPassBar() {
  const versions = picking.compiled?.versions ?? [], index = versionIndex(), version = versions[index];
  const bar = byId("versions"), hadFocus = bar.contains(document.activeElement);
  replace(bar, versions.map(({ pass }, i) => {
    const button = html("button", [pass], { "aria-current": String(i === index), title: summaryOf(pass) });
    button.addEventListener("click", () => chooseVersion(i));
    return button;
  }));
  if (hadFocus) /** @type {HTMLElement | undefined} */ (bar.children[index])?.focus();
  replace(byId("pass-summary"), !version ? [] : [html("strong", [version.pass]), `: ${summaryOf(version.pass)}.`,
    html("small", [(index ? `From ${sizeOf(versions[index - 1])} to ` : "") + sizeOf(version)])]);
}

function showPasses() {
  const versions = picking.compiled?.versions ?? [];
  const before = versions[versionIndex() - 1], after = versions[versionIndex()];
  showPassBar();
  passListings.before.show([after], () => {
    if (!after) return noCodeRows();
    return before ? irRows(before, comparison(before, after, "removed")) : treeRows("typed");
  });
  passListings.after.show([after], () => (after ? irRows(after, before && comparison(after, before, "added")) : []));
}

/** @type {Record<string, () => void>} */
const passKeys = {
  ...pickingKeys,
  ArrowRight: () => chooseVersion(versionIndex() + 1),
  ArrowLeft: () => chooseVersion(versionIndex() - 1),
};

// The Stages view: the picked declaration as tokens, a tree, IR, registers and assembly.

const stageListings = {
  tree: new Listing("tree"),
  ir: new Listing("ir"),
  places: new Listing("places"),
  assembly: new Listing("assembly"),
};

// ---- Tokens and trees ----

/** Those around the picked one. */
function showTokens() {
  const pane = byId("tokens"), picked = picking.pieces[0]?.first, middle = picked?.index ?? 0, reach = 40;
  const near = tokens.slice(Math.max(middle - reach, 0), middle + reach).filter(isInSource);
  const rows = near.map(({ text, kind, at }) => row([text, html("small", [kind])], at, isPicked(at) ? "lit" : ""));
  replace(pane, rows);
  const element = picked && rows[near.indexOf(picked)];
  if (element) pane.scrollLeft = element.offsetLeft - (pane.clientWidth - element.offsetWidth) / 2;
}

/** A line of an outline.
 * @template T
 * @typedef {{node: T, parent?: Branch<T>, isLast: boolean}} Branch */

/** Lists trees' nodes in preorder. It keeps its own stack, since a long list is a deep tree.
 * @template T
 * @param {T[]} roots @param {(node: T) => T[]} childrenOf */
function outline(roots, childrenOf) {
  /** @type {Branch<T>[]} */
  const lines = [], waiting = roots.map((node) => /** @type {Branch<T>} */ ({ node, isLast: true })).reverse();
  for (let parent; (parent = waiting.pop()); ) {
    const children = childrenOf(parent.node);
    lines.push(parent);
    for (let i = children.length - 1; i >= 0; i--) waiting.push({ node: children[i], parent, isLast: i === children.length - 1 });
  }
  return lines;
}

/** The lines that run down from a node's nearest ancestors.
 * @param {Branch<unknown>} branch */
function marginOf({ parent, isLast }) {
  let margin = parent ? (isLast ? "└" : "├") : "";
  for (; parent?.parent && margin.length < 24; parent = parent.parent) margin = (parent.isLast ? " " : "│") + margin;
  return span("faint", margin);
}

/** @param {Branch<Tree>} branch */
function treeRow(branch) {
  const { role, kind, text, type, implicit, bytes, stack_bytes, note, at } = branch.node;
  const notes = [implicit && "implicit", bytes !== undefined && counted(bytes, "byte"),
    stack_bytes !== undefined && counted(stack_bytes, "byte") + " of stack", note].filter(Boolean);
  return row([marginOf(branch), span("faint", role ? role + ": " : ""), span(implicit ? "implicit" : "nonterminal", kind),
    text ? " " + text : "", span("token", type ? " : " + type : ""), span("faint", notes.length ? ` (${notes.join(", ")})` : "")], at);
}

/** A folded chain is named by its two ends.
 * @param {Branch<ParseNode>} branch */
function parseTreeRow(branch) {
  const { node } = branch, { first } = node.first ? node : node.parent ?? node, chain = chainOf(node);
  const ending = chain.length > 1 ? [span("faint", chain.length > 2 ? " → … →" : " →"),
    ...symbolSpans([chain[chain.length - 1].symbol])] : [];
  const text = first?.leaf === node && node.symbol !== `"${first.text}"` ? " " + first.text : "";
  return row([marginOf(branch), span(symbolKind(node.symbol), node.symbol), ...ending, text], first?.at);
}

/** @param {Declaration | undefined} external @param {string} kind @returns {Lines} */
function treeLines(external, kind) {
  if (external && kind === "parse") {
    return linesOf(outline([external.node], (node) => chainOf(node).at(-1)?.children ?? []), parseTreeRow, ({ node }) => {
      const { first, last } = node.first ? node : node.parent ?? node;
      return isPicked(first?.at) && isPicked(last?.at);
    });
  }
  const whole = kind === "ast" ? data.ast : kind === "scopes" ? data.scopes : data.typed;
  const start = external && externals[externals.indexOf(external) - 1]?.step;
  const roots = (whole.children ?? []).filter(({ step = 0 }) => external && step > (start ?? 0) && step <= external.step);
  if (!roots.length) return "Nothing here reached this stage.";
  return linesOf(outline(roots, (node) => node.children ?? []), treeRow, ({ node }) => isPicked(node.at));
}

// ---- IR ----

/** A line of a function's IR. `block` counts from 0, and is -1 in the heading and the variables.
 * `id` is an instruction's, and 0 in any other line.
 * @typedef {{text: string, id: number, at: number, block: number, isLabel: boolean}} IrLine */

const linesOfVersion = memoized((/** @type {Version} */ { text, ids, places }) => {
  let block = -1;
  return text.split("\n").slice(0, -1).map((line, i) => {
    const isLabel = /^L\d+:/.test(line);
    block += Number(isLabel);
    return /** @type {IrLine} */ ({ text: line, id: ids[i], at: places[i], block, isLabel });
  });
});

/** @param {IrLine} line @param {string} sign  for the margin @param {string} kind */
function irRow({ text, at, id, isLabel }, sign = "", kind = "") {
  const [main, ...flags] = text.split(/(?= ![a-z])/);
  return row([sign, id || text.match(/^(var|slot) /) ? "  " : "", span(isLabel ? "label" : id ? "" : "faint", main),
    span("faint", flags.join(""))], at, kind);
}

/** @param {Compiled | undefined} compiled @param {string} kind @returns {Lines} */
function irLines(compiled, kind) {
  if (!compiled) return whyNoCode();
  const { versions } = compiled, hasNoVariables = (/** @type {Version} */ { text }) => !/\nvar \w/.test(text);
  const version = kind === "ssa" ? versions.find(hasNoVariables) : versions.at(kind === "last" ? -1 : 0);
  if (!version) return lastError() ? whyNoCode() : "This function was not put into SSA form. That takes -O1 or more, and a use of it.";
  return linesOf(linesOfVersion(version), (line) => irRow(line), ({ at }) => isPicked(at));
}

// ---- Machine code ----

/** For each virtual register, the places of the instructions that name it. */
const placesByRegister = memoized((/** @type {Code} */ code) => {
  /** @type {Map<number, number[]>} */
  const places = new Map(code.intervals.map(({ register }) => [register, []]));
  for (const { text, at } of code.instructions)
    for (const [, register] of text.matchAll(/%v(\d+)/g)) if (at) places.get(Number(register))?.push(at);
  return places;
});

/** @param {Code} code @param {Interval} interval */
function placesOfInterval(code, { register }) {
  return placesByRegister(code).get(register) ?? [];
}

/** @param {Code} code @returns {Lines} */
function placeLines(code) {
  if (!code.intervals.length) return "No value needed a register.";
  return linesOf(code.intervals, (interval) => {
    const { register, variable, place, spilled, ranges } = interval;
    const live = ranges.slice(0, 8).map(([from, to]) => `[${from},${to})`).join(" ") + (ranges.length > 8 ? " …" : "");
    return row([`%v${register} `.padEnd(6), span(spilled ? "error" : "label", place.padEnd(8)), html("b", [variable ? variable + " " : ""]),
      span("faint", "live " + live)], placesOfInterval(code, interval)[0]);
  }, (interval) => placesOfInterval(code, interval).some(isPicked));
}

/** Pads the mnemonic, which a tab divides from the operands.
 * @param {string} text */
function alignedInstruction(text) {
  const [mnemonic, ...operands] = text.trim().split("\t");
  return `${mnemonic.padEnd(6)} ${operands.join(" ")}`;
}

/** Without the labels that nothing jumps to.
 * @param {Code} code */
function assemblyLines({ assembly, jumpsIndirectly }) {
  const all = assembly.text.split("\n").slice(0, -1).map((text, i) => ({ text, at: assembly.places[i], isLabel: text.endsWith(":") }));
  const operands = new Set(jumpsIndirectly ? [] : assembly.text.split(/\s/));
  const shown = all.filter(({ text, isLabel }) => !isLabel || jumpsIndirectly || operands.has(text.slice(0, -1)));
  return linesOf(shown, ({ text, at, isLabel }) => row([isLabel ? span("label", text) : "  " + alignedInstruction(text)], at),
    ({ at }) => isPicked(at));
}

/** A function itself or, if it has no code, one that it was inlined into. */
const holderOfCode = memoized((/** @type {Compiled} */ compiled) => {
  if (compiled.code) return compiled;
  const places = placesOf(externalOfFunction(compiled)?.node ?? {});
  return data.functions.find(({ code }) => code?.assembly.places.some((at) => places.has(at)));
});

function showStages() {
  const { external, compiled } = picking, holder = compiled && holderOfCode(compiled), code = holder?.code;
  const treeKind = menu("tree-kind").value, irKind = menu("ir-kind").value;
  byId("assembly-note").textContent = (holder && holder !== compiled ? `inlined into ${holder.name}, ` : "") + `for ${data.machine}`;
  showTokens();
  stageListings.tree.show([external, treeKind], () => treeLines(external, treeKind));
  stageListings.ir.show([compiled, irKind], () => irLines(compiled, irKind));
  stageListings.places.show([compiled], () => (code ? placeLines(code) : whyNoCode()));
  stageListings.assembly.show([compiled], () => (code ? assemblyLines(code) : whyNoCode()));
}

for (const id of ["tree-kind", "ir-kind"]) byId(id).addEventListener("change", () => placeChanged());

// The Stages view: the picked declaration as tokens, a tree, IR, registers and assembly.

const stageListings = {
  tokens: new Listing("tokens", true),
  tree: new Listing("tree"),
  ir: new Listing("ir"),
  places: new Listing("places"),
  assembly: new Listing("assembly"),
};

/** Lays trees out as an outline. It keeps its own stack, since a long list is a deep tree.
 * @template T
 * @param {T[]} roots @param {(node: T) => T[]} childrenOf @param {(node: T, margin: Child) => Row} rowOf */
function outline(roots, childrenOf, rowOf) {
  const rows = [];
  const waiting = roots.map((node) => ({ node, margin: "", branch: "" })).reverse();
  for (let item; (item = waiting.pop()); ) {
    rows.push(rowOf(item.node, span("faint", item.margin + item.branch)));
    const margin = (item.margin + (item.branch === "├" ? "│" : item.branch && " ")).slice(0, 60);
    [...childrenOf(item.node)].reverse().forEach((node, i) => waiting.push({ node, margin, branch: i ? "├" : "└" }));
  }
  return rows;
}

/** @param {Tree} node @param {Child} margin */
function treeRow(node, margin) {
  const notes = [node.implicit && "implicit", node.bytes !== undefined && counted(node.bytes, "byte"),
    node.stack_bytes !== undefined && counted(node.stack_bytes, "byte") + " of stack", node.note].filter(Boolean);
  return row([margin, span("faint", node.role ? node.role + ": " : ""),
    span(node.implicit ? "implicit" : "nonterminal", node.kind), node.text ? " " + node.text : "",
    span("token", node.type ? " : " + node.type : ""), span("faint", notes.length ? ` (${notes.join(", ")})` : "")], node.at);
}

/** A folded chain is named by its two ends.
 * @param {ParseNode} node @param {Child} margin @returns {Row} */
function parseTreeRow(node, margin) {
  const chain = chainOf(node), { first, last } = node.first ? node : node.parent ?? node;
  const ending = chain.length > 1 ? [span("faint", chain.length > 2 ? " → … →" : " →"),
    ...symbolSpans([chain[chain.length - 1].symbol])] : [];
  const text = first?.leaf === node && node.symbol !== `"${first.text}"` ? " " + first.text : "";
  const { element } = row([margin, span(symbolKind(node.symbol), node.symbol), ...ending, text], first?.at);
  return { element, isLit: (picked) => Boolean(first && last && picked.has(first.at) && picked.has(last.at)) };
}

/** @param {string} kind */
function treeRows(kind) {
  if (kind === "parse")
    return outline(picking.external ? [picking.external] : [], (node) => chainOf(node).at(-1)?.children ?? [], parseTreeRow);
  const whole = kind === "ast" ? data.ast : kind === "scopes" ? data.scopes : data.typed;
  const roots = (whole.children ?? []).filter(({ at }) => picking.externalPlaces.has(at ?? 0));
  if (!roots.length) return proseRows("Nothing here reached this stage.");
  return outline(roots, (node) => node.children ?? [], treeRow);
}

/** @param {Version} version @param {(instruction: Instruction, block: Block) => string} changeOf */
function irRows(version, changeOf = () => "") {
  const signs = /** @type {Record<string, string>} */ ({ added: "+ ", removed: "- ", moved: "↕ " });
  return [
    row([span("faint", version.heading)]),
    ...version.locals.map((text) => row([span("faint", "  " + text)])),
    ...version.blocks.flatMap((block) => [
      row([span("label", `L${block.label}:`)]),
      ...block.instructions.map((instruction) => {
        const change = changeOf(instruction, block), [text, ...flags] = instruction.text.split(/(?= ![a-z])/);
        return row([(signs[change] ?? "  ") + text, span("faint", flags.join(""))], instruction.at, change);
      }),
    ]),
  ];
}

/** @param {Compiled | undefined} compiled @param {string} kind */
function versionRows(compiled, kind) {
  if (!compiled) return noCodeRows();
  const version = kind === "last" ? compiled.versions.at(-1) : compiled.versions.find(({ pass }) => pass === kind);
  return version ? irRows(version) : proseRows("This function was not put into SSA form. That takes -O1 or more.");
}

/** For each virtual register, the places of the instructions that name it.
 * @param {Code} code */
function placesByRegister(code) {
  /** @type {Map<number, number[]>} */
  const places = new Map(code.intervals.map(({ register }) => [register, []]));
  for (const { text, at } of code.instructions)
    for (const [, register] of text.matchAll(/%v(\d+)/g)) if (at) places.get(Number(register))?.push(at);
  return places;
}

/** @param {Code} code @returns {Row[]} */
function placeRows(code) {
  const places = placesByRegister(code);
  if (!code.intervals.length) return proseRows("No value needed a register.");
  return code.intervals.map(({ register, variable, place, spilled, ranges }) => {
    const used = places.get(register) ?? [], live = ranges.map(([from, to]) => `[${from},${to})`).join(" ");
    const { element } = row([`%v${register}`.padEnd(6), span(spilled ? "error" : "label", place.padEnd(8)),
      variable ? variable + " " : "", span("faint", "live " + live)], used[0]);
    return { element, isLit: (picked) => used.some((at) => picked.has(at)) };
  });
}

/** Pads the mnemonic, which a tab divides from the operands.
 * @param {string} text */
function alignedInstruction(text) {
  const [mnemonic, ...operands] = text.trim().split("\t");
  return `${mnemonic.padEnd(7)} ${operands.join(" ")}`;
}

/** @param {Code} code */
function assemblyRows(code) {
  const operands = new Set(code.assembly.flatMap(({ text }) => (text.endsWith(":") ? [] : text.split(/\s/))));
  return code.assembly.flatMap(({ text, at }) => {
    if (!text.endsWith(":")) return [row(["  " + alignedInstruction(text)], at)];
    return code.jumpsIndirectly || operands.has(text.slice(0, -1)) ? [row([span("label", text)])] : [];
  });
}

/** The picked function or, if it has no code, one that it was inlined into. */
function functionWithCode() {
  if (!picking.compiled || picking.compiled.code) return picking.compiled;
  return data.functions.find(({ code }) => code?.assembly.some(({ at }) => picking.externalPlaces.has(at ?? 0)));
}

function showStages() {
  const { external, compiled } = picking, owner = functionWithCode(), code = owner?.code;
  const treeKind = control("tree-kind").value, irKind = control("ir-kind").value;
  stageListings.tokens.show([external], () =>
    tokensOf(external ?? {}).map(({ text, kind, at }) => row([text, html("small", [kind])], at)));
  stageListings.tree.show([external, treeKind], () => treeRows(treeKind));
  stageListings.ir.show([compiled, irKind], () => versionRows(compiled, irKind));
  stageListings.places.show([compiled, code], () => (code ? placeRows(code) : noCodeRows()));
  stageListings.assembly.show([compiled, code], () => (code ? assemblyRows(code) : noCodeRows()));
  byId("assembly-note").textContent = owner && owner !== compiled ? `inlined into ${owner.name}` : "";
}

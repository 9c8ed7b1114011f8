// The Passes view: the picked function before and after each pass that changed it.

const changeListing = new Listing("changes");

/** The pass on show, by name and by how many of that name come before it, such as "simplify.1". So it
 * is the same pass in another function, or after an edit. */
let chosenPass = "";

/** @param {Version[]} versions */
function passNames(versions) {
  return versions.map(({ pass }, i) => {
    const earlier = versions.slice(0, i).filter((version) => version.pass === pass).length;
    return earlier ? `${pass}.${earlier}` : pass;
  });
}

function versionIndex() {
  const versions = picking.compiled?.versions ?? [], index = passNames(versions).indexOf(chosenPass);
  return index >= 0 ? index : Math.min(1, versions.length - 1);
}

/** @param {number} index */
function chooseVersion(index) {
  chosenPass = passNames(picking.compiled?.versions ?? [])[index] ?? chosenPass;
  placeChanged();
}

/** Of the picked function. Its first version is compared with nothing.
 * @type {(version: Version) => Pair[]} */
const pairsOf = memoized((version) => {
  const versions = picking.compiled?.versions ?? [], before = versions[versions.indexOf(version) - 1];
  return before ? compareVersions(before, version) : linesOfVersion(version).map((line) => ({ after: { line, change: "" } }));
});

/** The pass's one line in `lrcc --list-passes`.
 * @param {string} pass */
function summaryOf(pass) {
  const line = data.passes.split("\n").find((text) => text.startsWith(pass + " "));
  return line?.replace(/^\S+\s+-O\d\s+/, "") ?? "Turn the typed tree into three-address code";
}

/** @param {Version} version @returns {Child[]} */
function describeChanges(version) {
  const changes = pairsOf(version).flatMap(({ before, after }) => [before?.change === "removed" ? "removed" : "", after?.change]);
  const size = `${counted(version.ids.filter(Boolean).length, "instruction")} in ${counted(version.blockIds.length, "block")}`;
  return [size, ...["added", "removed", "changed", "moved"].flatMap((kind) => {
    const count = changes.filter((change) => change === kind).length;
    return count ? [" ", span(kind, `${CHANGE_SIGNS[kind]} ${count} ${kind}`)] : [];
  })];
}

/** Gives the version that is chosen. */
function showPassBar() {
  const versions = picking.compiled?.versions ?? [], index = versionIndex(), version = versions.at(index);
  const bar = byId("versions"), hadFocus = bar.contains(document.activeElement), scrolled = bar.scrollLeft;
  const buttons = versions.map(({ pass }, i) =>
    button([pass], () => chooseVersion(i), { "aria-current": String(i === index), title: summaryOf(pass) }));
  replace(bar, buttons);
  bar.scrollLeft = scrolled;
  reveal(bar, buttons[index]);
  if (hadFocus) buttons[index]?.focus();
  replace(byId("pass-summary"), !version ? [] :
    [html("strong", [version.pass]), `: ${summaryOf(version.pass)}.`, html("small", describeChanges(version))]);
  return version;
}

/** @param {Side & {isOld?: boolean} | undefined} side */
function sideRow(side) {
  if (!side) return row([]);
  const { line, change, isOld } = side, kind = `${change} ${isOld ? "old" : ""} ${isPicked(line.at) ? "lit" : ""}`;
  return fill(irRow(line, CHANGE_SIGNS[change] + " ", kind), { title: line.text }, []);
}

/** Side by side in one list, so that they scroll together; or where that is too narrow, in turn.
 * @param {Version} version @param {boolean} hasTwoSides @returns {Lines} */
function changeLines(version, hasTwoSides) {
  const rows = pairsOf(version).flatMap(({ before, after }) =>
    hasTwoSides ? [[before, after]] : [...(before?.change ? [[{ ...before, isOld: true }]] : []), ...(after ? [[after]] : [])]);
  const start = rows.findIndex((sides) => sides.some((side) => side?.change));
  return {
    ...linesOf(rows, (sides) => html("div", sides.map(sideRow), { class: hasTwoSides ? "pair" : "" }),
      (sides) => sides.some((side) => isPicked(side?.line.at))),
    start: start < 0 ? undefined : start,
  };
}

function showPasses() {
  const version = showPassBar(), isFirst = versionIndex() <= 0, hasTwoSides = !isFirst && !phoneLayout.matches;
  const note = html("small", ["temporaries and labels are numbered afresh"]);
  replace(byId("sides"), hasTwoSides ? [html("h2", ["Before"]), html("h2", ["After", note])]
    : [html("h2", [isFirst ? "As lowered" : "Before and after"])]);
  changeListing.show([version, hasTwoSides], () => (version ? changeLines(version, hasTwoSides) : whyNoCode()));
}

/** @type {Keys} */
const passKeys = {
  ...pickingKeys,
  ArrowRight: () => chooseVersion(versionIndex() + 1),
  ArrowLeft: () => chooseVersion(versionIndex() - 1),
};

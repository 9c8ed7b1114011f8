// The reader's place, as the address has it: #view=passes&function=main&pick=12&pass=inline.
//
// `step` counts from 1. `pick` and `to` count tokens from the start of `function`, so an edit to
// another function leaves them right. A field with its usual value is left out.

let currentView = "parse";

/** The pane of each view that a phone shows.
 * @type {Record<string, string>} */
let chosenPanes = {};

/** Which of "step" and "pick" the reader moved last. The other follows when its view comes up. */
let lastMoved = "";

/** Whether the reader has picked anything. Until then, each new program gets a pick of its own. */
let hasPicked = false;

/** @type {Record<string, string>} */
const USUAL_PANES = { parse: "forest", stages: "ir" };

/** The place that the page last read or wrote. */
let knownAddress = "";

/** Where `pick` was last counted from, for while an error hides the function. */
let pickBase = 0;

function usualStep() {
  return errorSteps[0] ?? 0;
}

function writePlace() {
  const { compiled, external, pieces: [piece], level } = picking, { first, last } = piece ?? {};
  pickBase = compiled ? external?.node.first?.index ?? 0 : 0;
  const pick = !hasPicked || !first || !last ? {} : {
    function: compiled?.name, pick: String(first.index - pickBase), to: last !== first && String(last.index - pickBase),
    level: level !== Number(last === first) && String(level),
  };
  const fields = {
    view: currentView !== "parse" && currentView,
    step: stepper.index !== usualStep() && String(stepper.index + 1),
    fold: !foldsChains && "no",
    quiz: quiz.isOn && "yes",
    ...pick,
    pass: chosenPass,
    tree: menu("tree-kind").value !== "typed" && menu("tree-kind").value,
    ir: menu("ir-kind").value !== "lower" && menu("ir-kind").value,
    pane: chosenPanes[currentView] !== USUAL_PANES[currentView] && chosenPanes[currentView],
  };
  const isNewView = (new URLSearchParams(knownAddress).get("view") ?? "parse") !== currentView;
  knownAddress = String(new URLSearchParams(Object.entries(fields).flatMap(([key, value]) => (value ? [[key, value]] : []))));
  writeAddress(knownAddress, isNewView);
}

/** @param {URLSearchParams} fields @param {string} key */
function integerField(fields, key) {
  const number = parseInt(fields.get(key) ?? "");
  return Number.isNaN(number) ? undefined : number;
}

/** @param {URLSearchParams} fields */
function readPick(fields) {
  const named = data.functions.find(({ name }) => name === fields.get("function"));
  if (named || !fields.has("function")) pickBase = (named && externalOfFunction(named)?.node.first?.index) ?? 0;
  const [first, last] = ["pick", "to"].map((key) => {
    const index = pickBase + (integerField(fields, key) ?? NaN);
    return tokens.find((token) => token.index >= index && isInSource(token));
  });
  const usual = named ?? data.functions.find(({ code }) => code) ?? data.functions.at(0);
  hasPicked = Boolean(first || named);
  picking.external = picking.compiled = undefined;
  if (first) setPick(first, last && last.index > first.index ? last : first, named);
  else if (usual) setPickInFunction(usual);
  else setPick(tokens.find((token) => token.leaf));
  setLevel(integerField(fields, "level") ?? picking.level);
}

/** @param {string} id @param {string | null} value @param {string} usual */
function setMenu(id, value, usual) {
  menu(id).value = value ?? usual;
  if (menu(id).selectedIndex < 0) menu(id).value = usual;
}

function readPlace() {
  knownAddress = readAddress();
  const fields = new URLSearchParams(knownAddress), view = fields.get("view") ?? "", step = integerField(fields, "step");
  currentView = Object.keys(views).includes(view) ? view : "parse";
  stepper.pause();
  stepper.reset(stackTops.length, step === undefined ? usualStep() : step - 1);
  foldsChains = fields.get("fold") !== "no";
  quiz.isOn = fields.has("quiz");
  readPick(fields);
  chosenPass = fields.get("pass") ?? "";
  setMenu("tree-kind", fields.get("tree"), "typed");
  setMenu("ir-kind", fields.get("ir"), "lower");
  const pane = fields.get("pane"), panes = [...document.querySelectorAll(`#${currentView} [data-show]`)];
  chosenPanes = { ...USUAL_PANES };
  if (pane && panes.some((each) => each.getAttribute("data-show") === pane)) chosenPanes[currentView] = pane;
  lastMoved = currentView === "parse" ? (stepper.index ? "step" : "") : hasPicked && step === undefined ? "pick" : "";
}

/** After an edit, the step that has as many after it, if the tokens from its look-ahead on are the same
 * but those before are not. So typing above the reader's place does not move it.
 * @param {Token[]} oldTokens @param {Step} old @param {number} oldCount */
function stepAfterEdit(oldTokens, old, oldCount) {
  const from = old.next?.index ?? oldTokens.length - 1, growth = tokens.length - oldTokens.length;
  const isSameBefore = oldTokens.slice(0, from + 1).every(({ symbol }, i) => symbol === tokens[i]?.symbol);
  const isSameAfter = oldTokens.slice(from).every(({ text }, i) => text === tokens[from + i + growth]?.text);
  return !isSameBefore && isSameAfter ? old.index + stackTops.length - oldCount : old.index;
}

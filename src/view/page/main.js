// Switches between the views, and sends them the keys and the clicks.

/** @type {Record<string, {show: () => void, keys: Record<string, () => void>}>} */
const views = {
  parse: { show: showParse, keys: parseKeys },
  stages: { show: showStages, keys: pickingKeys },
  passes: { show: showPasses, keys: passKeys },
  flow: { show: showFlow, keys: passKeys },
  registers: { show: showRegisters, keys: pickingKeys },
};

let currentView = "parse";

function showView() {
  if (currentView !== "parse") showPicked();
  views[currentView].show();
}

/** @param {string} name */
function chooseView(name) {
  currentView = name;
  pause();
  for (const element of document.querySelectorAll("[data-tabs]"))
    element.toggleAttribute("hidden", !element.getAttribute("data-tabs")?.split(" ").includes(name));
  for (const tab of byId("tabs").children) tab.setAttribute("aria-current", String(tab.getAttribute("data-tab") === name));
  showView();
}

function showKeys() {
  /** @type {HTMLDialogElement} */ (byId("keys")).showModal();
}

/** @type {Record<string, () => void>} */
const commonKeys = {
  ...Object.fromEntries(Object.keys(views).map((name, index) => [index + 1, () => chooseView(name)])),
  t: switchTheme,
  "?": showKeys,
};

/** The control that has the focus keeps the keys that work it.
 * @param {KeyboardEvent} event */
function takeKey(event) {
  const target = /** @type {Element} */ (event.target);
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = views[currentView].keys[key] ?? commonKeys[key];
  const isTaken = key === " " && target.matches("button, summary, select, [type=checkbox]");
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey || byId("keys").hasAttribute("open")) return;
  event.preventDefault();
  action();
}

/** The token that a row, a message or a piece of source belongs to.
 * @param {Event} event */
function tokenUnder(event) {
  return tokenAt.get(Number(/** @type {Element} */ (event.target).closest("[data-at]")?.getAttribute("data-at")));
}

/** @type {Token | undefined} */
let pressedToken;

/** A press on one token and a release on another pick all between them.
 * @param {MouseEvent} event */
function takeClick(event) {
  const target = /** @type {Element} */ (event.target), token = tokenUnder(event);
  const line = target.matches("#source .number") ? sourceLines.find(({ element }) => element.contains(target)) : undefined;
  if (currentView === "parse") goToToken(token ?? line?.first);
  else if (line) pickLine(line);
  else if (token && pressedToken && token !== pressedToken) pickBetween(pressedToken, token);
  else pickToken(token, Boolean(target.closest("main")));
}

/** An address may end in #view=flow or #step=57, to open the page there. */
function start() {
  const address = new URLSearchParams(location.hash.slice(1)), view = address.get("view") ?? "";
  document.title = `${data.path} in lrcc`;
  byId("title").textContent = data.path.replace(/.*\//, "");
  replace(byId("function"), data.functions.map(({ name }, value) => html("option", [name], { value })));
  showSource();
  startParse();

  for (const tab of byId("tabs").children) tab.addEventListener("click", () => chooseView(tab.getAttribute("data-tab") ?? ""));
  byId("function").addEventListener("change", () => pickInFunction(data.functions[Number(control("function").value)]));
  byId("tree-kind").addEventListener("change", showView);
  byId("ir-kind").addEventListener("change", showView);
  byId("theme").addEventListener("click", switchTheme);
  byId("show-keys").addEventListener("click", showKeys);
  document.addEventListener("keydown", takeKey);
  document.addEventListener("mousedown", (event) => (pressedToken = tokenUnder(event)));
  document.addEventListener("mouseup", takeClick);
  addEventListener("resize", showView);

  pickInFunction(data.functions.find(({ code }) => code) ?? data.functions[0]);
  if (!picking.pieces.length) pickNeighbour(1);
  if (Number(address.get("step"))) goToStep(Math.floor(Number(address.get("step"))) - 1);
  chooseView(Object.keys(views).includes(view) ? view : "parse");
}
start();

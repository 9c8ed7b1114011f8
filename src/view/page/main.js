// Takes a program's data, switches between the views, and sends them the keys and the clicks.

/** `show` may be given a place in the source to bring into view.
 * @type {Record<string, {show: (wanted?: number) => void, keys: () => Keys}>} */
const views = {
  parse: { show: showParse, keys: parseKeys },
  stages: { show: showStages, keys: () => pickingKeys },
  passes: { show: showPasses, keys: () => passKeys },
  flow: { show: showFlow, keys: () => passKeys },
  registers: { show: showRegisters, keys: () => pickingKeys },
};

/** Draws the present view, and only that.
 * @param {number | undefined} wanted */
function showView(wanted = undefined) {
  /** @param {string} attribute @param {(element: Element, value: string) => void} update */
  const each = (attribute, update) =>
    document.querySelectorAll(`[${attribute}]`).forEach((element) => update(element, element.getAttribute(attribute) ?? ""));
  if (!data) return;
  each("data-tabs", (element, names) => element.toggleAttribute("hidden", !names.split(" ").includes(currentView)));
  each("data-tab", (tab, name) => tab.setAttribute("aria-current", String(name === currentView)));
  each("data-pane", (pane, name) => pane.classList.toggle("chosen", name === chosenPanes[currentView]));
  each("data-show", (tab, name) => tab.setAttribute("aria-current", String(name === chosenPanes[currentView])));
  if (currentView !== "parse") showPicked(wanted);
  views[currentView].show(wanted);
}

/** The views call this when the reader has done something.
 * @param {string} moved  "step" or "pick", if it was one of those @param {number | undefined} wanted */
function placeChanged(moved = "", wanted = undefined) {
  if (!data) return;
  lastMoved = moved || lastMoved;
  hasPicked ||= moved === "pick";
  showView(wanted);
  writePlace();
}

/** @param {string} name */
function chooseView(name) {
  const token = picking.pieces[0]?.first;
  if (lastMoved === "step" && name !== "parse") {
    setPickAtStep(stepAt(stepper.index));
    [hasPicked, lastMoved] = [true, ""];
  } else if (lastMoved === "pick" && name === "parse" && token) {
    stepper.reset(stepper.count, stepOfToken(token));
    lastMoved = "";
  }
  currentView = name;
  stepper.pause();
  placeChanged();
}

/** @param {Message} message */
function goToMessage(message) {
  const line = lineAt(message.at), after = line && lineBeside(line, 1);
  const token = tokenOfMessage(message) ?? (after && tokensOfLine(after).first);
  if (currentView === "parse") stepper.reset(stepper.count, message.step ?? (token ? stepOfToken(token) : stepper.count));
  else if (token) setPick(token);
  placeChanged(currentView === "parse" ? "step" : "pick", message.at);
}

/** The token that a row or a piece of source belongs to.
 * @param {Event} event */
function tokenUnder(event) {
  const element = /** @type {Element} */ (event.target).closest("[data-at]");
  return element ? tokenAt(Number(element.getAttribute("data-at"))) : undefined;
}

/** @type {Token | undefined} */
let pressedToken;

/** A press on one token and a release on another pick all between them.
 * @param {MouseEvent} event */
function takeClick(event) {
  const target = /** @type {Element} */ (event.target), token = tokenUnder(event);
  const line = source.lines[Number(target.getAttribute("data-line") ?? NaN)];
  if (event.button || (!line && !pressedToken)) return;
  if (line) (currentView === "parse" ? goToLine : pickLine)(line);
  else if (!token || !pressedToken) return;
  else if (currentView === "parse") stepper.go(stepOfToken(token));
  else if (target.closest("main")) pick(token, token, target.closest("#tokens") ? undefined : picking.compiled);
  else if (token.index < pressedToken.index) pick(token, pressedToken);
  else pick(pressedToken, token);
}

function showKeys() {
  showKeyList({
    Anywhere: [["1 2 3 4 5", "Choose a view"], ["T", "Light or dark"], ["?", "This list"]],
    Parse: [...STEPPER_KEYS, ["P N", "Previous line, next line; or click a token"], ["E", "Next syntax error"],
      ["F", "Fold chains of rules like A → B"], ["Q S R", "Quiz; then answer shift or reduce"]],
    "Other views": [["← →", "Pick another token; in Passes and Flow graph, another pass"],
      ["P N", "Pick the previous line, the next line; or click or drag"], ["+ -", "Pick more, pick less"],
      ["[ ]", "Previous function, next function"]],
  });
}

/** Shows a program, at the place that the address names. A host calls this again after each edit.
 * @param {Program} program */
function showData(program) {
  const old = data && readAddress() === knownAddress && stepper.index !== usualStep()
    ? { tokens, step: stepAt(stepper.index), count: stepper.count } : undefined;
  if (program.steps.length !== data?.steps.length || program.steps.some((number, i) => number !== data.steps[i])) quiz.clear();
  data = program;
  replaySteps();
  readSource();
  document.title = `${data.path} in lrcc`;
  byId("title").textContent = data.path.replace(/.*\//, "");
  replace(byId("function"), data.functions.map(({ name }) => html("option", [name])));
  readPlace();
  const step = old ? stepAfterEdit(old.tokens, old.step, old.count) : stepper.index;
  if (old && step !== old.step.index) {
    stepper.reset(stepper.count, step);
    writePlace();
  }
  showView();
}

/** @type {Keys} */
const commonKeys = {
  ...Object.fromEntries(Object.keys(views).map((name, index) => [index + 1, () => chooseView(name)])),
  t: switchTheme,
  "?": showKeys,
};

function start() {
  byId("title").hidden = Boolean(pageHost);
  byId("show-keys").after(themeButton());
  byId("show-keys").addEventListener("click", showKeys);
  for (const tab of byId("tabs").children) tab.addEventListener("click", () => chooseView(tab.getAttribute("data-tab") ?? ""));
  for (const tab of document.querySelectorAll("[data-show]")) {
    tab.addEventListener("click", () => {
      chosenPanes[currentView] = tab.getAttribute("data-show") ?? "";
      placeChanged();
    });
  }
  document.body.addEventListener("mousedown", (event) => (pressedToken = tokenUnder(event)));
  document.body.addEventListener("mouseup", takeClick);
  addEventListener("resize", () => showView());
  listenToKeys(() => (data ? { ...commonKeys, ...views[currentView].keys() } : {}));
  startPage(showData, () => {
    if (!data) return;
    readPlace();
    showView();
  });
}
start();

// The page's frame: the tabs, the choice of method, and drawing the view that the address names.

/** @type {Record<string, View>} */
const views = {
  overview: overviewView(), rules: rulesView(), sets: setsView(), automaton: automatonView(), states: statesView(),
  table: tableView(), conflicts: conflictsView(), parse: new ParseView(), transform: transformView(),
};

const frame = {
  heading: html("h1"),
  tabs: Object.entries(views).map(([name, { title }]) => html("a", [title], { "data-view": name })),
  method: html("select", [], { id: "method", "aria-label": "Method", title: "Method (M)" }),
  notice: html("p", [], { id: "notice", role: "alert", hidden: "" }),
  /** The newest data, which may be waiting for parts.
   * @type {Data | undefined} */
  latest: undefined,
  /** The one on show.
   * @type {View | undefined} */
  view: undefined,
  /** Where each view was left, for its tab to return to.
   * @type {Map<string, Place>} */
  places: new Map(),
  /** Counts the calls of render, so that one that has been overtaken gives up. */
  turn: 0,
  fetching: Promise.resolve(),
};

/** One rule's detail belongs to the Rules view. */
const viewName = () => (place.view === "rule" ? "rules" : place.view);

/** States and steps of one method mean nothing in another.
 * @param {Place} from @param {string} method @returns {Place} */
function withMethod(from, method) {
  if ((from.method || data.method) === (method || data.method)) return { ...from, method };
  const isOfStates = ["automaton", "states", "table", "conflicts"].includes(from.view);
  return { ...from, method, subject: isOfStates ? "" : from.subject, step: from.view === "parse" ? "" : from.step };
}

/** @param {string} name  of a view */
function tabAddress(name) {
  const left = frame.places.get(name), fresh = { view: name, subject: name === "parse" ? sentence : "" };
  return placeText(left && name !== viewName() ? withMethod(left, place.method) : fresh);
}

function drawHeader() {
  const { heading, tabs, method } = frame, titles = Object.entries(data.methods);
  document.title = `${grammar.file}: lrcc-grammar`;
  heading.textContent = grammar.file;
  document.body.classList.toggle("small", grammar.symbols.length <= 14 && grammar.rules.length <= 14);
  for (const tab of tabs) {
    const name = tab.dataset.view ?? "";
    fill(tab, { href: `#${tabAddress(name)}`, "aria-current": String(name === viewName()) }, []);
  }
  if (method.length !== titles.length) replace(method, titles.map(([value, title]) => html("option", [title], { value })));
  method.value = methodIn(data);
}

/** Gives the reason if it cannot.
 * @param {View | undefined} view @returns {Child[] | void} */
function drawView(view) {
  if (!view) return [`There is no view called ${place.view}.`];
  if (!Object.hasOwn(data.methods, methodIn(data))) return [`There is no method called ${place.method}. Use `, linkTo([data.methods[data.method]], { method: "" }), "."];
  const refusal = view.needs(data).map(refusalOf).find(Boolean);
  return refusal ? [`${capitalized(refusal.trim().replace(/\.$/, ""))}.`] : view.draw();
}

/** Fetches what the place needs, if the page is in the playground, and draws it. */
async function render() {
  const turn = ++frame.turn, source = frame.latest, host = pageHost, view = Object.hasOwn(views, viewName()) ? views[viewName()] : undefined;
  if (!source) return;
  if (host && view && Object.hasOwn(source.methods, methodIn(source))) {
    document.body.setAttribute("aria-busy", "true");
    await (frame.fetching = frame.fetching.then(async () => {
      if (turn === frame.turn) await fetchParts(host, source, [...view.needs(source), ...view.wants?.(source) ?? []]);
      if (turn === frame.turn && !view.needs(source).some((key) => source[key].refusal)) await view.prepare?.(host, source);
    }));
    if (turn !== frame.turn) return;
  }
  document.body.removeAttribute("aria-busy");
  useData(source);
  drawHeader();
  frame.notice.hidden = true;
  for (const other of Object.values(views)) other.element.hidden = other !== view;
  const problem = drawView(view);
  if (problem || view !== frame.view) frame.view?.leave?.();
  frame.view = problem ? undefined : view;
  if (!problem) return;
  if (view) view.element.hidden = true;
  frame.notice.hidden = false;
  replace(frame.notice, problem);
}

/** Shows a grammar, keeping the reader's place. Resolves once it is drawn, or overtaken.
 * @param {Data} newData */
function showData(newData) {
  if (!frame.latest) readPlace(readAddress());
  frame.latest = newData;
  return render().then(revealTab);
}

function revealTab() {
  reveal(byId("tabs"), frame.tabs.find((tab) => tab.dataset.view === viewName()));
}

/** @param {string} text  an address */
function leaveFor(text) {
  frame.view?.leave?.();
  frame.places.set(viewName(), place);
  readPlace(text);
}

/** Goes where a link leads, and hands the keys to the new view.
 * @param {string} text  an address */
async function follow(text) {
  leaveFor(text);
  notePlace({}, true);
  await render();
  revealTab();
  if (document.activeElement === frame.method) return;
  /** @type {HTMLElement | null | undefined} */ (frame.view?.element.querySelector("[data-focus]"))?.focus({ preventScroll: true });
}

/** @param {string} method */
function chooseMethod(method) {
  follow(placeText(withMethod(place, method)));
}

/** @returns {Keys} */
function pageKeys() {
  if (!data) return {};
  const methods = Object.keys(data.methods), { view } = frame;
  const general = /** @type {[string, string][]} */ ([["1 … 9", "Choose a view"], ["M", "Next method"], ["/", "Find a symbol or a state"],
    ...(pageHost ? [] : [["T", "Light or dark"]]), ["?", "This list"]]);
  return {
    ...Object.fromEntries(Object.keys(views).map((name, i) => [i + 1, () => follow(tabAddress(name))])),
    m: () => chooseMethod(methods[(methods.indexOf(methodIn(data)) + 1) % methods.length]),
    t: switchTheme,
    "/": () => follow("rules").then(() => views.rules.keys?.()["/"]()),
    "?": () => showKeyList({ Anywhere: general, ...(view?.help ? { [view.title]: view.help } : {}) }),
    ...view?.keys?.(),
  };
}

function start() {
  const keys = button(["?"], () => pageKeys()["?"]?.(), { class: "needs-keys", title: "Keys (?)", "aria-label": "Keys" });
  document.body.classList.toggle("hosted", Boolean(pageHost));
  document.body.append(
    html("header", [frame.heading, html("nav", frame.tabs, { id: "tabs" }), html("div", [frame.method, keys, themeButton()])]),
    html("main", [frame.notice, ...Object.entries(views).map(([id, view]) => fill(view.element, { id, hidden: "" }, []))]));
  frame.method.addEventListener("change", () => chooseMethod(frame.method.value));
  // In the playground's frame a link has no address of its own to change, so all are followed here.
  addEventListener("click", (event) => {
    const href = /** @type {Element} */ (event.target).closest?.("a")?.getAttribute("href");
    if (!href?.startsWith("#") || (!pageHost && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    follow(href.slice(1));
  });
  listenToKeys(pageKeys);
  startPage(showData, () => {
    leaveFor(readAddress());
    render().then(revealTab);
  });
}

start();

// The frame of the pattern's page: its tabs, its place, and fetching what a view needs.
//
// The place is written as view=subsets&text=abb&step=3. Steps count from 1, and the last is left out.

let place = { view: "automata", text: "", step: "" };

const shown = {
  /** From the host, with nothing but the automata.
   * @type {PatternData | undefined} */
  latest: undefined,
  /** With what the present view needs, unless that was refused or has yet to come.
   * @type {PatternData | undefined} */
  data: undefined,
  refusal: "",
  /** Counts the calls of render, so that one that has been overtaken gives up. */
  turn: 0,
};

const stringField = /** @type {HTMLInputElement} */ (byId("string"));

const stepper = new Stepper({
  show() {
    notePlace({ step: stepper.index === stepper.count - 1 ? "" : String(stepper.index + 1) });
    drawStep();
  },
  isWaiting: (index) => quiz.isAsking(index),
});

/** @type {Quiz} */
const quiz = new Quiz({
  choices: ["new", "old"],
  moveAt(index) {
    const step = place.view === "subsets" ? shown.data?.dfa.steps?.[index - 1] : undefined;
    return !step ? "" : step.new ? "new" : "old";
  },
  whyNot: () => [],
  // The answers are all on show at the last step, so a quiz starts at the first question.
  show: () => (quiz.isOn && !quiz.answers.size ? stepper.go(1) : drawStep()),
});

function readPlace() {
  const { view = "", text = "", step = "" } = Object.fromEntries(new URLSearchParams(readAddress()));
  place = { view: Object.hasOwn(views, view) ? view : "automata", text, step };
  stringField.value = text;
}

/** @param {Partial<typeof place>} changes */
function notePlace(changes) {
  place = { ...place, ...changes };
  writeAddress(String(new URLSearchParams(Object.entries(place).filter(([, value]) => value))));
}

function drawStep() {
  const { data, refusal } = shown, hasQuiz = place.view === "subsets";
  if (!data && !refusal) return; // render is waiting for them
  for (const figure of Object.values(figures)) figure.unmark();
  byId("working").replaceChildren();
  quiz.show(stepper.index, stepper.index === stepper.count - 1);
  const said = data ? views[place.view].draw(data, stepper.index) : [html("p", [refusal], { class: "error" })];
  byId("said").replaceChildren(...said);
  byId("says").hidden = !said.length;
  quiz.toggle.hidden = !hasQuiz;
  quiz.element.hidden ||= !hasQuiz;
}

async function render() {
  const turn = ++shown.turn, { latest } = shown, view = views[place.view];
  if (!latest) return;
  const wanted = Object.values(figures).filter(({ name }) => view.panes.includes(name));
  stepper.pause();
  Object.assign(shown, { data: undefined, refusal: "" });
  const [{ output, refusal }, ...drawings] =
    await Promise.all([askAboutPattern("--format=json", ...view.words()), ...wanted.map((figure) => figure.fetch())]);
  if (turn !== shown.turn) return;
  Object.assign(shown, { data: output ? JSON.parse(output) : undefined, refusal });
  const count = shown.data ? view.stepCount(shown.data) : 1;
  stepper.reset(count, /^\d+$/.test(place.step) ? +place.step - 1 : count - 1);
  document.body.dataset.view = place.view;
  for (const tab of byId("tabs").children) tab.ariaCurrent = String(tab.getAttribute("data-view") === place.view);
  for (const pane of byId("figures").children) pane.toggleAttribute("hidden", !view.panes.includes(pane.id));
  byId("trying").hidden = place.view !== "automata";
  byId("controls").hidden = place.view === "nfa";
  wanted.forEach((figure, i) => figure.show(latest, drawings[i]));
  drawStep();
}

/** @param {PatternData} data */
function showData(data) {
  shown.latest = data;
  quiz.clear();
  return render();
}

/** @param {string} view */
function chooseView(view) {
  notePlace({ view, step: "" });
  render();
}

function showKeys() {
  showKeyList({ Anywhere: [["1 2 3 4", "Choose a view"], ["/", "Try a string"], ...STEPPER_KEYS], Subsets: [["Q N O", "Quiz; then answer new or old"]] });
}

function start() {
  for (const [name, { title }] of Object.entries(views)) {
    const tab = html("a", [title], { href: "#", "data-view": name });
    tab.addEventListener("click", (event) => {
      event.preventDefault();
      chooseView(name);
    });
    byId("tabs").append(tab);
  }
  byId("settings").append(button(["?"], showKeys, { class: "needs-keys", title: "Keys (?)", "aria-label": "Keys" }));
  byId("controls").append(stepper.element, quiz.toggle);
  byId("says").append(quiz.element);
  byId("figures").prepend(...Object.values(figures).map(({ element }) => element));
  stringField.addEventListener("input", () => {
    notePlace({ text: stringField.value, step: "" });
    render();
  });
  stringField.addEventListener("keydown", ({ key }) => (key === "Enter" || key === "Escape") && stringField.blur());
  listenToKeys(() => ({
    ...Object.fromEntries(Object.keys(views).map((name, i) => [i + 1, () => chooseView(name)])),
    ...stepper.keys, ...(place.view === "subsets" ? quiz.keys : {}), "/": () => stringField.focus(), "?": showKeys,
  }));
  readPlace();
  startPage(showData, () => {
    readPlace();
    render();
  });
}

start();

// The Automaton view: every state with its items, and the edges between them.

/** Why the present method's automaton is not drawn, or undefined. */
function whyNotDrawn() {
  const refusal = refusalOf(keyFor("drawing"));
  return refusal ? [`${capitalized(refusal)}. `, linkTo(["States"], { view: "states" }), " shows each state among its neighbours."] : undefined;
}

/** @returns {View} */
function automatonView() {
  const caption = html("p", [], { class: "caption", "aria-live": "polite" });
  let method = "";
  /** @type {Place | undefined} */
  let revealed;
  /** @param {number} state  or -1 for none */
  const pick = (state) => {
    notePlace({ subject: theAutomaton().states[state]?.name ?? "" });
    describe(state);
    canvas.reveal(state);
    revealed = place;
  };
  const canvas = new Canvas(pick);
  /** @param {number} state */
  const describe = (state) => {
    const automaton = theAutomaton(), { states, conflicts } = automaton, marked = new Set(conflicts.map((conflict) => conflict.state));
    canvas.light(state, `[data-from="${state}"], [data-to="${state}"]`);
    replace(caption, state >= 0 ? ["Open ", stateLink(state), " for its closure and moves."]
      : [counted(states.length, "state"), marked.size ? span("error", `, ${marked.size} with a conflict`) : "",
        ". Shaded items come from the closure. Drag and zoom, or choose a state to follow its edges."]);
  };
  /** @param {number} change */
  const pickNext = (change) => {
    const { length } = theAutomaton().states, state = stateInPlace();
    pick(state < 0 ? 0 : (state + change + length) % length);
  };
  const draw = () => {
    if (isLl()) return needsLrMethod();
    const state = stateInPlace(), problem = place.subject && state < 0 ? noSuchState() : whyNotDrawn();
    if (problem) return problem;
    if (method !== methodIn(data)) canvas.isMoved = false;
    method = methodIn(data);
    canvas.show(data[keyFor("drawing")]);
    describe(state);
    if (revealed !== place) canvas.reveal(state); // an edit of the grammar leaves the drawing where it is
    revealed = place;
    return undefined;
  };
  const open = () => follow(placeText({ view: "states", subject: place.subject }));
  return {
    title: "Automaton", element: html("section", [caption, canvas.element]), draw,
    needs: (source) => (isLl(source) ? [] : [keyFor("parser", source)]),
    wants: (source) => (isLl(source) ? [] : [keyFor("drawing", source)]),
    keys: () => ({ ...canvas.keys, n: () => pickNext(1), p: () => pickNext(-1), Enter: open }),
    help: [["← ↑ → ↓", "Move"], ["+ -", "Zoom"], ["0", "Fit"], ["N P", "Next state, previous state"], ["Enter", "Open the state"]],
  };
}

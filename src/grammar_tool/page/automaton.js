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
  /** @param {number} state  or -1 for none */
  const pick = (state) => {
    notePlace({ subject: theAutomaton().states[state]?.name ?? "" });
    describe(state);
  };
  const canvas = new Canvas(pick);
  /** @param {number} state */
  const describe = (state) => {
    const automaton = theAutomaton(), { states, conflicts } = automaton, marked = new Set(conflicts.map((conflict) => conflict.state));
    canvas.light(state, `[data-from="${state}"], [data-to="${state}"]`);
    replace(caption, state >= 0 ? ["Open ", stateLink(state), " for its closure and moves."]
      : [counted(states.length, "state"), marked.size ? span("error", `, ${marked.size} with a conflict`) : "",
        ". Shaded items come from the closure. Drag to move, and choose a state to light its edges."]);
  };
  /** @param {number} change */
  const pickNext = (change) => {
    const { length } = theAutomaton().states, state = (Math.max(stateInPlace(), -(change > 0 ? 1 : 0)) + change + length) % length;
    pick(state);
    canvas.reveal(state);
  };
  const draw = () => {
    if (isLl()) return needsLrMethod();
    const state = stateInPlace(), problem = place.subject && state < 0 ? noSuchState() : whyNotDrawn();
    if (problem) return problem;
    if (method !== methodIn(data)) canvas.isMoved = false;
    method = methodIn(data);
    describe(state); // first, since the caption takes room from the drawing
    canvas.show(data[keyFor("drawing")]);
    describe(state);
    return canvas.reveal(state);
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

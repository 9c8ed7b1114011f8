// The Rules view: each nonterminal's railroad diagram, one symbol in detail, or the states that hold a rule.

/** A rule that starts with its own left side is drawn as a loop.
 * @param {number} symbol */
function railroadOf(symbol) {
  const sides = rulesOf(symbol).map((rule) => grammar.rules[rule].right);
  /** @param {number[][]} list */
  const anyOf = (list) => choice(list.map((side) => series(side.map(symbolLabel).map(station))));
  const starts = sides.filter((side) => side[0] !== symbol);
  const repeats = sides.filter((side) => side[0] === symbol).map((side) => side.slice(1));
  const track = starts.length && repeats.length
    ? series([anyOf(starts), choice([series([]), loop(anyOf(repeats))])]) : anyOf(sides);
  return drawRailroad(`Railroad diagram of ${nameOf(symbol)}`, track);
}

/** @param {number[]} rules */
function ruleTable(rules) {
  return longTable([], rules, (rule) => [...numberedRule(rule), sourcePlace(rule)], "rules");
}

/** @param {number} symbol @returns {Content} */
function* symbolRules(symbol) {
  const { identifier = "", useless, nullable } = grammar.symbols[symbol];
  const kind = isTerminal(symbol) ? `terminal ${identifier}` : useless ? "useless" : nullable ? "nullable" : "";
  yield html("h2", [symbolLink(symbol), html("small", [kind])]);
  if (!rulesOf(symbol).length) return;
  yield railroadOf(symbol);
  yield* ruleTable(rulesOf(symbol));
}

/** The present method's automaton, unless there is none to show.
 * @returns {Automaton | undefined} */
function automatonIfAny() {
  return isLl() || refusalOf(keyFor("parser")) ? undefined : theAutomaton();
}

/** @param {number[]} states */
function stateList(states) {
  return states.length ? shortList(states, (state) => stateLink(state, ""), 20) : "none";
}

/** @param {number} symbol @returns {Content} */
function* symbolDetail(symbol) {
  const { first, follow, nullable } = grammar.symbols[symbol], states = automatonIfAny()?.states;
  const uses = range(0, grammar.rules.length).filter((rule) => grammar.rules[rule].right.includes(symbol));
  yield* symbolRules(symbol);
  yield html("h3", ["Sets and states"]);
  yield plainTable([], [
    ["FIRST", span("", setCode(grammar.lists[first]), nullable ? " ε" : "")], ["FOLLOW", setCode(grammar.lists[follow])],
    ...(states ? [["Leads to states", stateList([...states.keys()].filter((state) => states[state].symbol === symbol))]] : []),
  ], "facts");
  yield html("h3", [`Used in ${counted(uses.length, "rule")}`]);
  yield* ruleTable(uses);
}

/** For each place of the dot in a rule, the states that have that item.
 * @param {Automaton} automaton @param {number} rule */
function statesHolding({ states, lists }, rule) {
  const holders = range(0, grammar.rules[rule].right.length + 1).map(() => /** @type {number[]} */ ([]));
  states.forEach(({ kernel, closure }, state) => {
    for (const [rules, dots] of [kernel, closure])
      for (let i = -1; (i = lists[rules].indexOf(rule, i + 1)) >= 0;) holders[lists[dots][i]].push(state);
  });
  return holders;
}

/** @param {number} rule @returns {Content} */
function* ruleDetail(rule) {
  const automaton = automatonIfAny();
  yield html("h2", [`Rule ${rule}`, html("small", [sourcePlace(rule)])]);
  yield html("p", [numberedRule(rule)[1]]);
  if (automaton) {
    yield plainTable(["Item", "In states"], statesHolding(automaton, rule).map((states, dot) => [ruleCode(rule, dot), stateList(states)]), "holders");
  } else if (isLl() && !refusalOf(keyFor("parser"))) {
    const { lists, by_first, by_follow } = theLlTable();
    yield plainTable([], [["Chosen by FIRST of its right side on", setCode(lists[by_first[rule]])],
      ["Chosen by FOLLOW of its left side on", setCode(lists[by_follow[rule]])]], "facts");
  }
}

/** It shows both #rules/SYMBOL and #rule/NUMBER.
 * @returns {View} */
function rulesView() {
  const index = new Index("a symbol"), flow = new Flow();
  /** @returns {Content} */
  function* all() {
    for (const symbol of allNonterminals()) yield* symbolRules(symbol);
  }
  const draw = () => {
    const { subject } = place, symbol = symbolCalled(subject);
    index.show([...allNonterminals(), ...allTerminals()].map((each) =>
      ({ ...symbolLabel(each), names: [nameOf(each), grammar.symbols[each].identifier ?? nameOf(each)] })));
    if (place.view === "rule") {
      if (!/^\d+$/.test(subject) || !grammar.rules[Number(subject)]) return [`There is no rule ${subject}. They go from 0 to ${grammar.rules.length - 1}.`];
      return flow.show(ruleDetail(Number(subject)));
    }
    if (subject && symbol < 0) return [`There is no symbol called ${subject}. See `, linkTo(["all the rules"], { view: "rules" }), "."];
    return flow.show(subject ? symbolDetail(symbol) : all());
  };
  return { title: "Rules", element: html("section", [index.element, flow.element], { class: "indexed" }), draw, keys: () => index.keys,
    needs: () => [], wants: (source) => (place.subject ? [keyFor("parser", source)] : []) };
}

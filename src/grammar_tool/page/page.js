// The grammar's page. The address after "#" names a view and what it shows, as in #states/12, so
// links, the Back button and bookmarks all work. Each view is a function that makes its elements.

// What page.c writes. Symbols, rules and states refer to each other by index.
/** @typedef {{name: string, identifier?: string, terminal?: boolean, useless?: boolean,
 *    nullable?: boolean, first: number[], follow: number[]}} GrammarSymbol */
/** @typedef {{left: number, right: number[], line: number, precedence?: string}} Rule */
/** @typedef {{rule: number, dot: number, lookaheads?: number[]}} Item */
/** @typedef {{rule: number, token: number, outcome: string, reason: string}} Settlement */
/** A move is a cell of the table: "s4", "r2", "acc", or a goto's "7".
 * @typedef {{symbol: number, items: Item[], moves: Record<number, string | undefined>,
 *    settled: Settlement[]}} State */
/** @typedef {{symbol: number, lookahead?: boolean, children?: Tree[]}} Tree */
/** @typedef {{state: number, kind: string, tokens: number[], advice: string,
 *    readings: {reduction: number, trees: Tree[]}[]}} Conflict */

/** @type {{file: string, symbols: GrammarSymbol[], rules: Rule[], states: State[], conflicts: Conflict[]}} */
const { file, symbols, rules, states, conflicts } =
  JSON.parse(document.getElementById("grammar")?.textContent ?? "");

const END = 0, ERROR = 1;
const terminals = [...symbols.keys()].filter((symbol) => symbols[symbol].terminal);
const nonterminals = [...symbols.keys()].filter((symbol) => symbol > rules[0].left);

/** @param {Item} item */
const isKernel = (item) => item.dot > 0 || item.rule === 0;

/** The state that a shift or a goto leads to, or NaN.
 * @param {string | undefined} move */
const targetOf = (move) => Number(move?.replace("s", ""));

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// ---- Pieces that the views share ----

/** @param {number} symbol @returns {Label} */
function symbolLabel(symbol) {
  const { name, terminal } = symbols[symbol];
  return { text: name, kind: terminal ? "token" : "nonterminal", href: `#rules/${symbol}` };
}

/** @param {Label} label */
function link({ text, kind, href = "" }) {
  return html("a", [text], { class: kind, href });
}

/** @param {number[]} list */
function symbolLinks(list) {
  return list.flatMap((symbol) => [link(symbolLabel(symbol)), " "]);
}

/** @param {number} state */
function stateLink(state, text = `state ${state}`) {
  return link({ text, kind: "state", href: `#states/${state}` });
}

/** A rule, or with a dot an item.
 * @param {number} number */
function ruleCode(number, dot = -1) {
  const { left, right } = rules[number];
  const body = dot < 0 ? (right.length ? symbolLinks(right) : ["ε"])
    : [...symbolLinks(right.slice(0, dot)), html("b", ["• "], { class: "dot" }), ...symbolLinks(right.slice(dot))];
  return html("code", [...symbolLinks([left]), "→ ", ...body]);
}

/** @param {number} rule */
function placeOf(rule) {
  return html("span", [rules[rule].line ? `${file}:${rules[rule].line}` : ""], { class: "place" });
}

/** @param {string[]} headings @param {Child[][]} rows */
function table(headings, rows) {
  const head = html("tr", headings.map((heading) => html("th", [heading])));
  const body = rows.map((row) => html("tr", row.map((cell) => html("td", [cell]))));
  return html("table", headings.length ? [head, ...body] : body);
}

/** @param {number[]} set */
function setCode(set) {
  return html("code", symbolLinks(set));
}

/** A long set shows its start, and the rest on request.
 * @param {number[]} set */
function shortSetCode(set) {
  if (set.length <= 10) return setCode(set);
  const code = setCode(set.slice(0, 6)), more = html("button", [`${set.length - 6} more`], { class: "more" });
  more.addEventListener("click", () => code.replaceChildren(...symbolLinks(set)));
  code.append(more);
  return code;
}

/** @param {string} text */
function note(text) {
  return html("p", [text], { class: "note" });
}

/** A state's first kernel item, cut down to the symbols around the dot.
 * @param {number} state */
function summaryOf(state) {
  const { rule, dot } = states[state].items.filter(isKernel)[0];
  const names = rules[rule].right.map((symbol) => symbols[symbol].name);
  const around = [...names.slice(Math.max(0, dot - 2), dot), "•", ...names.slice(dot, dot + 1)];
  return [symbols[rules[rule].left].name, "→", ...(dot > 2 ? ["…"] : []), ...around,
          ...(names.length > dot + 1 ? ["…"] : [])].join(" ");
}

/** In a long chain of one-symbol rules, only the ends are drawn.
 * @param {Tree} tree @returns {Figure} */
function figureOf(tree) {
  const label = symbolLabel(tree.symbol);
  if (tree.lookahead) return { label: { ...label, text: `• ${label.text}`, kind: "token lookahead" }, children: [] };
  if (!tree.children) return { label, children: [] };
  if (!tree.children.length) return { label, children: [{ label: { text: "ε", kind: "plain" }, children: [] }] };
  let last = tree, length = 0;
  for (; last.children?.length === 1 && last.children[0].children; length++) last = last.children[0];
  if (length < 3) return { label, children: tree.children.map(figureOf) };
  return { label, children: [{ label: { text: `⋮ ${length - 1} more`, kind: "plain" }, children: [figureOf(last)] }] };
}

/** A list to choose from, with a box that narrows it.
 * @param {string} what @param {Label[]} labels */
function index(what, labels) {
  const links = labels.map(link);
  const box = html("input", [], { type: "search", placeholder: `Find ${what} ( / )`, "aria-label": `Find ${what}` });
  box.addEventListener("input", () => {
    for (const each of links) each.hidden = !each.text.includes(box.value);
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") links.find((each) => !each.hidden)?.click();
  });
  return html("aside", [box, html("nav", links)]);
}

// ---- Rules ----

/** A rule that starts with its own left side is drawn as a loop.
 * @param {number} symbol */
function railroadOf(symbol) {
  const sides = rules.filter((rule) => rule.left === symbol).map((rule) => rule.right);
  /** @param {number[][]} list */
  const anyOf = (list) => choice(list.map((side) => series(side.map(symbolLabel).map(station))));
  const starts = sides.filter((side) => side[0] !== symbol);
  const repeats = sides.filter((side) => side[0] === symbol).map((side) => side.slice(1));
  const track = starts.length && repeats.length
    ? series([anyOf(starts), choice([series([]), loop(anyOf(repeats))])]) : anyOf(sides);
  return drawRailroad(`Railroad diagram of ${symbols[symbol].name}`, track);
}

/** @param {number} symbol */
function symbolSection(symbol) {
  const { name, identifier = "", terminal, useless, nullable } = symbols[symbol];
  const own = [...rules.keys()].filter((rule) => rules[rule].left === symbol);
  const remark = terminal ? `token ${identifier}` : useless ? "useless" : nullable ? "nullable" : "";
  const rows = own.map((rule) => [`${rule}`, ruleCode(rule),
                                  rules[rule].precedence ? `%prec ${rules[rule].precedence}` : "", placeOf(rule)]);
  const heading = html("h2", [link({ ...symbolLabel(symbol), text: name }), html("small", [remark])]);
  return html("section", terminal ? [heading] : [heading, railroadOf(symbol), table([], rows)]);
}

/** @param {string} argument */
function rulesView(argument) {
  const symbol = argument ? Number(argument) : -1;
  if (!symbols[symbol]) return nonterminals.map(symbolSection);
  const uses = [...rules.keys()].filter((rule) => rules[rule].right.includes(symbol));
  const reached = [...states.keys()].filter((state) => states[state].symbol === symbol);
  return [
    symbolSection(symbol),
    html("h3", ["Sets and states"]),
    table([], [["FIRST", setCode(symbols[symbol].first)], ["FOLLOW", setCode(symbols[symbol].follow)],
               ["Leads to", html("span", reached.flatMap((state) => [stateLink(state), " "]))]]),
    html("h3", [`Used in ${counted(uses.length, "rule")}`]),
    table([], uses.map((rule) => [`${rule}`, ruleCode(rule), placeOf(rule)])),
  ];
}

function setsView() {
  const rows = nonterminals.filter((symbol) => !symbols[symbol].useless).map((symbol) => {
    const { nullable, first, follow } = symbols[symbol];
    return [setCode([symbol]), nullable ? "yes" : "no", shortSetCode(first), shortSetCode(follow)];
  });
  return [note("A nullable symbol can derive the empty string. FIRST holds the tokens that can start " +
               "a symbol, and FOLLOW those that can come right after it."),
          table(["Nonterminal", "Nullable", "FIRST", "FOLLOW"], rows)];
}

// ---- States ----

/** The edges that carry on a kernel item come first.
 * @param {number} state */
function mapOf(state) {
  const most = 8;
  const { symbol, items, moves } = states[state];
  /** @param {number} other @returns {Label} */
  const node = (other, text = `${other}`) => ({ text, kind: "state", href: `#states/${other}` });
  /** @param {string} text */
  const shorten = (text) => (text.length > 40 ? text.replace(/^[^•]* (?=\S+ •)/, "… ") : text);
  const before = [...states.keys()].filter((other) => targetOf(states[other].moves[symbol]) === state);
  const edges = [...new Set([...items.filter(isKernel), ...items].map((item) => rules[item.rule].right[item.dot]))]
    .filter((edge) => targetOf(moves[edge]) >= 0);

  const shownBefore = before.slice(0, most).map((other) => node(other));
  const shownAfter = edges.slice(0, most).map((edge) => {
    const next = targetOf(moves[edge]);
    return { edge: symbolLabel(edge), node: node(next, `${next}  ${shorten(summaryOf(next))}`) };
  });
  if (before.length > most) shownBefore.push({ text: `${before.length - most} more`, kind: "plain" });
  if (edges.length > most) {
    shownAfter.push({ edge: { text: "…", kind: "plain" },
                      node: { text: `${edges.length - most} more, under Moves`, kind: "plain" } });
  }
  const map = drawMap(`The neighbours of state ${state}`, shownBefore, symbolLabel(Math.max(symbol, 0)),
                      { text: `state ${state}`, kind: "state current" }, shownAfter);
  const all = html("details", [html("summary", [`All ${before.length} states that lead here`]),
                               ...before.flatMap((other) => [stateLink(other, `${other}`), " "])]);
  return before.length > most ? [map, all] : [map];
}

/** @param {string} move */
function moveText(move) {
  if (move === "acc") return html("b", ["accept"]);
  if (move[0] === "r") return html("span", [html("b", ["reduce "], { class: "reduce" }), ruleCode(Number(move.slice(1)))]);
  return html("span", [html("b", [move[0] === "s" ? "shift to " : "go to "], { class: "shift" }), stateLink(targetOf(move))]);
}

/** @param {Settlement[]} settled */
function settledTable(settled) {
  return table(["After", "On", "The parser will", "Because", ""], settled.map(({ rule, token, outcome, reason }) => [
    ruleCode(rule, rules[rule].right.length), setCode([token]),
    html("b", [outcome === "error" ? "report an error" : outcome], { class: outcome }),
    html("code", [reason]), placeOf(rule)]));
}

/** @param {string} argument */
function statesView(argument) {
  const state = states[Number(argument)] ? Number(argument) : 0;
  const { items, moves, settled } = states[state];
  /** @param {Item[]} list */
  const itemTable = (list) => table([], list.map(({ rule, dot, lookaheads }) => [
    html("div", [ruleCode(rule, dot), lookaheads ? html("div", ["on ", shortSetCode(lookaheads)], { class: "lookaheads" }) : ""]),
    placeOf(rule)]));
  const closure = items.filter((item) => !isKernel(item));
  const folded = html("details", [html("summary", [`${counted(closure.length, "item")} in the closure`]), itemTable(closure)]);
  folded.open = closure.length <= 10;

  /** @type {Map<string, number[]>} */
  const byMove = new Map();
  for (const [symbol, move = ""] of Object.entries(moves)) byMove.set(move, [...(byMove.get(move) ?? []), Number(symbol)]);
  return [
    html("h2", [`State ${state}`]),
    itemTable(items.filter(isKernel)),
    ...(closure.length ? [folded] : []),
    html("h3", ["Neighbours"]), ...mapOf(state),
    ...conflicts.filter((conflict) => conflict.state === state).map(conflictSection),
    html("h3", ["Moves"]), table([], [...byMove].map(([move, on]) => [shortSetCode(on), moveText(move)])),
    ...(settled.length ? [html("h3", ["Settled by precedence"]), settledTable(settled)] : []),
  ];
}

/** A large table is shown some rows at a time, without their empty columns.
 * @param {string} argument */
function tableView(argument) {
  const size = states.length > 100 ? 25 : 100, first = states[Number(argument)] ? Number(argument) : 0;
  const shown = [...states.keys()].slice(first, first + size);
  const columns = [...symbols.keys()].filter((symbol) => shown.some((state) => states[state].moves[symbol]));
  const tokenCount = columns.filter((symbol) => symbols[symbol].terminal).length;
  /** @param {number} state @param {number} symbol */
  const cell = (state, symbol) => {
    const move = states[state].moves[symbol] ?? "";
    if (conflicts.some((conflict) => conflict.state === state && conflict.tokens.includes(symbol))) {
      return html("td", [stateLink(state, `${move}!`)], { class: "conflict", title: "A conflict" });
    }
    if (move[0] !== "r") return html("td", [targetOf(move) >= 0 ? stateLink(targetOf(move), move) : move]);
    const rule = Number(move.slice(1));
    return html("td", [link({ text: move, kind: "reduce", href: `#rules/${rules[rule].left}` })],
                { title: ruleCode(rule).textContent ?? "" });
  };
  /** @param {number} symbol */
  const heading = (symbol) => html("th", [link(symbolLabel(symbol))], {
    class: columns.length > 20 && symbols[symbol].name.length > 6 ? "upright" : "", title: symbols[symbol].name });
  const halves = Object.entries({ ACTION: tokenCount, GOTO: columns.length - tokenCount }).filter(([, count]) => count);
  const starts = [...states.keys()].filter((state) => state % size === 0 && states.length > size);
  return [
    note("s4 shifts and goes to state 4. r2 reduces by rule 2. An empty cell is a syntax error."),
    html("p", starts.flatMap((start) => [link({ text: `${start}…`, kind: start === first ? "current" : "", href: `#table/${start}` }), " "])),
    html("table", [
      html("tr", [html("th"), ...halves.map(([name, colspan]) => html("th", [name], { colspan }))]),
      html("tr", [html("th", ["State"]), ...columns.map(heading)]),
      ...shown.map((state) => html("tr", [html("th", [stateLink(state, `${state}`)]), ...columns.map((symbol) => cell(state, symbol))])),
    ], { class: "grid" }),
  ];
}

// ---- Conflicts ----

/** @param {Conflict} conflict */
function conflictSection({ state, kind, tokens, advice, readings }) {
  const choices = states[state].items.flatMap(({ rule, dot, lookaheads }) => {
    const verb = lookaheads?.includes(tokens[0]) ? "reduce" : "shift";
    const competes = verb === "reduce" || (kind.startsWith("shift") && rules[rule].right[dot] === tokens[0]);
    return competes ? [[html("b", [verb], { class: verb }), ruleCode(rule, dot), placeOf(rule)]] : [];
  });
  const figures = readings.filter(({ trees }) => trees.length).map(({ reduction, trees }) => {
    const title = reduction < 0 ? "Shifting" : `Reducing by rule ${reduction}`;
    return html("figure", [html("figcaption", [title], { class: reduction < 0 ? "shift" : "reduce" }),
                           drawForest(title, trees.map(figureOf))]);
  });
  return html("section", [
    html("h3", [`A ${kind} conflict in `, stateLink(state), " on ", shortSetCode(tokens)]),
    table([], choices), html("div", figures, { class: "readings" }), html("p", [advice]),
  ], { class: "conflict" });
}

function conflictsView() {
  const byChoice = new Map(states.flatMap((state) => state.settled).map((each) => [`${each.rule} ${each.token}`, each]));
  const settled = [...byChoice.values()].sort((a, b) => a.rule - b.rule || a.token - b.token);
  return [
    html("h2", [conflicts.length ? "Conflicts" : "No conflicts"]), ...conflicts.map(conflictSection),
    ...(settled.length ? [html("h2", ["Settled by precedence"]), settledTable(settled)] : []),
  ];
}

// ---- Parsing a sentence ----

/** The LR algorithm. It stops at an error, or when a parser with conflicts goes in circles.
 * @param {number[]} input */
function parse(input) {
  const stack = [0];
  /** @type {Tree[]} */
  const trees = [];
  const steps = [];
  let position = 0;
  while (steps.length < 200 * (input.length + 1)) {
    const token = input[position] ?? END;
    let move = states[stack[stack.length - 1]].moves[token];
    if (move?.[0] === "s" && states[targetOf(move)].moves[END] === "acc") move = "acc";
    steps.push({ stack: [...stack], position, move });
    if (!move || move === "acc") break;
    const rule = move[0] === "r" ? rules[Number(move.slice(1))] : undefined;
    if (rule) {
      stack.length -= rule.right.length;
      trees.push({ symbol: rule.left, children: trees.splice(trees.length - rule.right.length) });
    } else {
      trees.push({ symbol: token });
      position++;
    }
    stack.push(targetOf(states[stack[stack.length - 1]].moves[rule?.left ?? token]));
  }
  return { steps, trees, position, accepted: steps[steps.length - 1].move === "acc" };
}

/** A token's name, its identifier, or its alias without the quotes.
 * @param {string} word */
function findToken(word) {
  return terminals.find((token) => symbols[token].name === word || symbols[token].identifier === word) ??
    terminals.find((token) => [`"${word}"`, `'${word}'`].includes(symbols[token].name)) ?? -1;
}

/** @param {string[]} words @param {(word: string) => void} append */
function parseResult(words, append) {
  const input = words.map(findToken);
  if (input.includes(-1)) return [html("p", [`There is no token called ${words[input.indexOf(-1)]}.`], { class: "error" })];
  const { steps, trees, position, accepted } = parse(input);
  const verdict = accepted ? "Accepted." : position < input.length ? `Token ${position + 1}, ${words[position]}, has no move.`
    : "The sentence is not complete yet.";
  const buttons = terminals.filter((token) => token !== END && token !== ERROR &&
                                              parse([...input, token]).position > input.length).map((token) => {
    const { name, identifier = name } = symbols[token];
    const button = html("button", [name], { class: "token" });
    button.addEventListener("click", () => append(/\s/.test(name) ? identifier : name));
    return button;
  });
  const rows = steps.map((step) => [
    html("code", step.stack.flatMap((state) => [...(state ? symbolLinks([states[state].symbol]) : []),
                                                html("sub", [stateLink(state, `${state}`)]), " "])),
    setCode([...input.slice(step.position), END]),
    step.move ? moveText(step.move) : html("b", ["error"], { class: "error" }),
  ]);
  return [
    html("p", buttons.length ? ["Next: ", ...buttons] : [], { class: "next" }),
    html("h3", [verdict], { class: position < input.length ? "error" : "", role: "status" }),
    ...(trees.length ? [drawForest("The parse tree", trees.map(figureOf))] : []),
    table(["Stack", "Input", "Move"], rows),
  ];
}

/** @param {string} argument */
function parseView(argument) {
  const box = html("input", [], { id: "sentence", "aria-label": "Sentence", spellcheck: "false", value: argument });
  const result = html("div");
  const update = () => {
    history.replaceState(null, "", `#parse/${encodeURIComponent(box.value)}`);
    result.replaceChildren(...parseResult(box.value.split(/\s+/).filter(Boolean), (word) => {
      box.value = `${box.value} ${word}`.trim();
      box.focus();
      update();
    }));
  };
  box.addEventListener("input", update);
  update();
  return [note("Type token names with spaces between, or pick each token from those that can come next."), box, result];
}

// ---- The frame ----

/** @type {Record<string, {title: string, draw: (argument: string) => Element[], aside?: HTMLElement}>} */
const views = {
  rules: { title: "Rules", draw: rulesView, aside: index("a symbol", [...nonterminals, ...terminals].map(symbolLabel)) },
  sets: { title: "FIRST and FOLLOW", draw: setsView },
  states: {
    title: "States",
    draw: statesView,
    aside: index("a state", states.map((_, state) => ({ text: `${state} ${summaryOf(state)}`, kind: "state", href: `#states/${state}` }))),
  },
  table: { title: "Table", draw: tableView },
  conflicts: { title: `Conflicts (${conflicts.length})`, draw: conflictsView },
  parse: { title: "Parse", draw: parseView },
};

function start() {
  const tabs = Object.entries(views).map(([name, { title }]) => html("a", [title], { href: `#${name}` }));
  const theme = html("button", ["Light / dark"], { id: "theme" });
  const main = html("main", [], { tabindex: -1 });
  const totals = `${counted(rules.length - 1, "rule")}, ${counted(states.length, "state")}`;
  document.title = `${file}: lrcc-grammar`;
  document.body.append(html("header", [html("h1", [file, html("small", [totals])]), html("nav", tabs), theme]),
                       ...Object.values(views).flatMap(({ aside }) => aside ?? []), main);

  const show = () => {
    const [asked, argument = ""] = location.hash.slice(1).split("/");
    const name = Object.keys(views).includes(asked) ? asked : "rules";
    for (const [other, { aside }] of Object.entries(views)) if (aside) aside.hidden = other !== name;
    for (const each of document.querySelectorAll("nav a")) {
      const isCurrent = [`#${name}`, location.hash].includes(each.getAttribute("href") ?? "");
      each.classList.toggle("current", isCurrent);
      if (isCurrent) each.scrollIntoView({ block: "center" });
    }
    main.replaceChildren(...views[name].draw(decodeURIComponent(argument)));
    main.scrollTo(0, 0);
    (main.querySelector("input") ?? main).focus();
  };
  addEventListener("hashchange", show);
  addEventListener("keydown", (event) => {
    const box = document.querySelector("aside:not([hidden]) input");
    if (event.key !== "/" || event.target instanceof HTMLInputElement || !(box instanceof HTMLInputElement)) return;
    event.preventDefault();
    box.select();
  });
  theme.addEventListener("click", switchTheme);
  show();
}

start();

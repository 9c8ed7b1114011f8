// The Parse view: a sentence, and the parser's steps on it, forward and back, with the tree growing.

/** Beside the tree, one of these shows where the parser is. */
class ParsePanes {
  /** @param {(index: number) => void} goToStep */
  constructor(goToStep) {
    this.goToStep = goToStep;
    this.grid = new Grid();
    this.trace = new LazyList(html("div", [], { class: "trace" }));
    this.canvas = new Canvas(() => {});
    this.items = html("div", [], { class: "flow" });
    this.panes = { table: this.grid.element, trace: this.trace.pane, items: this.items, automaton: this.canvas.element };
    this.tabs = Object.keys(this.panes).map((pane) => button([capitalized(pane)], () => {
      notePlace({ pane: pane === "table" ? "" : pane });
      render();
    }, { "data-pane": pane }));
    this.element = html("div", [html("nav", this.tabs), ...Object.values(this.panes)], { class: "pane" });
    /** @type {WeakMap<Replay, number[]>} */
    this.traceWidths = new WeakMap();
  }

  /** @param {Replay} parse @param {number} index @param {boolean} isAsking  if so, the move is not given away */
  show(parse, index, isAsking) {
    const isDrawn = !isLl() && ((pageHost && !data[keyFor("drawing")]) || !refusalOf(keyFor("drawing")));
    const names = ["table", "trace", ...(isLl() ? [] : ["items"]), ...(isDrawn ? ["automaton"] : [])];
    const chosen = names.includes(place.pane) ? place.pane : "table", moment = momentOf(parse, index), { row, token, step, top } = moment;
    Object.entries(this.panes).forEach(([name, pane], i) => {
      pane.hidden = name !== chosen;
      this.tabs[i].hidden = !names.includes(name);
      this.tabs[i].setAttribute("aria-pressed", String(name === chosen));
    });
    if (chosen === "table") {
      const table = theParsingTable();
      this.grid.element.classList.toggle("covered", isAsking);
      this.grid.show(table, table.rowOf(row), table.columnOf(token));
    } else if (chosen === "trace") {
      this.showTrace(parse, index, isAsking);
    } else if (chosen === "items") {
      const items = itemsOf(theAutomaton(), row), isUsed = (/** @type {Item} */ item) =>
        !isAsking && (step.action === "reduce" ? item.rule === step.rule && symbolAfterDot(item) === undefined : symbolAfterDot(item) === token);
      const shown = items.filter((item, i) => i < 40 || isUsed(item));
      const rows = shown.map((item) => fill(tableRow(itemRow(item)), { class: isUsed(item) ? "lit" : "" }, []));
      replace(this.items, [html("p", ["The items of ", stateLink(row), shown.length < items.length ? ` (${shown.length} of ${items.length})` : ""]),
        html("table", rows, { class: "plain items" })]);
      reveal(this.items, this.items.querySelector(".lit"));
    } else {
      const path = topEntries(top, MOST_ENTRIES_SHOWN).map(({ state, below }) => `[data-from="${below?.state}"][data-to="${state}"]`);
      this.canvas.show(data[keyFor("drawing")]);
      this.canvas.light(row, path.join());
      this.canvas.reveal(row);
    }
  }

  /** @param {Replay} parse @param {number} index @param {boolean} isAsking */
  showTrace(parse, index, isAsking) {
    const { steps } = parse.result, most = 44;
    const widths = remembered(this.traceWidths, parse, () => {
      const sample = range(0, Math.min(steps.length, 300)).map((i) => traceCells(parse, i));
      return [0, 1].map((column) => Math.min(Math.max(...sample.map((cells) => cells[column].length)), most));
    });
    /** The top of the stack and the next token are the ends to keep.
     * @param {string} text @param {number} width @param {boolean} keepsEnd */
    const cut = (text, width, keepsEnd) => (text.length <= width ? text : keepsEnd ? `…${text.slice(1 - width)}` : `${text.slice(0, width - 1)}…`);
    this.trace.show(isAsking ? index + 1 : steps.length, (i) => {
      const [stack, input, move] = traceCells(parse, i), { action, conflict } = steps[i], shownStack = cut(stack, widths[0], !isLl());
      const row = html("div", [isLl() ? shownStack.padStart(widths[0]) : shownStack.padEnd(widths[0]), "  ",
        span("token", cut(input, widths[1], false).padStart(widths[1])), "  ",
        isAsking && i === index ? "?" : span(conflict ? "conflict" : action, move)], { class: i === index ? "lit" : "" });
      row.addEventListener("click", () => this.goToStep(i));
      return row;
    }, index);
  }
}

/** A message's other lines, the items and the expected tokens, are shown here as links.
 * @param {ParseResult} result @returns {Child[]} */
function verdictWords({ steps, message, notes = [], expected = [] }) {
  const met = steps.filter((step) => step.conflict).length, step = String(steps.findIndex((each) => each.conflict) + 1);
  const headline = message?.split("\n")[0].replace(/^the /, "The ").replace(/[:.]?$/, ".");
  return [
    html("strong", [headline ?? "Accepted."], { class: headline ? "error" : "accept" }),
    ...(expected.length ? [" Expected: ", setCode(expected.map(symbolCalled))] : []),
    ...(met ? [" ", linkTo([`It met a conflict ${met === 1 ? "once" : `${met} times`}.`], { ...place, step }, { class: "conflict" })] : []),
    span("faint", notes.slice(0, 4).map((note) => ` ${note}`).join("") + (notes.length > 4 ? " …" : "")),
  ];
}

/** The box to type in, the verdict, and the tokens or sentences on offer. */
class SentenceBar {
  /** @param {() => void} onEnter */
  constructor(onEnter) {
    this.box = html("input", [], { id: "sentence", "aria-label": "Sentence", placeholder: "Type a sentence", ...PLAIN_TYPING });
    this.verdict = html("p", [], { role: "status" });
    this.offers = html("p", [], { class: "offers" });
    this.start = html("select", [], { id: "start", "aria-label": "Start symbol" });
    this.element = html("div", [html("div", [this.box, this.start]), this.offers, this.verdict], { class: "sentence-bar" });
    this.start.addEventListener("change", () => {
      notePlace({ start: this.start.value });
      this.take(sentence);
    });
    this.box.addEventListener("input", () => this.take(this.box.value));
    this.box.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" || key === "Escape") this.box.blur();
      if (key === "Enter") onEnter();
    });
  }

  /** @param {string} text */
  take(text) {
    notePlace({ subject: text, step: "" });
    render();
  }

  /** @param {ParseResult} result @param {number} startRule */
  show(result, startRule) {
    const { verdict, next = [] } = result, starts = startRules().map((rule) => nameOf(startSymbolOf(rule)));
    this.start.hidden = starts.length < 2;
    if (this.start.length !== starts.length) replace(this.start, starts.map((value) => html("option", [`Start: ${value}`], { value })));
    this.start.value = nameOf(startSymbolOf(startRule));
    if (this.box.value !== sentence) this.box.value = sentence;
    const plain = /** @type {Lexicon} */ (data.lexicon).plain, isBlank = !sentence.trim() && verdict === "rejected";
    const offer = (/** @type {string} */ token) =>
      button([token], () => this.take(`${sentence.trimEnd()} ${plain[symbolCalled(token)]}`.trimStart()), { class: "token" });
    const examples = isBlank ? (/** @type {Examples} */ (data.examples).examples ?? []).slice(0, 6) : [];
    replace(this.offers, next.length ? [span("faint", "Next "), shortList(next, offer, 16)] : []);
    replace(this.verdict, isBlank ? [span("faint", "Or try "), ...spaced(examples.map((example) => sentenceLink(example.sentence)))] : verdictWords(result));
  }
}

class ParseView {
  constructor() {
    this.title = "Parse";
    /** @type {[string, string][]} */
    this.help = [["/", "Type the sentence"], ["Enter", "Leave it, and go to the first step"], ...STEPPER_KEYS, ["Q", "Quiz"]];
    /** The last answer from the playground's host, and what was asked.
     * @type {{source?: Data, question: string, result?: ParseResult}} */
    this.answer = { question: "" };
    /** @type {{source?: Data, question: string, parse?: Replay}} */
    this.shown = { question: "" };
    this.stepper = new Stepper({
      show: () => this.noteAndShow(),
      isWaiting: (index) => this.quiz.isAsking(index),
    });
    /** @type {Quiz} */
    this.quiz = new Quiz({
      choices: [],
      moveAt: (index) => quizAnswer(momentOf(this.parse, index)),
      whyNot: (index, choice) => whyNotMove(momentOf(this.parse, index), choice),
      show: () => this.showQuiz(),
    });
    this.wasQuizOn = false;
    this.bar = new SentenceBar(() => this.shown.parse && this.stepper.go(0));
    this.panes = new ParsePanes((index) => this.stepper.go(index));
    /** @type {TreeReader<TreeNode>} */
    const reader = treeReader((node) => (node.symbol < 0 ? "ε" : nameOf(node.symbol)), (node) => isTerminal(node.symbol),
      (node) => (node.grownAt < this.stepper.index ? node.children : []));
    this.forest = new Forest(html("div", [], { class: "pane" }), reader);
    this.stack = html("ol", [], { id: "stack" });
    this.input = html("ol", [], { id: "input" });
    this.move = html("p", [], { id: "move", "aria-live": "polite" });
    this.steps = html("div", [
      html("div", [this.stepper.element, this.quiz.toggle], { class: "toolbar" }),
      html("div", [span("faint", "Stack"), this.stack, span("faint", "Input"), this.input], { class: "configuration" }),
      html("div", [this.quiz.element, this.move], { class: "action" }),
      html("div", [this.forest.pane, this.panes.element], { class: "panes" }),
    ], { class: "steps" });
    this.element = html("section", [this.bar.element, this.steps]);
  }

  get parse() {
    return /** @type {Replay} */ (this.shown.parse);
  }

  /** @param {Data} source */
  needs(source) {
    return [keyFor("parser", source), "lexicon"];
  }

  /** @param {Data} source */
  wants(source) {
    return [...(sentence.trim() ? [] : ["examples"]), ...(place.pane === "automaton" && !isLl(source) ? [keyFor("drawing", source)] : [])];
  }

  /** @param {Host} host @param {Data} source */
  async prepare(host, source) {
    const question = `${methodIn(source)} ${sentence}`;
    if (this.answer.source === source && this.answer.question === question) return;
    const answer = await runForJson(host, ["parse", `--method=${methodIn(source)}`, "--", sentence]);
    this.answer = { source, question, result: answer.refusal ? unreadable(answer.refusal) : answer };
  }

  /** @returns {Keys} */
  keys() {
    return { "/": () => this.bar.box.select(), ...(this.steps.hidden ? {} : { ...this.stepper.keys, ...this.quiz.keys }) };
  }

  leave() {
    this.stepper.pause();
  }

  draw() {
    const startRule = place.start ? startRules().find((rule) => nameOf(startSymbolOf(rule)) === place.start) : grammar.start_rule;
    if (startRule === undefined) return [`${place.start} is no start symbol. `, linkTo(["Use the usual one"], { subject: sentence }), "."];
    const question = `${methodIn(data)} ${startRule} ${sentence}`;
    if (this.shown.source !== data || this.shown.question !== question) {
      this.shown = { source: data, question, parse: replay(this.answer.result ?? parseOffline(sentence, startRule), startRule) };
      this.stepper.pause();
      this.quiz.clear();
      this.forest.opened.clear();
    }
    const { result } = this.parse, count = result.steps.length;
    this.bar.show(result, startRule);
    this.bar.box.toggleAttribute("data-focus", !sentence);
    this.steps.hidden = !count;
    const isBlank = !sentence.trim() && result.verdict === "rejected";
    this.stepper.reset(count, !place.step && (this.quiz.isOn || isBlank) ? 0 : stepInPlace(count));
    return count ? this.showStep() : undefined;
  }

  noteAndShow() {
    if (this.steps.hidden) return;
    notePlace({ step: String(this.stepper.index + 1) });
    this.showStep();
  }

  /** A quiz that is turned on at the last step starts from the first. */
  showQuiz() {
    const rewinds = this.quiz.isOn && !this.wasQuizOn && this.stepper.index === this.stepper.count - 1;
    this.wasQuizOn = this.quiz.isOn;
    if (rewinds) this.stepper.go(0);
    else this.showStep();
  }

  showStep() {
    const { parse, quiz, stepper: { index, count } } = this, moment = momentOf(parse, index);
    quiz.questions.choices = quizChoices(moment);
    quiz.show(index, index === count - 1);
    const isAsking = quiz.isAsking(index);
    replace(this.stack, stackEntries(moment, !isAsking || isLl()));
    replace(this.input, inputEntries(parse, moment.position));
    replace(this.move, isAsking ? [] : [span("headline", ...moveHeadline(moment)), " ", span("reason", ...moveReason(moment))]);
    this.stack.scrollLeft = isLl() ? 0 : this.stack.scrollWidth;

    const roots = parse.root ? [parse.root] : topEntries(moment.top, MOST_ENTRIES_SHOWN).filter((entry) => entry.below).map((entry) => entry.node);
    this.forest.fits = !parse.root && parse.input.length > 16;
    this.forest.show(roots, isAsking && !isLl() ? [] : moment.handle.map((entry) => entry.node));
    this.panes.show(parse, index, isAsking);
  }
}

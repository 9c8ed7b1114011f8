// The Parse view: a sentence, and the parser's steps on it, forward and back, with the tree growing.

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

/** An empty box is no mistake yet.
 * @param {ParseResult} result */
function isUntyped({ verdict }) {
  return !sentence.trim() && verdict === "rejected";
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
    const { next = [] } = result, starts = startRules().map((rule) => nameOf(startSymbolOf(rule)));
    this.start.hidden = starts.length < 2;
    if (this.start.length !== starts.length) replace(this.start, starts.map((value) => html("option", [`Start: ${value}`], { value })));
    this.start.value = nameOf(startSymbolOf(startRule));
    if (this.box.value !== sentence) this.box.value = sentence;
    const plain = /** @type {Lexicon} */ (data.lexicon).plain, isBlank = isUntyped(result);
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
    /** @type {{source?: Data, question: string, answer?: object, parse?: Replay}} */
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
    /** The step whose tree is being drawn. */
    this.treeStep = 0;
    this.bar = new SentenceBar(() => this.stepper.go(0));
    this.panes = new ParsePanes((index) => this.stepper.go(index));
    /** @type {TreeReader<TreeNode>} */
    const reader = treeReader((node) => (node.symbol < 0 ? "ε" : nameOf(node.symbol)), (node) => isTerminal(node.symbol),
      (node) => (node.grownAt < this.treeStep ? node.children : []));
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
    this.answer = { source, question: answer.isUnfinished ? "" : question, result: answer.refusal ? unreadable(answer.refusal) : answer };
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
    if (this.shown.source !== data || this.shown.question !== question || this.shown.answer !== this.answer) {
      this.shown = { source: data, question, answer: this.answer, parse: replay(this.answer.result ?? parseOffline(sentence, startRule), startRule) };
      this.stepper.pause();
      this.quiz.clear();
      this.forest.forget();
    }
    const { result } = this.parse, count = result.steps.length;
    this.bar.show(result, startRule);
    this.bar.box.toggleAttribute("data-focus", !sentence);
    this.steps.hidden = !count || isUntyped(result);
    this.stepper.reset(count, !place.step && this.quiz.isOn ? 0 : stepInPlace(count));
    if (this.steps.hidden) return undefined;
    this.scaleTree();
    return this.showStep();
  }

  /** A small tree is drawn large, at a size that its last step has room for. A long sentence's is cut to fit. */
  scaleTree() {
    const { forest, parse } = this, { pane } = forest;
    forest.fits = !parse.root && parse.input.length > 16;
    pane.style.removeProperty("--zoom");
    if (parse.input.length > 16) return;
    this.showTree(parse.before.length - 1, []);
    const { width, height } = /** @type {Element} */ (pane.firstElementChild).getBoundingClientRect();
    const room = Math.min((pane.clientWidth - 10) / width, (pane.clientHeight - 10) / height);
    pane.style.setProperty("--zoom", String(Math.max(0.8, Math.min(room, 1.45))));
  }

  /** @param {number} index @param {StackEntry[]} marked */
  showTree(index, marked) {
    const { root, before } = this.parse;
    this.treeStep = index;
    const roots = root ? [root] : topEntries(before[index].top, MOST_ENTRIES_SHOWN).filter((entry) => entry.below).map((entry) => entry.node);
    this.forest.show(roots, marked.map((entry) => entry.node));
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
    this.showTree(index, isAsking && !isLl() ? [] : moment.handle);
    this.panes.show(parse, index, isAsking);
  }
}

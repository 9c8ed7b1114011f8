// The Quiz dialog: questions about a grammar, whose answers come from lrcc-grammar.

/** The reader picks any number of the choices. Each has its reason, if there is more to say.
 * @typedef {{text: Child[], choices: {name: string, isRight: boolean, reason?: string}[]}} Question */

/** As much of src/grammar_tool/page/data.js's Grammar as is needed here.
 * @typedef {{name: string, nullable?: boolean, useless?: boolean, first: number, follow: number}} QuizSymbol */
/** @typedef {{terminals: number, end: number, symbols: QuizSymbol[], lists: number[][]}} QuizGrammar */
/** @typedef {{title: string, member: "yes" | "no" | "unknown", reason: string}} QuizVerdict */

/** @template T @param {T[]} items */
function shuffled(items) {
  return items.map((item) => ({ item, rank: Math.random() })).sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

/** A class that a limit left undecided is no choice.
 * @param {QuizVerdict[]} verdicts @returns {Question} */
function classQuestion(verdicts) {
  const choices = verdicts.filter(({ member }) => member !== "unknown")
    .map(({ title, member, reason }) => ({ name: title, isRight: member === "yes", reason }));
  return { text: ["Which classes is this grammar in?"], choices };
}

/** @param {QuizGrammar} grammar @returns {Question[]} */
function setQuestions({ terminals, end, symbols, lists }) {
  const tokens = symbols.slice(0, terminals).map(({ name }, token) => ({ name, token }));
  return symbols.slice(terminals + 1).filter(({ useless }) => !useless).flatMap(({ name, nullable, first, follow }) => {
    const asking = (/** @type {string} */ set) => [`What is in ${set}(`, html("code", [name], { class: "nonterminal" }), ")?"];
    const choices = (/** @type {number} */ list) => tokens.map(({ name, token }) => ({ name, isRight: lists[list].includes(token) }));
    return [
      { text: asking("FIRST"), choices: [...choices(first).filter((_, token) => token !== end), { name: "ε", isRight: Boolean(nullable) }] },
      { text: asking("FOLLOW"), choices: choices(follow) },
    ];
  });
}

/** Gives the program's complaint if the grammar cannot be read.
 * @param {string} text */
async function questionsAbout(text) {
  const { status, output, errors } = await runInMode(GRAMMAR_MODE, ["page", "--format=json", "--part=grammar,classes"], text);
  if (status) return errors;
  const { grammar, classes } = JSON.parse(output);
  return [classQuestion(classes), ...shuffled(setQuestions(grammar))].filter(({ choices }) => choices.length);
}

/** @param {Question} question @param {boolean[]} picked */
function verdictOf({ choices }, picked) {
  const names = (/** @type {boolean} */ isRight) =>
    choices.filter((choice, i) => choice.isRight === isRight && picked[i] !== isRight).map(({ name }) => name).join("  ");
  const slips = Object.entries({ "Missing: ": names(true), "Wrongly chosen: ": names(false) }).filter(([, list]) => list);
  const reasons = choices.flatMap(({ name, isRight, reason }) => (reason ? [html("p", [html("b", [isRight ? name : `Not ${name}`]), `. ${reason}`])] : []));
  return { isRight: !slips.length, lines: [
    html("p", [html("strong", [slips.length ? "✗ Not quite" : "✓ Right"], { class: slips.length ? "error" : "accept" }),
      ...slips.map(([label, list]) => span("slip", label, html("code", [list])))], { class: "row" }),
    html("div", reasons, { class: "reasons" }),
  ] };
}

class GrammarQuiz {
  /** @param {string} text  the first grammar */
  constructor(text) {
    this.source = html("pre", [], { class: "grammar", tabindex: 0 });
    this.body = html("div");
    this.score = span("score");
    this.rightCount = this.askedCount = 0;
    /** @type {Question[]} */
    this.questions = [];
    this.others = shuffled(examplesOf("grammar").map((example) => example.text).filter((other) => other !== text));
    this.next = button(["Next question"], () => this.ask(), { class: "next" });
    const another = button(["Another grammar"], () => this.takeAnother(), { class: "another" });
    showDialog("Quiz", [this.source, this.body, html("p", [this.next, another, this.score], { class: "row" })], "questions");
    this.take(text);
  }

  takeAnother() {
    this.take(this.others[0]);
    this.others.push(...this.others.splice(0, 1));
  }

  /** @param {string} text */
  async take(text) {
    const questions = await questionsAbout(text);
    this.source.textContent = text;
    this.questions = typeof questions === "string" ? [] : questions;
    if (typeof questions === "string") replace(this.body, [html("p", [questions], { class: "error" })]);
    else this.ask();
  }

  ask() {
    const question = this.questions.shift();
    if (!question) return this.takeAnother();
    const picked = question.choices.map(() => false), verdict = html("div", [], { class: "verdict", role: "status" });
    /** @type {HTMLButtonElement[]} */
    const choices = question.choices.map(({ name }, i) =>
      button([name], () => (choices[i].ariaPressed = String((picked[i] = !picked[i]))), { "aria-pressed": "false" }));
    const answer = button(["Answer"], () => {
      const { isRight, lines } = verdictOf(question, picked);
      replace(verdict, lines);
      this.score.textContent = `${(this.rightCount += +isRight)} of ${++this.askedCount} right`;
      for (const each of [...choices, answer]) each.disabled = true;
      this.next.focus();
    }, { class: "main" });
    replace(this.body, [html("h3", [...question.text, span("faint", " Choose all that apply.")]),
      html("p", [...choices, answer], { class: "row choices" }), verdict]);
    choices[0].focus();
  }
}

/** @param {Workspace} space */
function showQuestions(space) {
  new GrammarQuiz(space.editor.text);
}

// The quiz: before each step, the reader says which move the parser makes, and a score is kept.

/** `choices` are the moves to choose from, such as "shift" and "reduce"; each one's first letter is its
 * key. `moveAt` gives a step's move; no question is asked if that is no choice. `whyNot` says why a
 * wrong choice is impossible there. `show` draws the page again, which must then call Quiz.show.
 * @typedef {{choices: string[], moveAt: (index: number) => string,
 *   whyNot: (index: number, choice: string) => Child[], show: () => void}} Questions */

/** @param {string} word */
function capitalized(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

class Quiz {
  /** @param {Questions} questions */
  constructor(questions) {
    this.questions = questions;
    this.isOn = false;
    this.index = 0;
    /** By step. They last until `clear`, even while the quiz is off.
     * @type {Map<number, string>} */
    this.answers = new Map();
    /** The button that turns it on and off. */
    this.toggle = button(["Quiz"], () => this.keys.q(), { class: "quiz-toggle", "aria-pressed": "false", title: "Q" });
    /** The question or the verdict, and the score. */
    this.element = html("div", [], { class: "quiz", "aria-live": "polite", hidden: "" });
  }

  /** @returns {Keys} */
  get keys() {
    const answers = this.questions.choices.map((choice) => [choice[0], () => this.answer(choice)]);
    return { ...Object.fromEntries(answers), q: () => {
      this.isOn = !this.isOn;
      this.questions.show();
    } };
  }

  /** For when the steps are no longer the same ones. */
  clear() {
    this.answers.clear();
  }

  /** While it is, the page must not give the move away.
   * @param {number} index */
  isAsking(index) {
    return this.isOn && this.questions.choices.includes(this.questions.moveAt(index)) && !this.answers.has(index);
  }

  /** @param {string} choice */
  answer(choice) {
    if (!this.isAsking(this.index)) return;
    this.answers.set(this.index, choice);
    this.questions.show();
  }

  /** @param {number} index  of the step on show @param {boolean} isLast */
  show(index, isLast) {
    this.index = index;
    this.toggle.setAttribute("aria-pressed", String(this.isOn));
    this.element.hidden = !this.isOn;
    if (!this.isOn) return;
    const { choices, moveAt, whyNot } = this.questions, given = this.answers.get(index);
    const right = [...this.answers].filter(([step, choice]) => moveAt(step) === choice).length;
    const tally = `${right} of ${this.answers.size} right`, isWrong = given && given !== moveAt(index);
    /** @type {Child[]} */
    const line = [];
    if (this.isAsking(index)) {
      line.push(html("strong", [capitalized(choices.join(" or ")) + "?"]), ...choices.map((choice) =>
        button([html("kbd", [choice[0].toUpperCase()]), " " + capitalized(choice)], () => this.answer(choice), { "data-answer": choice })));
    } else if (given) {
      line.push(html("strong", [isWrong ? `✗ Not ${given}` : "✓ Right"], { class: `verdict ${isWrong ? "error" : "accept"}` }));
    }
    if (isLast && !this.isAsking(index)) {
      line.push(html("strong", [`Final score: ${tally}`], { class: "final" }), button(["Clear the score"], () => {
        this.clear();
        this.questions.show();
      }));
    } else {
      line.push(span("score", tally));
    }
    replace(this.element, [html("p", line, { class: "question" }),
      ...(isWrong ? [html("p", whyNot(index, given), { class: "why-not" })] : [])]);
  }
}

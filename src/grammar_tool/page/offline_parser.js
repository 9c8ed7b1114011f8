// What `lrcc-grammar parse --format=json` gives, for a page that has no program to ask.
//
// This is the only logic that is written twice. It follows explain/sentence.c and explain/driver.c, which
// explain it, and a test holds the two equal. The playground leaves it out.

/** The JSON of explain/sentence.c. `plain` is by token.
 * @typedef {{spellings: [string, string][], classes: Record<string, string | undefined>, markers: string[],
 *    unmarked_after: string[], plain: string[]}} Lexicon */
/** @typedef {{text: string, token: string, isClass?: boolean}} Word */

const LONGEST_SENTENCE = 10000, MOST_STEPS = 300000;

// ---- Splitting a sentence ----

/** @type {WeakMap<Lexicon, Map<string, Word[]>>} */
const spellingsByLetter = new WeakMap();

class Splitter {
  /** @param {string} typed */
  constructor(typed) {
    this.text = typed.replace(/[‘’′]/g, "'").replace(/[“”]/g, '"').replace(/[−–]/g, "-").replace(/∗/g, "*")
      .replace(/[ \t-\r\u00a0\u2009\u202f\ufeff\u200b]+/g, " ").replace(/^ | $/g, "");
    /** @type {Lexicon} */
    this.lexicon = data.lexicon;
    this.spellings = remembered(spellingsByLetter, this.lexicon, ({ spellings }) => {
      /** @type {Map<string, Word[]>} */
      const byLetter = new Map();
      for (const [text, token] of spellings) remembered(byLetter, text[0], () => []).push({ text, token });
      return byLetter;
    });
    /** By offset: whether a token may end there. */
    this.mayEnd = range(0, this.text.length + 1).map(() => true);
    for (let at = this.text.length; at--;) this.mayEnd[at] = this.text[at] === " " ? this.mayEnd[at + 1] : this.wordsAt(at).length > 0;
  }

  /** @param {number} at */
  isInsideWord(at) {
    return at > 0 && /^\w\w$/.test(this.text.slice(at - 1, at + 1));
  }

  /** @param {RegExp} pattern  a sticky one @param {number} at */
  match(pattern, at) {
    pattern.lastIndex = at;
    return pattern.exec(this.text)?.[0] ?? "";
  }

  /** The tokens that may start here, the longest first.
   * @param {number} at @returns {Word[]} */
  wordsAt(at) {
    const words = (this.spellings.get(this.text[at]) ?? []).filter(({ text }) => this.text.startsWith(text, at) && this.mayEnd[at + text.length]);
    if (words.length || this.isInsideWord(at) || this.text[at - 1] === "\\") return words.sort((a, b) => b.text.length - a.text.length);
    const patterns = { string: /"(\\.|[^"\\])*"/sy, character: /'(\\.|[^'\\])*'/sy, number: /\d[\w.]*/y, name: /[a-z_]\w*/iy };
    return Object.entries(patterns).flatMap(([kind, pattern]) => {
      const token = this.lexicon.classes[kind], text = token && this.match(pattern, at);
      return token && text && this.mayEnd[at + text.length] && isTerminal(symbolCalled(text)) ? [{ text, token, isClass: true }] : [];
    });
  }

  /** @param {number} at @param {Word} word */
  after(at, { text }) {
    return at + text.length + (this.text[at + text.length] === " " ? 1 : 0);
  }

  describeUnknown() {
    this.mayEnd = this.mayEnd.map((_, i) => !this.lexicon.classes.name || !this.isInsideWord(i));
    let at = 0;
    for (let word; at < this.text.length && (word = this.wordsAt(at)[0]);) at = this.after(at, word);
    while (this.isInsideWord(at)) at--;
    const word = this.match(/(\d[\w.]*|\w+|.)'*/suy, at);
    if (!isTerminal(symbolCalled(word))) return `${word} is a nonterminal, and a sentence holds only tokens`;
    const unlisted = [grammar.end, grammar.error, ...startRules().map((rule) => grammar.rules[rule].right[0])];
    const tokens = grammar.terminals > 30 ? [] : allTerminals().filter((token) => !unlisted.includes(token));
    return `'${grammar.file}' has no symbol called ${word}, at character ${[...this.text.slice(0, at)].length + 1} of the sentence` +
      (tokens.length ? `; its tokens are ${tokens.map((token) => this.lexicon.plain[token]).join(" ")}` : "");
  }

  /** @param {number} at @param {Word[]} words */
  describeDoubt(at, [longest, other]) {
    let start = at, end = at + longest.text.length;
    while (this.isInsideWord(start)) start--;
    while (this.isInsideWord(end)) end++;
    return `${this.text.slice(start, end)} can be split in more than one way, with ${longest.text} or with ${other.text}: put spaces between the tokens`;
  }

  /** Gives the tokens, or why there are none.
   * @returns {{tokens: string[], notes: string[]} | string} */
  split() {
    const tokens = /** @type {string[]} */ ([]), notes = /** @type {Set<string>} */ (new Set()), { classes, markers, unmarked_after } = this.lexicon;
    if (/^[εϵ]$/.test(this.text) && symbolCalled(this.text) < 0) return { tokens, notes: [] };
    if (!this.mayEnd[0]) return this.describeUnknown();
    for (let at = 0, next = 0; at < this.text.length; at = next) {
      const words = this.wordsAt(at), [{ text, token, isClass }] = words;
      next = this.after(at, words[0]);
      if (words.length > 1 && (this.isInsideWord(at) || this.isInsideWord(at + text.length))) return this.describeDoubt(at, words);
      if (token === nameOf(grammar.end)) {
        if (next < this.text.length) return `${text} is the end of the input, so it can only come last`;
        break;
      }
      const needsMarker = isClass && token === classes.name && !unmarked_after.includes(tokens.at(-1) ?? "") &&
        !markers.includes(this.wordsAt(next)[0]?.token);
      const read = [token, ...(needsMarker ? markers.slice(0, 1) : [])];
      tokens.push(...read);
      if (isClass) notes.add(`Read ${text} as ${read.join(" ")}.`);
      if (tokens.length > LONGEST_SENTENCE) return `the sentence has more than ${LONGEST_SENTENCE} tokens`;
    }
    return { tokens, notes: [...notes] };
  }
}

// ---- Walking the table ----

/** `row` is a state, or in LL(1) a symbol.
 * @typedef {{row: number, below?: Frame}} Frame */

class Driver {
  /** @param {Frame} top */
  constructor(top) {
    this.top = top;
    this.isCircling = false;
    /** Since the last token was taken: the frames that were popped, and where each symbol was last put.
     * @type {Set<Frame>} */
    this.popped = new Set();
    /** @type {Map<string, Frame>} */
    this.occasions = new Map();
  }

  pop() {
    this.popped.add(this.top);
    this.top = this.top.below ?? this.top;
  }

  /** @param {number} symbol  about to be put on the stack, itself or its right side */
  watchForCircles(symbol) {
    const key = `${isLl() ? "" : this.top.row} ${symbol}`, last = this.occasions.get(key);
    this.isCircling = Boolean(last && !this.popped.has(last));
    this.occasions.set(key, this.top);
  }

  /** @param {number} token @returns {ParseStep} */
  stepLr(token) {
    const automaton = theAutomaton(), state = this.top.row, cell = lrRow(automaton, state).get(token) ?? [], [move] = cell;
    const step = { state, ...(cell.length > 1 && { conflict: true }) };
    if (!move) return { action: "error", ...step };
    const endsBisonRule = move.kind === "shift" && token === grammar.end && automaton.states[move.number].accepts;
    if (move.kind === "accept" || endsBisonRule) return { action: "accept", ...step };
    const { left, right } = move.kind === "reduce" ? grammar.rules[move.number] : { left: token, right: [] };
    right.forEach(() => this.pop());
    this.watchForCircles(left);
    this.top = { row: lrRow(automaton, this.top.row).get(left)?.[0].number ?? 0, below: this.top };
    return { action: move.kind, ...step, ...(move.kind === "reduce" && { rule: move.number }), target: this.top.row };
  }

  /** @param {number} token @returns {ParseStep} */
  stepLl(token) {
    const { row, below } = this.top, cell = llRow(theLlTable(), row).get(token);
    if (row !== token && !cell) return { action: "error" };
    this.pop();
    if (!cell) return { action: below ? "match" : "accept" };
    this.watchForCircles(row);
    for (const symbol of [...grammar.rules[cell[0].number].right].reverse()) this.top = { row: symbol, below: this.top };
    return { action: "expand", rule: cell[0].number, ...(cell.length > 1 && { conflict: true }) };
  }

  /** Makes moves until the token is taken, and gives "" if it is, or else the verdict.
   * @param {number} token @param {ParseStep[]} steps */
  take(token, steps) {
    while (steps.length < MOST_STEPS) {
      const step = isLl() ? this.stepLl(token) : this.stepLr(token), { action } = step;
      steps.push(step);
      if (action === "accept" || action === "error") return action === "accept" ? "accepted" : "rejected";
      if (this.isCircling) return "circles";
      if ((action === "shift" || action === "match") && token !== grammar.end) return "";
    }
    return "too-long";
  }
}

/** @param {number} startRule @returns {Frame} */
function firstFrame(startRule) {
  if (isLl()) return { row: startSymbolOf(startRule), below: { row: grammar.end } };
  const [first] = grammar.rules[startRule].right;
  return { row: isTerminal(first) ? lrRow(theAutomaton(), 0).get(first)?.[0].number ?? 0 : 0 };
}

/** The first line of what parse.c says, and the tokens that had a move.
 * @param {number} row @param {number} position @param {number} token */
function describeRejection(row, position, token) {
  const moves = isLl() ? llRow(theLlTable(), row) : lrRow(theAutomaton(), row);
  const expected = allTerminals().filter((each) => each !== grammar.error && (moves.has(each) || (isLl() && each === row))).map(nameOf);
  const fault = isLl() ? `${isTerminal(row) ? "does not match" : "has no rule in the row of"} ${nameOf(row)}, which is on top of the stack.`
    : `has no move in state ${theAutomaton().states[row].name}:`;
  return { expected, message: `Token ${position + 1}, ${nameOf(token)}, ${fault}` };
}

/** @param {string} typed @param {number} startRule @returns {ParseResult} */
function parseOffline(typed, startRule) {
  const read = new Splitter(typed).split();
  if (typeof read === "string") return unreadable(read);
  const input = [...read.tokens.map(symbolCalled), grammar.end], steps = /** @type {ParseStep[]} */ ([]);
  for (let position = 0, top = firstFrame(startRule); ; position++) {
    const driver = new Driver(top), verdict = driver.take(input[position], steps);
    if (!verdict) {
      top = driver.top;
      continue;
    }
    if (verdict === "too-long") return { ...unreadable(`the parse takes more than ${MOST_STEPS} steps`), ...read, verdict };
    const candidates = position < read.tokens.length ? [] : allTerminals().filter((token) => token !== grammar.end && token !== grammar.error);
    const next = candidates.filter((token) => !new Driver(top).take(token, [])).map(nameOf);
    const failure = verdict === "rejected" ? describeRejection(driver.top.row, position, input[position])
      : verdict === "circles" && { message: "The parser is going in circles: see `lrcc-grammar conflicts`." };
    return { ...read, steps, verdict, position, next, ...failure };
  }
}

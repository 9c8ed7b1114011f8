// What accounts for a step of the parser: the items of its state, and the lines of c.y.

const grammarLines = automaton.text.trimEnd().split("\n");
const grammarList = new LazyList(byId("grammar"));
byId("grammar").style.setProperty("--digits", String(String(grammarLines.length).length));

/** @param {Item} item @param {string} kind */
function itemRow([rule, dot], kind) {
  const [left, ...right] = rules[rule];
  return row([span("nonterminal", left), " →", ...symbolSpans(right.slice(0, dot)), span("dot", " •"),
    ...symbolSpans(right.slice(dot))], 0, kind);
}

/** The items that the step uses, then the rest of the kernel. The closure is made on demand.
 * @param {Step} step @param {Item[]} reasons */
function showItems(step, reasons) {
  const others = itemsOf(step.state).filter(([rule, dot]) => !reasons.some((item) => item[0] === rule && item[1] === dot));
  const closure = others.filter((item) => !isKernel(item));
  const more = html("details", [html("summary", [`${counted(closure.length, "more item")} in the closure`])]);
  more.addEventListener("toggle", () => fill(more, {}, closure.map((item) => itemRow(item, ""))), { once: true });
  byId("state").textContent = `State ${step.state}`;
  replace(byId("items"), [...reasons.map((item) => itemRow(item, "lit")),
    ...others.filter(isKernel).map((item) => itemRow(item, "")), ...(closure.length ? [more] : [])]);
  byId("items").scrollTop = 0;
}

/** The indexes of the lines that hold a rule and its action.
 * @param {number} rule */
function linesOfRule(rule) {
  const lines = [automaton.ruleLines[rule] - 1];
  while (!/^\s*([|;]|\/\*|$)/.test(grammarLines[lines[0] + lines.length] ?? "")) lines.push(lines[0] + lines.length);
  return lines;
}

/** The index of the line that gives a token its precedence, or -1.
 * @param {string} token */
function lineOfPrecedence(token) {
  return grammarLines.findIndex((line) => /^%(left|right|nonassoc|precedence)\b/.test(line) &&
    line.replace(/\/\*.*/, "").split(/;?(?:\s+|$)/).includes(token));
}

/** Shows the declarations of precedence that decide a step; or else its rule, or one of its state's.
 * @param {Step} step @param {Item[]} reasons */
function showGrammar(step, reasons) {
  const rule = (reasons[0] ?? itemsOf(step.state).filter(isKernel).at(-1))[0], ruleLines = linesOfRule(rule);
  const deciding = (reasons.length ? precedenceOf(step)?.tokens ?? [] : []).map(lineOfPrecedence).filter((line) => line >= 0);
  const lit = [...deciding, ...(reasons.length && rule ? ruleLines : [])], wanted = deciding.length ? deciding : ruleLines;
  byId("rule-place").textContent = deciding.length ? "a later line has a higher precedence" : rule ? `rule ${rule}` : "";
  grammarList.show(grammarLines.length, (index) => {
    const text = grammarLines[index], kind = lit.includes(index) ? "lit" : /^\s*\/?\*/.test(text) ? "faint" : "";
    return row([span("number", String(index + 1)), text.replace(/^ {4,}/, "    ").replace(/(?<=\S) {2,}/g, " ")], 0, kind);
  }, wanted[0], wanted.at(-1));
}

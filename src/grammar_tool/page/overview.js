// The Overview: the numbered rules, which classes the grammar is in and why not the others, and sentences.

/** One entry of `classify`'s JSON. It is "unknown" if a limit stopped the test.
 * @typedef {{method: string, member: "yes" | "no" | "unknown", reason: string, conflicts: number,
 *    settled: number}} ClassVerdict */
/** @typedef {{examples: {sentence: string}[], complete?: boolean, message?: string}} Examples */

/** @param {ClassVerdict} verdict */
function classCard({ method, member, reason, conflicts, settled }) {
  const title = data.methods[method], kind = member === "no" && settled && !conflicts ? "nearly" : member;
  const [sign, heading] = { yes: ["✓", title], no: ["✗", `Not ${title}`], unknown: ["?", `Perhaps ${title}`],
    nearly: ["≈", `Not ${title}, but precedence makes it work`] }[kind];
  const views = [...(method === "ll1" ? [] : ["automaton"]), "table", ...(member === "no" ? ["conflicts"] : [])];
  const isHeld = member !== "unknown" && (pageHost || data[`parser:${method}`]);
  const links = isHeld ? views.map((view) => linkTo([view], { view, method })) : [];
  return html("li", [
    html("h3", [span("sign", sign), " ", heading]),
    html("nav", spaced(links, " · ")),
    html("p", [reason]),
  ], { class: kind, "data-method": method });
}

function grammarSummary() {
  const most = 20, rules = range(0, grammar.rules.length), useless = allNonterminals().filter((symbol) => !isUseful(symbol));
  const tokens = allTerminals().filter((token) => token !== grammar.end && token !== grammar.error);
  const facts = [["Start", setCode(startRules().map(startSymbolOf))], ["Nonterminals", setCode(allNonterminals())], ["Terminals", setCode(tokens)],
    ...(useless.length ? [[span("error", "Useless"), setCode(useless)]] : [])];
  return html("section", [
    html("h2", ["Grammar", html("small", [counted(rules.filter((rule) => grammar.rules[rule].left !== grammar.terminals).length, "rule")])]),
    ...(rules.length <= most ? [plainTable([], rules.map(numberedRule), "rules")] : [html("p", [linkTo(["All the rules"], { view: "rules" })])]),
    plainTable([], facts, "facts"),
  ], { class: "summary" });
}

function exampleList() {
  const { examples = [], complete, message = refusalOf("examples") } = /** @type {Examples} */ (data.examples);
  return html("section", [
    html("h2", [complete ? "All its sentences" : "Its shortest sentences", html("small", ["choose one to parse it"])]),
    html("p", spaced(examples.map((example) => sentenceLink(example.sentence)))),
    ...(message ? [remark(message)] : []),
  ], { class: "examples" });
}

/** @returns {View} */
function overviewView() {
  const flow = new Flow();
  /** @returns {Content} */
  function* content() {
    const refusal = refusalOf("classes"), classes = refusal ? remark(refusal) : html("ul", data.classes.map(classCard));
    yield html("div", [grammarSummary(), html("section", [html("h2", ["Classes"]), classes], { class: "classes" }), exampleList()], { class: "overview" });
  }
  return { title: "Overview", element: html("section", [flow.element]), needs: () => [], wants: () => ["classes", "examples"], draw: () => flow.show(content()) };
}

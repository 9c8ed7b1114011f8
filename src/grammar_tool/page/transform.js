// The Transform view: the grammar without left recursion, left-factored, or both.

/** The JSON of `lrcc-grammar transform`.
 * @typedef {{text?: string, steps?: string[], changed?: boolean, refusal?: string}} Transformed */

const TRANSFORMS = { both: "Both", "left-recursion": "Remove left recursion", "left-factor": "Left-factor" };

/** @param {Transformed} transformed @returns {Content} */
function* transformContent({ text = "", steps = [], changed, refusal }) {
  const chosen = place.subject || "both", setGrammar = pageHost && Reflect.get(pageHost, "setGrammar");
  yield html("nav", Object.entries(TRANSFORMS).map(([subject, title]) => linkTo([title], { subject }, { "aria-current": String(subject === chosen) })), { class: "choices" });
  yield remark("A top-down parser loops on left recursion, and cannot choose between rules that start alike. Rewriting those keeps the language, but changes the trees.");
  if (refusal) {
    yield html("p", [capitalized(refusal)], { class: "error" });
  } else if (!changed) {
    yield html("p", ["There is nothing to change."]);
  } else {
    const use = setGrammar ? [button(["Use this grammar"], () => setGrammar(text), { class: "use" })] : [];
    const list = html("ol");
    yield html("div", [html("div", [html("h2", ["The result"]), html("pre", [text]), ...use]), html("div", [html("h2", ["What was done"]), list])], { class: "transformed" });
    for (const step of steps) yield list.append(html("li", [step]));
  }
}

/** @returns {View} */
function transformView() {
  const flow = new Flow();
  const draw = () => {
    const name = place.subject || "both";
    return Object.hasOwn(TRANSFORMS, name) ? flow.show(transformContent(data.transforms[name])) : [`There is no transformation called ${name}.`];
  };
  return { title: "Transform", element: html("section", [flow.element]), needs: () => ["transforms"], draw };
}

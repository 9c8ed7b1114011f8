// The Download dialog: any handout in any format that suits it, with a preview. The C writes them all.

/** The names that --format takes, with a title and a file's suffix.
 * @type {Record<string, [string, string]>} */
const FORMATS = {
  latex: ["LaTeX", "tex"], markdown: ["Markdown", "md"], csv: ["CSV", "csv"], svg: ["SVG", "svg"],
  dot: ["DOT", "dot"], text: ["Text", "txt"], json: ["JSON", "json"],
};

const PROSE = ["latex", "markdown", "text"], TABLES = [...PROSE, "csv", "json"], DRAWINGS = ["svg", "latex", "dot"];

/** `words` are the command's own, of which METHOD stands for the chosen --method; there are none for
 * the reader's text. What has no `formats` to choose from has the suffix in its `name`.
 * @typedef {{title: string, name: string, words?: string[], formats?: string[]}} Handout */

/** @type {Record<string, Handout[]>} */
const HANDOUTS = {
  grammar: [
    { title: "An exercise sheet", name: "sheet", words: ["sheet", "METHOD"], formats: [...PROSE, "csv"] },
    { title: "The sheet's answers", name: "answers", words: ["sheet", "METHOD", "--answers"], formats: [...PROSE, "csv"] },
    { title: "FIRST and FOLLOW", name: "sets", words: ["sets"], formats: TABLES },
    { title: "The sets, round by round", name: "rounds", words: ["sets", "--steps"], formats: TABLES },
    { title: "The automaton", name: "states", words: ["states", "METHOD"], formats: [...DRAWINGS, "markdown", "text", "json"] },
    { title: "The table", name: "table", words: ["table", "METHOD"], formats: [...TABLES, "svg"] },
    { title: "The conflicts", name: "conflicts", words: ["conflicts", "METHOD"], formats: [...PROSE, "json"] },
    { title: "The classes", name: "classes", words: ["classify"], formats: [...PROSE, "json"] },
    { title: "This view, as a web page", name: "grammar.html", words: ["page"] },
    { title: "The grammar", name: "grammar.txt" },
  ],
  pattern: [
    { title: "All the working", name: "pattern", words: ["--steps"], formats: TABLES },
    { title: "The NFA", name: "nfa", words: ["--automaton=nfa"], formats: DRAWINGS },
    { title: "The DFA", name: "dfa", words: ["--automaton=dfa"], formats: DRAWINGS },
    { title: "The minimal DFA", name: "minimal", words: ["--automaton=minimal"], formats: DRAWINGS },
  ],
  c: [
    { title: "Assembly", name: "main.s", words: ["-S"] },
    { title: "Tokens", name: "tokens", words: ["--emit=tokens"], formats: ["text", "json"] },
    { title: "The parser's steps", name: "trace", words: ["--emit=trace"], formats: ["text", "json"] },
    { title: "The syntax tree", name: "ast", words: ["--emit=ast"], formats: ["text", "dot", "json"] },
    { title: "Three-address code", name: "ir", words: ["--emit=ir"], formats: ["text", "dot", "json"] },
    { title: "Optimized code", name: "opt", words: ["--emit=opt"], formats: ["text", "dot", "json"] },
    { title: "This view, as a web page", name: "main.html", words: ["--explore"] },
    { title: "The program", name: "main.c" },
  ],
};

/** @param {Workspace} space @param {Handout} handout @param {string} method @param {string} format */
async function makeHandout(space, { name, words, formats }, method, format) {
  const text = space.editor.text;
  if (!words) return { name, output: text, errors: "" };
  const all = words.map((word) => (word === "METHOD" ? `--method=${method}` : word));
  const { output, errors } = await runInMode(space.mode, formats ? [...all, `--format=${format}`] : all, text);
  return { name: formats ? `${name}.${FORMATS[format][1]}` : name, output, errors };
}

/** @param {string} name @param {string} output @param {string} url */
function previewOf(name, output, url) {
  const MOST_SHOWN = 20000;
  if (name.endsWith(".svg")) return html("img", [], { src: url, alt: name });
  if (name.endsWith(".html")) return html("p", ["One file, which needs no server and no network."]);
  return html("pre", [output.length > MOST_SHOWN ? output.slice(0, MOST_SHOWN) + "\n…" : output]);
}

/** @param {Workspace} space */
function showDownload(space) {
  const handouts = HANDOUTS[space.mode.name], preview = html("div", [], { class: "preview", tabindex: 0 });
  const save = html("a", [], { class: "main" });
  const what = menu(Object.fromEntries(handouts.map(({ title }) => title).entries()), "0", choose);
  const method = methodMenu(space, draw), format = menu({}, "", draw);
  const methodLabel = labelled("Method", method), formatLabel = labelled("Format", format);

  function choose() {
    const { words, formats = [] } = handouts[+what.value], before = format.value;
    replace(format, formats.map((value) => html("option", [FORMATS[value][0]], { value })));
    if (formats.includes(before)) format.value = before;
    methodLabel.hidden = !words?.includes("METHOD");
    formatLabel.hidden = !formats.length;
    draw();
  }

  let latest = 0;
  async function draw() {
    const turn = ++latest;
    save.hidden = true;
    const { name, output, errors } = await makeHandout(space, handouts[+what.value], method.value, format.value);
    if (turn !== latest) return;
    URL.revokeObjectURL(save.href);
    const href = URL.createObjectURL(new Blob([output], { type: name.endsWith(".svg") ? "image/svg+xml" : "application/octet-stream" }));
    replace(fill(save, { href, download: name }, []), [`Save ${name}`]);
    save.hidden = !output;
    replace(preview, [output ? previewOf(name, output, href) : html("pre", [errors], { class: "error" })]);
  }

  showDialog("Download", [html("p", [labelled("What", what), methodLabel, formatLabel, save], { class: "row" }), preview], "wide download");
  choose();
}

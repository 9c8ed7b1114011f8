// The reader's place, and its form in the address: a view, what it shows, and options.
//
//     #states/12&method=slr        #parse/id%20%2B%20id&step=3&pane=trace

/** An empty option is the usual one; for `step`, which counts from 1, that is the last.
 * @typedef {{view: string, subject: string, method: string, step: string, pane: string, start: string}} Place */

/** @type {Place} */
let place = { view: "overview", subject: "", method: "", step: "", pane: "", start: "" };

/** The subject of the Parse view. Other views' addresses carry it along, so that a reload keeps it. */
let sentence = "";

/** An address typed by hand may hold a bare %.
 * @param {string} text */
function decoded(text) {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** Unlike encodeURIComponent, this takes half a surrogate pair.
 * @param {string} text */
function encoded(text) {
  return encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\ufffd"));
}

/** @param {string} text */
function readPlace(text) {
  const [path, ...pairs] = text.split(/&(?=(?:method|step|pane|start|sentence)=)/);
  const options = Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s, 2).map(decoded)));
  const [view, subject = ""] = path.split(/\/(.*)/s);
  const { method = "", step = "", pane = "", start = "" } = options;
  place = { view: view || "overview", subject: decoded(subject), method, step, pane, start };
  sentence = view === "parse" ? place.subject : options.sentence ?? sentence;
}

/** @param {Partial<Place>} target  By default it has the present method. */
function placeText({ view = place.view, subject = "", method = place.method, step = "", pane = "", start = "" }, carried = "") {
  const options = Object.entries({ method, step, pane, start, sentence: carried }).filter(([, value]) => value);
  return [view + (subject && `/${encoded(subject)}`), ...options.map(([name, value]) => `${name}=${encoded(value)}`)].join("&");
}

/** Changes the place and its address, but draws nothing.
 * @param {Partial<Place>} changes @param {boolean} isNewEntry  whether Back should return to the place before */
function notePlace(changes, isNewEntry = false) {
  place = { ...place, ...changes };
  if (place.view === "parse") sentence = place.subject;
  writeAddress(placeText(place, place.view === "parse" ? "" : sentence), isNewEntry);
}

/** @param {Child[]} children @param {Partial<Place>} target @param {Attributes} attributes */
function linkTo(children, target, attributes = {}) {
  return html("a", children, { href: `#${placeText(target)}`, ...attributes });
}

/** The step that the address names, from 0.
 * @param {number} count */
function stepInPlace(count) {
  return /^\d+$/.test(place.step) ? Number(place.step) - 1 : count - 1;
}

/** @param {Stepper} stepper */
function noteStep({ index, count }) {
  notePlace({ step: index === count - 1 ? "" : String(index + 1) });
}

/** @param {Data} source */
function methodIn(source) {
  return place.method || source.method;
}

const isLl = (source = data) => methodIn(source) === "ll1";

/** The key of a part for the present method.
 * @param {string} name */
const keyFor = (name, source = data) => `${name}:${methodIn(source)}`;

/** @returns {Automaton} */
const theAutomaton = () => data[keyFor("parser")];

/** @returns {LlTable} */
const theLlTable = () => data["parser:ll1"];

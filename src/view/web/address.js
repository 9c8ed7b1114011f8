// Where a page gets its data and keeps its place: on its own, or inside the playground.
//
// The place is the text after "#" in the address, so reloading, links and Back all work. A page
// chooses that text's form, and must percent-encode any "&theme=" in it, which holds the theme.

/** What the playground gives a page that it holds in a frame. `run` runs lrcc-grammar.
 * @typedef {{readAddress: () => string, writeAddress: (text: string) => void,
 *   run: (words: string[]) => Promise<{status: number, output: string, errors: string}>}} Host */

/** @type {Host | undefined} */
const pageHost = Reflect.get(window, "host");

const THEME_IN_ADDRESS = /(?:^|&)theme=(light|dark)$/;

const address = {
  /** The place, which the address bar may not show yet. */
  text: "",
  /** When the address bar was last changed.
   * @type {number[]} */
  times: [],
  timer: 0,
  listener: () => {},
};

/** The page's place, without the "#". */
function readAddress() {
  return pageHost ? pageHost.readAddress() : address.text;
}

/** Records the page's place, without calling the listener.
 * @param {string} text @param {boolean} isNewEntry  whether Back should return to the place before */
function writeAddress(text, isNewEntry = false) {
  if (text === readAddress()) return;
  if (pageHost) return pageHost.writeAddress(text);
  address.text = text;
  updateAddressBar(isNewEntry);
}

/** Browsers refuse more than a hundred changes in ten seconds, which a held key would make.
 * @param {boolean} isNewEntry */
function updateAddressBar(isNewEntry) {
  const now = performance.now(), theme = document.documentElement.dataset.theme;
  clearTimeout(address.timer);
  address.times = address.times.filter((time) => time > now - 10000);
  if (address.times.length >= 50 && now - address.times[address.times.length - 1] < 250 && !isNewEntry) {
    address.timer = setTimeout(updateAddressBar, 250, false);
    return;
  }
  address.times.push(now);
  const hash = "#" + [address.text, theme && `theme=${theme}`].filter(Boolean).join("&");
  if (isNewEntry) history.pushState(null, "", hash);
  else history.replaceState(history.state, "", hash);
}

function readAddressBar() {
  const hash = location.hash.slice(1), theme = THEME_IN_ADDRESS.exec(hash)?.[1];
  clearTimeout(address.timer);
  address.text = hash.replace(THEME_IN_ADDRESS, "");
  // A plain link names no theme, and keeps the one that was chosen.
  if (theme) document.documentElement.dataset.theme = theme;
  else if (document.documentElement.dataset.theme) updateAddressBar(false);
}

/** The browser or the host calls this when something other than the page has changed the address. */
function addressChanged() {
  if (!pageHost) readAddressBar();
  address.listener();
}

/** Starts a page. If the JSON of an element called "data" follows the page, that is shown.
 * @param {(data: any) => void} show  the page's showData
 * @param {() => void} followAddress  shows the place that readAddress now gives */
function startPage(show, followAddress) {
  address.listener = followAddress;
  if (!pageHost) {
    readAddressBar();
    addEventListener("hashchange", addressChanged);
  }
  addEventListener("DOMContentLoaded", () => {
    const text = document.getElementById("data")?.textContent;
    if (text) show(JSON.parse(text));
  });
}

/** A host sets the data-theme of its frames' <html> itself. */
function switchTheme() {
  if (pageHost) return;
  const dataset = document.documentElement.dataset;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  updateAddressBar(false);
}

function themeButton() {
  const element = button(["◐"], switchTheme, { class: "theme", title: "Light or dark (T)", "aria-label": "Light or dark" });
  element.hidden = Boolean(pageHost);
  return element;
}

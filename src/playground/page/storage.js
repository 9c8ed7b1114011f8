// Keeps what was typed in the browser's storage, so that neither a reload nor a link loses it.
//
// A session is what one tab shows, and a new tab starts from the latest. Besides, every text that the
// reader has edited is kept as a draft, which opening an example, a file or a link leaves alone.

/** `place` is the address of the page in the frame. `draft` is a key in the storage, once edited.
 * `table` is what the Check dialog holds.
 * @typedef {{text: string, place: string, draft?: string, table?: string}} Work */
/** @typedef {{mode: string, level: string, machine: string, works: Record<string, Work>}} Session */
/** @typedef {{key: string, mode: string, text: string, time: number}} Draft */

const SESSION_KEY = "lrcc-playground", DRAFT_PREFIX = "lrcc-playground-draft-";

/** For each mode. */
const MOST_DRAFTS = 20;

/** A browser may forbid storage, or have no room left in it.
 * @template T @param {() => T} action */
function tryStorage(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @param {"sessionStorage" | "localStorage"} storage @param {string} key */
function readStored(storage, key) {
  return tryStorage(() => JSON.parse(window[storage].getItem(key) ?? "null"));
}

/** @param {"sessionStorage" | "localStorage"} storage @param {string} key @param {object} value */
function writeStored(storage, key, value) {
  if (!tryStorage(() => (window[storage].setItem(key, JSON.stringify(value)), true)))
    showNotice("This browser will not store your work, so a reload may lose it. Use Link or Download to keep it.");
}

/** @type {Session} */
const session = { mode: "grammar", level: "2", machine: "x86_64", works: {}, ...(readStored("sessionStorage", SESSION_KEY) ?? readStored("localStorage", SESSION_KEY)) };

function saveSession() {
  writeStored("sessionStorage", SESSION_KEY, session);
  writeStored("localStorage", SESSION_KEY, session);
}

/** The newest first.
 * @param {string} mode @returns {Draft[]} */
function draftsOf(mode) {
  const keys = tryStorage(() => Object.keys(localStorage).filter((key) => key.startsWith(DRAFT_PREFIX))) ?? [];
  return keys.map((key) => readStored("localStorage", key)).filter((draft) => draft?.mode === mode).sort((a, b) => b.time - a.time);
}

/** If another tab has changed the draft meanwhile, this one goes on in a draft of its own.
 * @param {string} mode @param {string} text */
function saveEdit(mode, text) {
  const work = session.works[mode];
  if (!work.draft || readStored("localStorage", work.draft)?.text !== work.text) {
    work.draft = DRAFT_PREFIX + Math.random().toString(36).slice(2);
    for (const old of draftsOf(mode).slice(MOST_DRAFTS - 1)) localStorage.removeItem(old.key);
  }
  work.text = text;
  writeStored("localStorage", work.draft, { key: work.draft, mode, text, time: Date.now() });
  saveSession();
}

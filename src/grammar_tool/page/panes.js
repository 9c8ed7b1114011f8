// Two panes that stay quick with any grammar: one filled as it is scrolled, and an index to search.

/** What a view puts in a Flow. Having added to an earlier element, it yields nothing.
 * @typedef {Generator<Element | void, void>} Content */

/** Makes its content only a little further than the reader has scrolled, and remembers where that was. */
class Flow {
  constructor() {
    this.element = html("div", [], { class: "flow", tabindex: -1, "data-focus": "" });
    /** @type {Content | undefined} */
    this.content = undefined;
    this.key = "";
    /** @type {Map<string, number>} */
    this.positions = new Map();
    const follow = () => {
      if (!this.element.clientHeight) return;
      this.positions.set(this.key, this.element.scrollTop);
      this.fillPast(this.element.scrollTop);
    };
    this.element.addEventListener("scroll", follow, { passive: true });
    addEventListener("resize", follow);
  }

  /** @param {Content} content */
  show(content) {
    this.content = content;
    this.key = `${place.view}/${place.subject}`;
    const top = this.positions.get(this.key) ?? 0;
    this.element.replaceChildren();
    this.fillPast(top);
    this.element.scrollTop = top;
  }

  /** Measuring costs a layout, so each batch is twice the one before.
   * @param {number} top */
  fillPast(top) {
    const { element } = this, isFull = () => element.scrollHeight > top + 1.5 * innerHeight;
    for (let batch = 8; this.content && !(element.firstChild && isFull()); batch *= 2) {
      for (let i = 0; i < batch && this.content; i++) {
        const { done, value } = this.content.next();
        if (done) this.content = undefined;
        else if (value) element.append(value);
      }
    }
  }
}

/** `names` are what it is called, for an exact match.
 * @typedef {Label & {names: string[]}} IndexEntry */

/** Lower is better: the very name, the same in another case, a start, any part. Infinity is no match.
 * @param {IndexEntry} entry @param {string} query */
function matchRank({ names, text }, query) {
  const plain = names.flatMap((name) => [name, name.replace(/^(["'])(.+)\1$/, "$2")]);
  const lower = plain.map((name) => name.toLowerCase()), wanted = query.toLowerCase();
  const tests = [plain.includes(query), lower.includes(wanted), lower.some((name) => name.startsWith(wanted)),
    [...lower, text.toLowerCase()].some((name) => name.includes(wanted))];
  return tests.includes(true) ? tests.indexOf(true) : Infinity;
}

/** A list to choose from, with a box that narrows it. On a phone the list drops down from the box. */
class Index {
  /** @param {string} what */
  constructor(what) {
    /** @type {IndexEntry[]} */
    this.entries = [];
    /** @type {IndexEntry[]} */
    this.matches = [];
    this.cursor = 0;
    this.box = html("input", [], { type: "search", placeholder: `Find ${what}`, "aria-label": `Find ${what}`, ...PLAIN_TYPING });
    this.list = new LazyList(html("nav", [], { tabindex: -1 }));
    this.element = html("aside", [this.box, this.list.pane], { class: "index" });
    /** @type {Keys} */
    this.keys = { "/": () => this.box.select() };
    this.box.addEventListener("input", () => this.open());
    this.box.addEventListener("focus", () => this.open());
    this.box.addEventListener("keydown", (event) => this.takeKey(event));
    addEventListener("click", (event) => event.target !== this.box && this.element.classList.remove("open"));
  }

  /** @param {IndexEntry[]} entries */
  show(entries) {
    this.entries = entries;
    this.search();
  }

  open() {
    this.element.classList.add("open");
    this.search();
  }

  search() {
    const query = this.box.value.trim(), { entries } = this;
    this.matches = !query ? entries : entries.map((entry) => ({ entry, rank: matchRank(entry, query) }))
      .filter(({ rank }) => rank < Infinity).sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
    this.draw(query && document.activeElement === this.box ? 0 : this.matches.findIndex(({ target }) => target?.subject === place.subject));
  }

  /** @param {number} cursor */
  draw(cursor) {
    this.cursor = cursor;
    this.list.pane.classList.toggle("empty", !this.matches.length);
    this.list.show(this.matches.length, (i) => fill(labelLink(this.matches[i]), { "aria-current": String(i === cursor), tabindex: -1 }, []), cursor);
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    const change = { ArrowUp: -1, ArrowDown: 1 }[event.key], target = this.matches[Math.max(this.cursor, 0)]?.target;
    if (change) {
      event.preventDefault();
      this.draw(Math.max(0, Math.min(this.cursor + change, this.matches.length - 1)));
    } else if (event.key === "Escape" || (event.key === "Enter" && target)) {
      this.element.classList.remove("open");
      this.box.value = "";
      this.box.blur();
      if (event.key === "Enter" && target) follow(placeText(target));
      else this.search();
    }
  }
}

/** For a box in which symbols are typed. */
const PLAIN_TYPING = { spellcheck: "false", autocapitalize: "off", autocorrect: "off", autocomplete: "off" };

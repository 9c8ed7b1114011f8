// One mode's editor and, in a frame beside it, the page that follows the text.

/** What src/view/web/address.js and each page's script put in their window.
 * @typedef {Window & {showData: (data: unknown) => Promise<void> | void, addressChanged: () => void}} FramedPage */

/** In characters. A text area is slow with much more. */
const LONGEST_TEXT = 200000;

class Workspace {
  /** @param {Mode} mode */
  constructor(mode) {
    this.mode = mode;
    session.works[mode.name] ??= { text: examplesOf(mode.name)[0].text, place: "" };
    this.editor = new Editor(mode, () => this.takeEdit());
    this.editor.text = this.work.text;
    this.editor.area.addEventListener("paste", takePastedLink);
    this.frame = html("iframe", [], { title: `${mode.title}: the view` });
    this.warning = html("p", [], { class: "out-of-date", hidden: "" });
    const view = html("section", [this.frame, this.warning], { class: "view" });
    this.element = html("main", [this.editor.element, makeDivider(this.editor.element), view], { id: mode.name, hidden: "" });
    /** @type {Promise<FramedPage> | undefined} */
    this.page = undefined;
    /** The text that the page shows, which is the last that could be read.
     * @type {string | undefined} */
    this.shownText = undefined;
    this.isStale = true;
    /** Whether the page has yet to hear of a place that it did not choose. */
    this.hasMoved = false;
    /** @type {Promise<void> | undefined} */
    this.updating = undefined;
  }

  get work() {
    return session.works[this.mode.name];
  }

  takeEdit() {
    if (this.editor.text.length <= LONGEST_TEXT) saveEdit(this.mode.name, this.editor.text);
    this.update();
  }

  /** Puts other work in the editor. What was there stays among the drafts, if the reader wrote it.
   * @param {Work} work */
  open(work) {
    if (work.text.length > LONGEST_TEXT) return showNotice(`That is over the playground's limit of ${LONGEST_TEXT} characters.`);
    const earlier = this.work;
    this.editor.text = work.text;
    const isSame = this.editor.text === earlier.text;
    session.works[this.mode.name] = { draft: isSame ? earlier.draft : undefined, ...work, text: this.editor.text };
    if (earlier.draft && !isSame) showNotice("What you had typed is kept under Examples. ", button(["Bring it back"], () => this.open(earlier)));
    else hideNotice();
    saveSession();
    this.hasMoved = true;
    this.update();
  }

  /** Keys that come during an update make one more, not one each. */
  update() {
    this.isStale = true;
    if (this.updating) loseInterest();
    else this.updating = this.catchUp().finally(() => (this.updating = undefined));
  }

  async catchUp() {
    this.element.ariaBusy = "true";
    try {
      while (this.isStale) await this.refresh();
    } finally {
      this.element.ariaBusy = "false";
    }
  }

  async refresh() {
    this.isStale = false;
    const text = this.editor.text;
    const tooLong = { output: "", errors: `playground: error: the text is over the limit of ${LONGEST_TEXT} characters` };
    const [page, { output, errors }] = await Promise.all([
      (this.page ??= this.loadPage()), text.length > LONGEST_TEXT ? tooLong : runInMode(this.mode, this.mode.data, text)]);
    // The place in a link belongs to the link's text, and an older failure is of no interest.
    if (this.isStale && (this.hasMoved || !output)) return;
    this.editor.showMessages(output ? errors : `${errors}\n${this.mode.advice?.(text) ?? ""}`);
    this.warning.hidden = Boolean(output);
    this.warning.textContent = this.shownText === undefined ? "There is nothing to show yet." : "This shows the last text that could be read.";
    if (!output) return;
    const { hasMoved, work } = this, place = work.place;
    this.shownText = text;
    this.hasMoved = false;
    await page.showData(JSON.parse(output));
    if (!hasMoved) return;
    work.place = place;
    page.addressChanged();
  }

  /** @returns {Host & {setGrammar: (text: string) => void}} */
  makeHost() {
    return {
      readAddress: () => this.work.place,
      writeAddress: (place) => {
        if (!this.hasMoved) this.work.place = place;
        saveSession();
      },
      run: (words) => runInMode(this.mode, words, this.shownText ?? ""),
      setGrammar: (text) => this.open({ text, place: "" }),
    };
  }

  /** The page is unchanged, but for one script before its own.
   * @returns {Promise<FramedPage>} */
  loadPage() {
    Reflect.set(this.frame, "hostOfPage", this.makeHost());
    const greeting = "<script>window.host = frameElement.hostOfPage;<\/script>";
    this.frame.srcdoc = archivedText(`${this.mode.name}.html`).replace("<body>", "<body>" + greeting);
    return new Promise((resolve) => this.frame.addEventListener("load", () => {
      this.passOnTheme();
      resolve(/** @type {FramedPage} */ (this.frame.contentWindow));
    }));
  }

  passOnTheme() {
    const theme = document.documentElement.dataset.theme;
    if (theme) this.frame.contentDocument?.documentElement.setAttribute("data-theme", theme);
  }
}

/** The bar that sizes the editor, by dragging or by the arrow keys.
 * @param {HTMLElement} editor */
function makeDivider(editor) {
  const divider = html("div", [], { class: "divider", role: "separator", tabindex: 0, "aria-label": "Size of the editor" });
  const isUpright = () => divider.offsetHeight > divider.offsetWidth;
  const moveTo = (/** @type {number} */ x, /** @type {number} */ y) => {
    const { left, top } = editor.getBoundingClientRect();
    editor.style.setProperty(isUpright() ? "--width" : "--height", `${Math.max(isUpright() ? x - left : y - top, 0)}px`);
  };
  divider.addEventListener("pointerdown", (event) => divider.setPointerCapture(event.pointerId));
  divider.addEventListener("pointermove", (event) => divider.hasPointerCapture(event.pointerId) && moveTo(event.x, event.y));
  divider.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -40, ArrowUp: -40, ArrowRight: 40, ArrowDown: 40 }[event.key], { right, bottom } = editor.getBoundingClientRect();
    if (step) moveTo(right + step, bottom + step);
  });
  return divider;
}

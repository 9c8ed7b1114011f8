// The controls that go through numbered steps: back, on, play, and a slider.

/** `show` draws the step at `index`. Back and Step pass over a step that `isFolded`, though `go` can
 * land on it. Playing stops at one that `isStop`. Nothing steps on from one that `isWaiting`.
 * @typedef {{show: () => void, isFolded?: (index: number) => boolean,
 *   isStop?: (index: number) => boolean, isWaiting?: (index: number) => boolean}} Steps */

/** For showKeyList.
 * @type {[string, string][]} */
const STEPPER_KEYS = [["← →", "Step back, step on"], ["Space", "Play or pause"], ["Home End", "First step, last step"]];

class Stepper {
  /** @param {Steps} steps */
  constructor(steps) {
    this.steps = steps;
    this.index = 0;
    this.count = 1;
    this.timer = 0;
    /** @type {Keys} */
    this.keys = {
      ArrowLeft: () => this.move(-1),
      ArrowRight: () => this.move(1),
      Home: () => this.go(0),
      End: () => this.go(this.count - 1),
      " ": () => (this.timer ? this.pause() : this.play()),
    };
    this.playButton = button(["Play"], this.keys[" "], { class: "play", title: "Space" });
    this.slider = html("input", [], { type: "range", min: 0, value: 0, "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.go(this.unfolded(Number(this.slider.value), 1)));
    this.counter = span("counter");
    const speeds = Object.entries({ Slow: 1500, Steady: 600, Fast: 80 });
    this.speed = html("select", speeds.map(([name, value]) => html("option", [name], { value })), { "aria-label": "Speed" });
    this.speed.selectedIndex = 1;
    this.speed.addEventListener("change", () => this.timer && this.play());
    this.element = html("div", [
      button(["⇤"], this.keys.Home, { class: "rewind", title: "First step (Home)", "aria-label": "First step" }),
      button(["←", span("word", " Back")], this.keys.ArrowLeft, { class: "back", "aria-label": "Step back" }),
      this.playButton,
      button([span("word", "Step "), "→"], this.keys.ArrowRight, { class: "step", "aria-label": "Step on" }),
      this.slider, this.counter, this.speed,
    ], { class: "stepper" });
  }

  /** Takes a new list of steps, or a new place in it, without calling `show`.
   * @param {number} count @param {number} index */
  reset(count, index = this.index) {
    this.count = Math.max(count, 1);
    this.index = Math.max(0, Math.min(index, this.count - 1));
    this.slider.max = String(this.count - 1);
    this.slider.value = String(this.index);
    this.counter.textContent = `${this.index + 1} / ${this.count}`;
  }

  /** @param {number} index */
  go(index) {
    this.reset(this.count, index);
    const { isStop, isWaiting } = this.steps;
    if (this.index === this.count - 1 || isStop?.(this.index) || isWaiting?.(this.index)) this.pause();
    this.steps.show();
  }

  /** The nearest step in a direction that is not folded.
   * @param {number} index @param {number} direction */
  unfolded(index, direction) {
    while (index > 0 && index < this.count - 1 && this.steps.isFolded?.(index)) index += direction;
    return index;
  }

  /** @param {number} direction */
  move(direction) {
    if (direction < 0 || !this.steps.isWaiting?.(this.index)) this.go(this.unfolded(this.index + direction, direction));
  }

  play() {
    this.pause();
    if (this.index === this.count - 1) this.go(0);
    if (this.steps.isWaiting?.(this.index)) return;
    this.timer = setInterval(() => this.move(1), Number(this.speed.value));
    this.playButton.textContent = "Pause";
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.playButton.textContent = "Play";
  }
}

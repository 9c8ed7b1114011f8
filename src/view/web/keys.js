// Keys that work anywhere on a page, and the dialog that lists them.

/** By KeyboardEvent.key, with letters in lower case.
 * @typedef {Record<string, () => void>} Keys */

/** Whether the control that has the focus needs this key itself.
 * @param {Element} target @param {string} key */
function isKeyOfControl(target, key) {
  if (target.closest("dialog, textarea, select, [contenteditable]")) return true;
  if (target.matches("input:not([type=checkbox], [type=radio], [type=range])")) return true;
  return (key === " " || key === "Enter") && target.matches("a, button, summary, [type=checkbox], [role=button]");
}

/** A control that is clicked gives up the focus, or the next Space would work it again.
 * @param {() => Keys} currentKeys */
function listenToKeys(currentKeys) {
  let isPointing = false;
  addEventListener("pointerdown", () => (isPointing = true), true);
  addEventListener("keydown", () => (isPointing = false), true);
  const release = (/** @type {string} */ controls) => () => {
    const focused = document.activeElement;
    if (isPointing && focused?.matches(controls) && !focused.closest("dialog")) /** @type {HTMLElement} */ (focused).blur();
  };
  addEventListener("click", release("a, button, summary, [type=checkbox], [role=button]"));
  addEventListener("mouseup", release(".lazy, .scroller"));
  addEventListener("change", release("select"));
  addEventListener("close", release("button"), true);
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key, action = currentKeys()[key];
    if (!action || event.defaultPrevented || event.metaKey || event.ctrlKey !== event.altKey) return; // both are AltGr
    if (isKeyOfControl(/** @type {Element} */ (event.target), key)) return;
    event.preventDefault();
    action();
  });
}

/** Opens the list of keys.
 * @param {Record<string, [keys: string, effect: string][]>} groups  by heading; spaces divide the keys */
function showKeyList(groups) {
  const rows = Object.entries(groups).flatMap(([heading, entries]) => [
    html("tr", [html("th", [heading], { colspan: 2 })]),
    ...entries.map(([keys, effect]) =>
      html("tr", [html("td", keys.split(" ").map((key) => html("kbd", [key]))), html("td", [effect])])),
  ]);
  const close = html("form", [html("button", ["Close"])], { method: "dialog" });
  const dialog = html("dialog", [html("table", rows, { class: "key-list" }), close], { "aria-label": "Keys" });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

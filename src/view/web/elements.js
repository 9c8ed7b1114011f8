// Making and finding elements. Text is never read as markup.
"use strict";

/** @typedef {Node | string} Child */
/** @typedef {Record<string, string | number>} Attributes */

/** Gives an element its attributes, and adds children to it.
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
  for (const child of children) element.append(child);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Child[]} children @param {Attributes} attributes */
function html(tag, children = [], attributes = {}) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
function svg(tag, attributes, children = []) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} kind  its classes @param {Child[]} children */
function span(kind, ...children) {
  return html("span", children, { class: kind });
}

/** @param {Child[]} children @param {() => void} action @param {Attributes} attributes */
function button(children, action, attributes = {}) {
  const element = html("button", children, attributes);
  element.addEventListener("click", () => action());
  return element;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Unlike replaceChildren, this takes any number of them.
 * @param {Element} element @param {Child[]} children */
function replace(element, children) {
  element.replaceChildren();
  fill(element, {}, children);
}

/** "1 state", "2 states".
 * @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Scrolls a pane, and nothing around it, if the element is not wholly inside it.
 * @param {Element} pane @param {Element | null | undefined} element */
function reveal(pane, element) {
  if (!element) return;
  const outer = pane.getBoundingClientRect(), inner = element.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.top + pane.clientHeight)
    pane.scrollTop += inner.top - outer.top - Math.max(pane.clientHeight - inner.height, 0) / 3;
  if (inner.left < outer.left || inner.right > outer.left + pane.clientWidth)
    pane.scrollLeft += inner.left - outer.left - Math.max(pane.clientWidth - inner.width, 0) / 2;
}

/** The width of a letter in a drawing, whose type is 14 units high. */
const LETTER = 8.45;

/** A drawing's unit in rem, so that it grows with the page's type. */
const DRAWING_UNIT = 0.064;

/** @param {string} title @param {number} width @param {number} height @param {Child[]} children */
function drawing(title, width, height, children) {
  const style = `width: ${width * DRAWING_UNIT}rem; height: ${height * DRAWING_UNIT}rem`;
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, style, role: "group", "aria-label": title }, children);
}

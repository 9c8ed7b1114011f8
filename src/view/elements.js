// What the pages of `lrcc --explore` and `lrcc-grammar page` share: making elements, and the theme.
"use strict";

/** @typedef {Node | string} Child */

/** Gives an element its attributes and children. Text is never read as markup.
 * @template {Element} T
 * @param {T} element @param {Record<string, string | number>} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Child[]} children @param {Record<string, string | number>} attributes */
function html(tag, children = [], attributes = {}) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
function svg(tag, attributes, children = []) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function switchTheme() {
  const dataset = document.documentElement.dataset;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

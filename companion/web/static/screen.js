// Draws the whole page again whenever something that it shows has changed. Preact finds the difference.

import { recall } from "./prefs.js";
import { h, render } from "./vendor.js";

const darkness = matchMedia("(prefers-color-scheme: dark)");
/** @type {() => Content} */
let page = () => null;

/** @param {() => Content} component */
export function mount(component) {
  page = component;
  darkness.addEventListener("change", redraw);
  redraw();
}

export function redraw() {
  const theme = recall("theme") ?? "auto";
  document.documentElement.dataset.theme = theme === "auto" ? (darkness.matches ? "dark" : "light") : theme;
  render(h(page, {}), elementById("page"));
}

/** Keeps the screen on from now on. Browsers allow it only over HTTPS and on this computer, and Safari only at a tap. */
export function stayAwake() {
  document.addEventListener("visibilitychange", stayAwake);
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => addEventListener("click", stayAwake, { once: true }));
}

/** One of the elements that are in the HTML file. @param {string} id */
export function elementById(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** A `class` attribute. @param {(string | false | null | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * Where a pointer is, in the coordinates of the drawing that `element` is part of.
 * @param {MouseEvent} event @param {Element} element
 */
export function pointIn({ clientX, clientY }, element) {
  return new DOMPoint(clientX, clientY).matrixTransform(element.closest("svg")?.getScreenCTM()?.inverse());
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

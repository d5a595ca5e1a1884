// Moves between views so that the browser's Back does what people expect.

import { useState } from "./vendor.js";

/** @typedef {{ hash: string, scroll: number, kept: Record<string, unknown> }} Place an entry in the browser's history */

/** @type {Map<number, Place>} */
const places = new Map();
/** @type {Place} */
let place = { hash: "", scroll: 0, kept: {} };

history.scrollRestoration = "manual";

/** Call it when the address has changed. */
export function arrive() {
  if (!history.state?.id) history.replaceState({ id: Math.random(), from: place.hash }, "");
  place.scroll = scrollY;
  place = places.get(history.state.id) ?? { hash: location.hash || "#/table", scroll: 0, kept: {} };
  places.set(history.state.id, place);
}

/** Scrolls to where this view was left, or with `evenToTop` to the top of a new one. */
export function restoreScroll(evenToTop = false) {
  if (place.scroll || evenToTop) scrollTo(0, place.scroll);
  if (!evenToTop) place.scroll = 0;
}

/**
 * State that is there again when Back returns to the view.
 * @template T @param {string} name @param {T} initial @returns {[T, (value: T) => void]}
 */
export function useRemembered(name, initial) {
  const [{ kept }] = useState(place);
  const [value, setValue] = useState(name in kept ? /** @type {T} */ (kept[name]) : initial);
  kept[name] = value;
  return [value, setValue];
}

/** Goes to `hash` and leaves the present view out of the history, so that Back cannot reopen it. @param {string} hash */
export function leaveFor(hash) {
  const from = history.state?.from;
  if (from === hash || (hash === "#/table" && from?.startsWith("#watch="))) return history.back();
  history.replaceState({ id: Math.random(), from }, "", hash);
  dispatchEvent(new Event("hashchange"));
}

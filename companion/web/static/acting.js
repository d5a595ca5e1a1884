// Sends the players' choices to the table. After each, the game's buttons rest for a moment, as the
// table's own button does: a slow double tap on Done would otherwise roll before anyone could double.

import { post } from "./api.js";
import { redraw, sleep } from "./screen.js";
import { attempt } from "./widgets.js";

const REST = 1000; // milliseconds
const FOLLOWED_AT_ONCE = ["take", "play-on", "resume"]; // a roll may follow these, and costs nobody a choice

let unsettled = 0;

export const isResting = () => unsettled > 0;

/**
 * Acts on the game as it was in `state`, or says why not. Answers whether it was accepted.
 * @param {State} state @param {string} name
 */
export function act({ revision }, name, fields = {}) {
  return send("/api/action", { act: name, revision, ...fields }, FOLLOWED_AT_ONCE.includes(name) ? 0 : REST);
}

/** @param {State} state */
export function press({ revision }) {
  return send("/api/press", { revision }, REST);
}

/** @param {string} path @param {object} body @param {number} rest */
async function send(path, body, rest) {
  const rested = sleep(rest);
  unsettled++;
  redraw();
  try {
    return await attempt(() => post(path, body));
  } finally {
    rested.then(() => (unsettled--, redraw()));
  }
}

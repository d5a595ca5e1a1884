// Sends the players' choices to the table. After each, the game's buttons rest for a moment, as the
// table's own button does: a slow double tap on Done would otherwise roll before anyone could double.

import { post } from "./api.js";
import { sleep } from "./dom.js";
import { attempt } from "./widgets.js";

const REST = 1000; // milliseconds
const FOLLOWED_AT_ONCE = ["take", "play-on", "resume"]; // a roll may follow these, and costs nobody a choice

let unsettled = 0;

export const isResting = () => unsettled > 0;

/** Acts on the game as it was in `state`, or says why not. Answers whether it was accepted. */
export function act(state, name, fields = {}) {
  const rest = FOLLOWED_AT_ONCE.includes(name) ? 0 : REST;
  return send("/api/action", { act: name, revision: state.revision, ...fields }, rest);
}

export function press(state) {
  return send("/api/press", { revision: state.revision }, REST);
}

async function send(path, body, rest) {
  const rested = sleep(rest);
  count(1);
  try {
    return await attempt(() => post(path, body));
  } finally {
    rested.then(() => count(-1));
  }
}

function count(change) {
  unsettled += change;
  dispatchEvent(new Event("resting"));
}

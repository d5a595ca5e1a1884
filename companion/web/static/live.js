// Follows the table. Every message is the whole state, so reconnecting is all that catching up takes.

import { Refusal, request } from "./api.js";
import { currentKey, dropKey, keepKey, retryStoredKeys } from "./keys.js";
import { createParser } from "./vendor.js";

const SILENCE = 25_000; // the server says something at least every 15 s
const LONGEST_PAUSE = 4000;

export const live = {
  /** @type {"connecting" | "online" | "offline" | "unpaired"} */
  status: "connecting",
  role: "",
  isDirector: false,
  isDemo: false,
  /** @type {Variant[]} */
  variants: [],
  /** @type {State | null} */
  state: null,
  hadBadLink: false, // until that has been said
};

/** The rules of a game, by default the usual one. @param {string | null | undefined} name */
export function variantNamed(name) {
  return live.variants.find((variant) => variant.name === name) ?? live.variants[0];
}

/** @type {AbortController | null} */
let connection = null;
/** @type {(content?: unknown) => void} */
let onChange = () => {};
let failures = 0;
let timer = 0;
let source = "/api/events";

/** `listener` hears of each change, with the message that brought it, if one did. @param {typeof onChange} listener */
export function follow(listener) {
  onChange = listener;
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("online", reconnect);
  addEventListener("offline", reconnect);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  reconnect();
}

/** Follows the director's state, which has every verdict, until `signal` aborts. @param {AbortSignal} signal */
export function followAsDirector(signal) {
  /** @param {string} path */
  const use = (path) => ((source = path), reconnect());
  signal.addEventListener("abort", () => use("/api/events"));
  use("/api/director/events");
}

/** Connects afresh. A page that is out of sight holds no connection. @returns {Promise<void>} */
export async function reconnect() {
  clearTimeout(timer);
  connection?.abort();
  const mine = (connection = new AbortController());
  if (document.hidden) return;
  const key = currentKey();
  const reason = await listen(mine, key).catch((error) => error instanceof Refusal && error.reason);
  if (connection !== mine) return;
  clearTimeout(timer);
  if (reason === "no-key" && key !== null) {
    if (dropKey(key)) live.hadBadLink = true;
    if (currentKey() !== null) return reconnect();
  }
  if (reason === "director-only") live.isDirector = false;
  retryStoredKeys();
  live.status = reason === "no-key" ? "unpaired" : "offline";
  if (live.status === "offline") timer = setTimeout(reconnect, Math.min(250 * 2 ** failures++, LONGEST_PAUSE));
  onChange();
}

/** @param {AbortController} mine @param {string | null} key */
async function listen(mine, key) {
  const expectNews = () => {
    clearTimeout(timer);
    timer = setTimeout(() => mine.abort(), SILENCE);
  };
  expectNews();
  const { body } = await request(source, { signal: mine.signal });
  const parser = createParser({ onEvent: ({ event, data }) => receive(event, data, key) });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let piece; (piece = await reader?.read()) && !piece.done && connection === mine;) {
    expectNews();
    parser.feed(piece.value);
  }
}

/** @param {string | undefined} event @param {string} data @param {string | null} key */
function receive(event, data, key) {
  const content = JSON.parse(data);
  if (event === "hello") {
    Object.assign(live, { role: content.role, isDirector: content.is_director, isDemo: content.is_demo, variants: content.variants });
    if (key !== null) keepKey(key, content.role);
  } else {
    failures = 0;
    Object.assign(live, { status: "online", state: content });
    queueMicrotask(() => onChange(content)); // so that an error in drawing is reported, and not taken for a lost connection
  }
}

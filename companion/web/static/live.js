// Follows the table. Every message is the whole state, so reconnecting is all that catching up takes.

import { request } from "./api.js";
import { currentKey, dropKey, keepKey, retryStoredKeys } from "./keys.js";

const SILENCE = 25_000; // the server says something at least every 15 s
const LONGEST_PAUSE = 4000;

/** `status` is "connecting", "online", "offline" or "unpaired". `hadBadLink` lasts until it is shown. */
export const live = { status: "connecting", role: null, isDemo: false, state: null, hadBadLink: false };

let connection = null;
let onChange = () => {};
let failures = 0;
let timer;

export function follow(listener) {
  onChange = listener;
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("online", reconnect);
  addEventListener("offline", reconnect);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  reconnect();
}

/** A page that is out of sight holds no connection. */
export async function reconnect() {
  clearTimeout(timer);
  connection?.abort();
  const mine = (connection = new AbortController());
  if (document.hidden) return;
  const key = currentKey();
  const refusal = await listen(mine, key).catch((error) => error);
  if (connection !== mine) return;
  clearTimeout(timer);
  if (refusal?.reason === "no-key" && key !== null) {
    if (dropKey(key)) live.hadBadLink = true;
    if (currentKey() !== null) return reconnect();
  }
  retryStoredKeys();
  live.status = refusal?.reason === "no-key" ? "unpaired" : "offline";
  if (live.status === "offline") timer = setTimeout(reconnect, Math.min(250 * 2 ** failures++, LONGEST_PAUSE));
  onChange();
}

async function listen(mine, key) {
  const expectNews = () => {
    clearTimeout(timer);
    timer = setTimeout(() => mine.abort(), SILENCE);
  };
  expectNews();
  const reader = (await request("/api/events", { signal: mine.signal })).body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let piece; !(piece = await reader.read()).done && connection === mine; ) {
    expectNews();
    const events = (rest + decoder.decode(piece.value, { stream: true })).split("\n\n");
    rest = events.pop();
    events.forEach((event) => receive(event, key));
  }
}

function receive(event, key) {
  const data = /^data: (.*)$/m.exec(event);
  if (!data) return;
  const content = JSON.parse(data[1]);
  if (event.startsWith("event: hello")) {
    Object.assign(live, { role: content.role, isDemo: content.is_demo });
    keepKey(key, content.role);
  } else {
    failures = 0;
    Object.assign(live, { status: "online", state: content });
    onChange();
  }
}

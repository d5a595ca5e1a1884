// Requests to the table. Each carries the key in a header; there is no cookie.

import { recall, remember } from "./prefs.js";
import { hasWords, inMyLanguage, language, t } from "./words.js";

const PATIENCE = 15_000;
const HAS_DETAIL = ["bad-value", "storage"];

export class Refusal extends Error {
  constructor(content) {
    const key = `refusal.${hasWords(`refusal.${content.reason}`) ? content.reason : "failed"}`;
    const words = content.sentence ? inMyLanguage(content.sentence) : t(key);
    const isDetailed = HAS_DETAIL.includes(content.reason) && content.error !== content.sentence?.en;
    super(isDetailed && language === "en" ? `${words} (${content.error})` : words);
    this.reason = content.reason;
  }
}

let linkedWatchKey = null;

/** A pairing link is taken out of the address bar. A watch-only link stays, and unpairs nobody. */
export function takeKeyFromLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  if (link.has("watch")) remember("watch", (linkedWatchKey = link.get("watch")));
  if (link.has("key")) {
    useKey(link.get("key"));
    history.replaceState(null, "", "/");
  }
  return link.has("key") || link.has("watch");
}

export function useKey(key) {
  linkedWatchKey = null;
  remember("key", key);
}

export async function request(path, { body, signal = AbortSignal.timeout(PATIENCE) } = {}) {
  const key = linkedWatchKey || recall("key") || recall("watch") || "";
  const headers = /^[ -~]+$/.test(key) ? { Authorization: `Bearer ${key}` } : {};
  const posting = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, { headers, signal, ...posting }).catch(unreachable);
  if (!response.ok) throw new Refusal(await response.json().catch(() => ({})));
  return response;
}

export async function get(path) {
  return (await request(path)).json().catch(unreachable);
}

export async function getBlob(path) {
  return (await request(path)).blob().catch(unreachable);
}

export async function post(path, body = {}) {
  const answer = await (await request(path, { body })).json().catch(unreachable);
  if (answer.accepted === false) throw new Refusal(answer);
  return answer;
}

function unreachable() {
  throw new Refusal({ reason: "unreachable" });
}

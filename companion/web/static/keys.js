// The keys that this phone may have. One is stored only after the table has accepted it, so that an
// old link cannot unpair a phone.

import { recall, remember } from "./prefs.js";

/** @type {string | null} */
let linked = null;
let linkKind = "";
const refused = new Set();

/** The table's HTTPS port, if this connection can be overheard. Only the watch-only key is then sent. @type {number | null} */
export const httpsPort = isSecureContext ? null : (await (await fetch("/static/https.json")).json()).port;

/** This page over HTTPS. The key travels in the fragment, which a browser sends to nobody. */
export function secureLink() {
  const key = (linkKind === "watch" ? null : linked) ?? recall("key");
  const fragment = key ? new URLSearchParams({ [linkKind === "camera" ? "camera" : "key"]: key }) : "/pair";
  return `https://${location.hostname}:${httpsPort}/#${fragment}`;
}

/** A pairing link is taken out of the address bar. A watch-only link stays. Answers whether there was one. */
export function takeKeyFromLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const kind = ["key", "camera", "watch"].find((name) => link.has(name));
  if (!kind) return false;
  if (kind !== "watch" && httpsPort === null) history.replaceState(null, "", kind === "camera" ? "/#/filming" : location.pathname);
  linkKind = kind;
  tryKey(link.get(kind));
  return true;
}

/** Tries a key. With null, the page goes back to the stored keys. @param {string | null} key */
export function tryKey(key) {
  linked = key;
  refused.clear();
}

/** The earlier key is kept because the demo has a key of its own, at the same address as the table. */
export function currentKey() {
  const all = [linked, recall("key"), recall("earlier-key"), recall("watch")];
  const wantsToPlay = linked === null ? recall("key") !== null : linkKind !== "watch";
  const keys = httpsPort === null ? all : wantsToPlay ? [] : [linked, recall("watch")];
  return keys.find((key) => key !== null && !refused.has(key)) ?? null;
}

/** @param {string} key @param {string} role */
export function keepKey(key, role) {
  if (role === "watcher") return remember("watch", key);
  const earlier = recall("key");
  if (earlier && earlier !== key) remember("earlier-key", earlier);
  remember("key", key);
  linked = null;
}

/** Stops using a key. Answers whether it came from a link. @param {string} key */
export function dropKey(key) {
  refused.add(key);
  return key === linked;
}

/** The table may have been restarted with another key. */
export function retryStoredKeys() {
  if (refused.has(linked)) linked = null;
  refused.clear();
}

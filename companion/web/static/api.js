// Requests to the table. Each carries the key in a header; there is no cookie.

import { currentKey } from "./keys.js";
import { hasWords, inMyLanguage, t } from "./words.js";

const PATIENCE = 15_000;

export class Refusal extends Error {
  constructor({ reason, sentence }) {
    super(sentence ? inMyLanguage(sentence) : t(`refusal.${hasWords(`refusal.${reason}`) ? reason : "failed"}`));
    this.reason = reason;
  }
}

export async function request(path, { body, signal = AbortSignal.timeout(PATIENCE) } = {}) {
  const key = currentKey() ?? "";
  const headers = /^[ -~]+$/.test(key) ? { Authorization: `Bearer ${key}` } : {};
  const posting = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, { headers, signal, ...posting }).catch(unreachable);
  if (!response.ok) throw new Refusal(await response.json().catch(() => ({ reason: response.status === 503 ? "full" : "failed" })));
  return response;
}

export async function get(path) {
  return (await request(path)).json().catch(unreachable);
}

export async function getBlob(path) {
  return (await request(path)).blob().catch(unreachable);
}

/** Saves a route's answer as a file, under the name that the table gives it. */
export async function download(path, patience = PATIENCE) {
  const response = await request(path, { signal: AbortSignal.timeout(patience) });
  const disposition = response.headers.get("content-disposition");
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition);
  const link = document.createElement("a");
  link.download = encoded ? decodeURIComponent(encoded[1]) : /filename="(.*?)"/.exec(disposition)[1];
  // As plain text, some phones would add .txt to the name.
  const content = new Blob([await response.blob().catch(unreachable)], { type: "application/octet-stream" });
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function post(path, body = {}) {
  const answer = await (await request(path, { body })).json().catch(unreachable);
  if (answer.accepted === false) throw new Refusal(answer);
  return answer;
}

function unreachable() {
  throw new Refusal({ reason: "unreachable" });
}

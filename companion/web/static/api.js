// Requests to the table. Each carries the key in a header; there is no cookie.

import { currentKey } from "./keys.js";
import { hasWords, inMyLanguage, t } from "./words.js";

const PATIENCE = 15_000; // milliseconds

export class Refusal extends Error {
  /** @param {{ reason: string, sentence?: Sentence }} answer */
  constructor({ reason, sentence }) {
    super(sentence ? inMyLanguage(sentence) : t(`refusal.${hasWords(`refusal.${reason}`) ? reason : "failed"}`));
    this.reason = reason;
  }

  /** For `catch`: answers a refusal, and throws any other error on. @param {unknown} error */
  static only(error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** @param {string} path @param {{ body?: object, signal?: AbortSignal | null }} options */
export async function request(path, { body, signal = AbortSignal.timeout(PATIENCE) } = {}) {
  const key = currentKey() ?? "";
  const headers = /^[ -~]+$/.test(key) ? { Authorization: `Bearer ${key}` } : undefined;
  const posting = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(path, { headers, signal, ...posting }).catch(unreachable);
  if (response.ok) return response;
  throw new Refusal(await response.json().catch(() => ({ reason: response.status === 503 ? "full" : "failed" })));
}

/** @template T @param {string} path @param {Record<string, string>} [query] @returns {Promise<T>} */
export async function get(path, query) {
  return (await request(query ? `${path}?${new URLSearchParams(query)}` : path)).json().catch(unreachable);
}

/** @template T @param {string} path @param {object} body @param {AbortSignal | null} [signal] @returns {Promise<T>} */
export async function post(path, body = {}, signal) {
  const answer = await (await request(path, { body, signal })).json().catch(unreachable);
  if (answer.accepted === false) throw new Refusal(answer);
  return answer;
}

/**
 * A route's answer as a file, with any name that the table gives it.
 * @param {string} path @param {Parameters<typeof request>[1]} [options]
 */
export async function getFile(path, options) {
  const response = await request(path, options);
  const disposition = response.headers.get("content-disposition") ?? "";
  const name = /filename\*=utf-8''([^;]+)/i.exec(disposition) ?? /filename="(.*?)"/.exec(disposition);
  // As plain text, some phones would add .txt to the name.
  const type = name ? "application/octet-stream" : (response.headers.get("content-type") ?? "");
  return new File([await response.blob().catch(unreachable)], decodeURIComponent(name?.[1] ?? ""), { type });
}

/** @param {File} file */
export function saveFile(file) {
  const link = Object.assign(document.createElement("a"), { download: file.name, href: URL.createObjectURL(file) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @returns {never} */
export function unreachable() {
  throw new Refusal({ reason: "unreachable" });
}

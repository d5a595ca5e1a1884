// Sends a video to the table piece by piece, whichever view is shown. The table knows how much has come, so any break is mended by asking it.

import { Refusal, get, post } from "../api.js";
import { redraw, sleep } from "../screen.js";

const PATH = "/api/upload";
const [SMALLEST, FIRST, LARGEST] = [2 ** 14, 2 ** 17, 2 ** 22]; // bytes in a piece
const PIECE_TIME = 1500; // milliseconds that a piece should take; the table waits 10 s for one
const PACE = 100; // between pieces, which leaves the button its share of the table's requests
const IN_PLAY = { size: 2 ** 17, pace: 500 }; // a game's camera may need the same Wi-Fi
const POLL = 1000;
const SAMPLE = 2 ** 16;
const PASSING = ["unreachable", "too-fast", "full", "bad-request"];
const OUT_OF_STEP = ["wrong-offset", "no-upload"];

export const sending = {
  /** What the table last said. @type {Upload | null} */
  upload: null,
  /** Why the last request failed. @type {Refusal | null} */
  trouble: null,
  /** The files that were chosen, by their marks. A browser forgets them at a reload. @type {Map<string, File>} */
  files: new Map(),
};
let size = FIRST;
let isRunning = false;
let watchers = 0;
let changes = 0;

/** Knows a file again by its content, since a phone may name it anew each time. @param {File} file */
export async function markOf(file) {
  const starts = [0, Math.floor(file.size / 2), Math.max(file.size - SAMPLE, 0)];
  const bytes = new Uint8Array(await new Blob(starts.map((start) => file.slice(start, start + SAMPLE))).arrayBuffer());
  return `${file.size}-${bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5)}`; // FNV-1a
}

/** The part that the table wants next. */
export function nextPart() {
  return sending.upload?.stage === "sending" ? sending.upload.parts.find((part) => part.received < part.size) : undefined;
}

export function isSending() {
  return sending.files.has(nextPart()?.mark ?? "");
}

/** Begins, retries or discards the upload. @param {"" | "/retry" | "/discard"} route @param {object} body */
export async function change(route, body) {
  const upload = await /** @type {Promise<Upload>} */ (post(PATH + route, body));
  changes++;
  note(upload);
}

/** Keeps `sending` up to date until `signal` is aborted, and after that for as long as there is something to send. @param {AbortSignal} signal */
export async function watch(signal) {
  watchers++;
  signal.addEventListener("abort", () => watchers--);
  if (isRunning) return;
  for (isRunning = true; watchers || isSending();) {
    const [sends, before, began] = [isSending(), changes, performance.now()];
    // A page that is out of sight, with nothing to send, lets the table rest.
    const answer = (sends || !document.hidden) && (await (sends ? sendPiece() : ask()).catch(Refusal.only));
    if (answer && before === changes) note(answer);
    const pause = !isSending() || sending.trouble ? POLL : sending.upload?.is_game_on ? IN_PLAY.pace : PACE;
    await sleep(began + pause - performance.now());
  }
  isRunning = false;
}

/** @param {Upload | Refusal} answer */
function note(answer) {
  if (answer instanceof Refusal) sending.trouble = answer;
  else Object.assign(sending, { upload: answer, trouble: null });
  redraw();
}

/** @returns {Promise<Upload>} */
function ask() {
  return get(PATH);
}

/** @returns {Promise<Upload>} */
async function sendPiece() {
  const [upload, part] = [sending.upload, nextPart()];
  const length = upload?.is_game_on ? Math.min(size, IN_PLAY.size) : size;
  const slice = part && sending.files.get(part.mark)?.slice(part.received, part.received + length);
  const bytes = await slice?.arrayBuffer().catch(() => null);
  if (!upload || !part || !bytes) {
    sending.files.delete(part?.mark ?? ""); // it has been moved or changed, so the page asks for it again
    return ask();
  }
  const query = new URLSearchParams({ id: upload.id, part: String(upload.parts.indexOf(part)), offset: String(part.received) });
  const began = performance.now();
  const answer = await /** @type {Promise<Upload>} */ (post(`${PATH}/piece?${query}`, new Blob([bytes]))).catch(Refusal.only);
  const isLost = answer instanceof Refusal && PASSING.includes(answer.reason);
  const growth = isLost ? 1 / 4 : Math.min(PIECE_TIME / (performance.now() - began), 2);
  size = Math.round(Math.min(Math.max(length * growth, SMALLEST), LARGEST));
  if (!(answer instanceof Refusal)) return answer;
  if (OUT_OF_STEP.includes(answer.reason)) return ask();
  throw isLost ? new Refusal({ reason: "unreachable" }) : answer;
}

addEventListener("beforeunload", (event) => isSending() && event.preventDefault());

// Sends this phone's camera to the table. A frame is taken only when the last has arrived, so a slow link queues nothing.

import { Refusal, post } from "./api.js";
import { recall, remember } from "./prefs.js";
import { sleep } from "./screen.js";

const CAMERA = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } } };
const QUALITY = 0.8;
const FRAME_TIME = 100; // milliseconds
const PATIENCE = 4000;
const RETRY = 500;
const FROZEN = 25; // frames of just the same size, which a living camera's noise does not give
const FINAL = ["camera-taken", "has-camera", "no-key", "watch-only", "camera-denied"];

/**
 * Films until `signal` is aborted, or until a refusal that only a person can mend, which it answers.
 * @param {HTMLVideoElement} video @param {AbortSignal} signal
 * @param {() => number} longestSide in pixels
 * @param {(trouble: string) => void} report is told of passing trouble, and of its end
 */
export async function film(video, signal, longestSide, report) {
  const sender = recall("sender") ?? crypto.randomUUID();
  remember("sender", sender);
  const canvas = document.createElement("canvas");
  /** @type {MediaStreamTrack | undefined} */
  let track;
  let [lastSize, repeats] = [0, 0];

  // A lock or a call ends the track, mutes it, or leaves it frozen.
  const isLive = () => track?.readyState === "live" && !track.muted;

  async function open() {
    track?.stop();
    repeats = 0;
    video.srcObject = await navigator.mediaDevices.getUserMedia(CAMERA);
    [track] = video.srcObject.getVideoTracks();
    if (!signal.aborted) await Promise.race([video.play(), sleep(PATIENCE)]);
  }

  async function send() {
    if (!isLive() || repeats >= FROZEN) await open();
    else if (video.paused) await video.play();
    if (signal.aborted) return;
    const { videoWidth, videoHeight } = video;
    const scale = Math.min(longestSide() / Math.max(videoWidth, videoHeight), 1);
    Object.assign(canvas, { width: Math.round(videoWidth * scale), height: Math.round(videoHeight * scale) });
    Object.assign(canvas.getContext("2d", { alpha: false }) ?? {}, { imageSmoothingQuality: "high" });
    canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
    const query = new URLSearchParams({ sender, ms: String(Date.now()) });
    const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
    if (!jpeg || !isLive()) throw new Refusal({ reason: "camera-busy" });
    [lastSize, repeats] = [jpeg.size, jpeg.size === lastSize ? repeats + 1 : 0];
    await post(`/api/frame?${query}`, jpeg, AbortSignal.timeout(PATIENCE));
  }

  /** @type {Refusal | null | undefined} */
  let refusal;
  while (!signal.aborted && !FINAL.includes(refusal?.reason ?? "")) {
    const next = sleep(FRAME_TIME);
    if (!document.hidden) refusal = await send().then(() => null, asRefusal);
    report(refusal?.message ?? "");
    await (refusal ? sleep(RETRY) : next);
  }
  track?.stop();
  return refusal;
}

/** @param {Error} error */
function asRefusal(error) {
  return error instanceof Refusal ? error : new Refusal({ reason: error.name === "NotAllowedError" ? "camera-denied" : "camera-busy" });
}

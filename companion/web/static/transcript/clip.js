// Plays the stretch of video that belongs to one line.

import { request } from "../api.js";
import { fill, html } from "../dom.js";
import { t } from "../words.js";

const KEPT = 8;

/** The element has `show(line, next)`, which also fetches the clip of `next`, and `toggle()`. */
export function clipPlayer() {
  const video = html("video", { controls: true, loop: true, playsinline: true, "aria-label": t("transcript.clip") });
  const caption = html("figcaption", { role: "status" });
  const element = html("figure", {}, video, caption);
  const clips = new Map();
  let wanted = null;
  video.muted = true;

  const pathOf = (line) => `/api/transcript/clip?began=${line.began}&t=${line.t}`;

  function load(path) {
    if (!clips.has(path)) {
      // A clip of a 4K video takes longer to make than the usual patience allows.
      const blob = request(path, { signal: null }).then((response) => response.blob());
      clips.set(path, blob);
      blob.catch(() => clips.delete(path));
      if (clips.size > KEPT) clips.delete(clips.keys().next().value);
    }
    return clips.get(path);
  }

  element.show = async (line, next) => {
    const path = pathOf(line);
    if (path === wanted) return;
    wanted = path;
    URL.revokeObjectURL(video.src);
    video.removeAttribute("src");
    video.load();
    fill(caption, t("loading"));
    // Someone who leafs through the turns should not queue up a clip for each.
    if (!clips.has(path)) await new Promise((resolve) => setTimeout(resolve, 200));
    if (path !== wanted) return;
    const blob = await load(path).catch(() => null);
    if (path !== wanted) return;
    fill(caption, !blob && t("transcript.no-clip"));
    if (!blob) return;
    video.src = URL.createObjectURL(blob);
    video.play().catch(() => {});
    if (next) load(pathOf(next));
  };
  element.toggle = () => (video.paused ? video.play().catch(() => {}) : video.pause());
  return element;
}

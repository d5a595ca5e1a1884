// Plays the stretch of video that belongs to one line.

import { getFile } from "../api.js";
import { useLoaded, useObjectUrl } from "../loading.js";
import { sleep } from "../screen.js";
import { h } from "../vendor.js";
import { t } from "../words.js";

const KEPT = 8;
const LEAFING_PAUSE = 200; // milliseconds; someone who leafs through the turns should not queue up a clip for each
/** @type {Map<string, Promise<File>>} */
const clips = new Map();

/** @param {Line} line */
const pathOf = (line) => `/api/transcript/clip?began=${line.began}&t=${line.t}`;

/** @param {string} path */
function load(path) {
  const clip = clips.get(path) ?? getFile(path, { signal: null }); // one of a 4K video takes longer than the usual patience
  clips.set(path, clip);
  clip.catch(() => clips.delete(path));
  if (clips.size > KEPT) clips.delete([...clips.keys()][0]);
  return clip;
}

/** The clip of `line`. That of `next` is fetched after it. @param {{ line: Line, next?: Line }} props */
export function Clip({ line, next }) {
  const path = pathOf(line);
  const { value, refusal } = useLoaded(
    async (_, signal) => {
      if (!clips.has(path)) await sleep(LEAFING_PAUSE);
      const url = signal.aborted ? "" : URL.createObjectURL(await load(path));
      if (next && !signal.aborted) load(pathOf(next));
      return { path, url };
    },
    [path],
  );
  useObjectUrl(value?.url);
  const src = value?.path === path ? value.url : undefined;
  return h(
    "figure",
    {},
    h("video", {
      key: src,
      src,
      controls: true,
      loop: true,
      muted: true,
      autoplay: true,
      playsinline: true,
      "aria-label": t("transcript.clip"),
    }),
    h("figcaption", { role: "status" }, !src && t(refusal ? "transcript.no-clip" : "loading")),
  );
}

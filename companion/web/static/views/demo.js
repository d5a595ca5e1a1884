// The demo's guide: the film as the camera sees it, a caption, and the buttons that steer it.

import { act } from "../acting.js";
import { post } from "../api.js";
import { live } from "../live.js";
import { useObjectUrl, useTask } from "../loading.js";
import { fetchPicture } from "../picture.js";
import { classes, sleep } from "../screen.js";
import { h, useState } from "../vendor.js";
import { attempt, button } from "../widgets.js";
import { t } from "../words.js";

const FRAME_TIME = 140; // milliseconds

/** @param {{ state: State }} props */
export function DemoGuide({ state }) {
  const { demo, situation } = state;
  const [isTrying, setTrying] = useState(false);
  const hasEnded = demo?.step === "ended";
  useTask(() => demo && post("/api/demo", { step: "attend" }).catch(() => {}), [live.isDemo]);
  useTask(() => setTrying(false), [hasEnded]);
  if (!demo) return null;

  /** @param {string} step */
  const steer = (step) => attempt(() => post("/api/demo", { step }));
  const goOn = async () => (situation === "paused" && (await act(state, "resume")), steer("go-on"));
  const rewind = button("rewind", t("demo.again"), () => attempt(() => post("/api/rewind")), { class: classes(!isTrying && "primary") });
  const caption = h("p", { class: "caption", role: "status" }, t(hasEnded ? "demo.ended" : `demo.${demo.film}-${demo.step}`));
  let buttons = button("pause", t("act.pause"), () => steer("pause"));
  if (demo.is_waiting || situation === "paused") {
    buttons = button("go-on", t(demo.step === "introduction" ? "demo.start" : "press.paused"), goOn, { class: "primary" });
  }
  if (hasEnded)
    buttons = h(
      "div",
      { class: "buttons" },
      rewind,
      button("try", t("demo.try"), () => setTrying(true)),
    );
  const guide = h("div", { class: classes("guide", !isTrying && "leading") }, isTrying ? rewind : [caption, buttons]);
  return [h(Film, { demo }), guide];
}

/** @param {{ demo: Demo }} props */
function Film({ demo }) {
  const [url, setUrl] = useState("");
  const hidden = ["fault", "ended"].includes(demo.step);
  useObjectUrl(url);
  useTask(
    async (signal) => {
      for (let isShown = false; !signal.aborted && !hidden && !(isShown && demo.is_waiting);) {
        const pause = sleep(FRAME_TIME);
        const frame = document.hidden ? "" : await fetchPicture("/api/camera.jpg").catch(() => "");
        if (frame) setUrl(frame);
        isShown ||= Boolean(frame);
        await pause;
      }
    },
    [demo.film, demo.step, demo.is_waiting],
  );
  return h("div", { class: "film", hidden }, url && h("img", { src: url, alt: t("camera.label") }));
}

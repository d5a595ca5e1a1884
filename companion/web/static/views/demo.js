// The demo's guide: the film as the camera sees it, a caption, and the buttons that steer it.

import { act } from "../acting.js";
import { post } from "../api.js";
import { html, part, sleep } from "../dom.js";
import { live } from "../live.js";
import { fetchPicture } from "../picture.js";
import { attempt, button } from "../widgets.js";
import { t } from "../words.js";

const FRAME_TIME = 140; // milliseconds

export function demoGuide({ signal }) {
  if (!live.state.demo || live.role !== "player") return { element: null };
  const film = html("img", { alt: t("camera.label") });
  const screen = html("div", { class: "film", hidden: true }, film);
  const guide = part({ class: "guide" }, drawGuide);
  let isTrying = false;

  function drawGuide({ film: which, step, is_waiting }, isGamePaused) {
    const steer = (name) => attempt(() => post("/api/demo", { step: name }));
    const goOn = async () => (isGamePaused && (await act(live.state, "resume")), steer("go-on"));
    const rewind = (attributes) => button("rewind", t("demo.again"), () => attempt(() => post("/api/rewind")), attributes);
    if (step === "ended" && isTrying) return rewind();
    const caption = html("p", { class: "caption", role: "status" }, t(step === "ended" ? "demo.ended" : `demo.${which}-${step}`));
    if (step === "ended") {
      const tryOut = () => ((isTrying = true), update(live.state));
      return [caption, html("div", { class: "buttons" }, rewind({ class: "primary" }), button("try", t("demo.try"), tryOut))];
    }
    if (!is_waiting && !isGamePaused) return [caption, button("pause", t("act.pause"), () => steer("pause"))];
    return [caption, button("go-on", t(step === "introduction" ? "demo.start" : "press.paused"), goOn, { class: "primary" })];
  }

  function update({ demo, situation }) {
    if (!demo) return location.reload(); // the table has taken the demo's place
    isTrying &&= demo.step === "ended";
    guide.classList.toggle("leading", !isTrying);
    guide.show(demo, situation === "paused", isTrying);
    screen.hidden = ["fault", "ended"].includes(demo.step);
  }

  async function showFilm() {
    for (let shown = null; !signal.aborted; ) {
      const { demo } = live.state;
      const wanted = JSON.stringify(demo);
      const pause = sleep(FRAME_TIME);
      if (!document.hidden && !screen.hidden && !(demo?.is_waiting && shown === wanted)) {
        const [old, url] = [film.src, await fetchPicture("/api/camera.jpg").catch(() => null)];
        if (url) [film.src, shown] = [url, wanted];
        if (url) URL.revokeObjectURL(old);
      }
      await pause;
    }
    URL.revokeObjectURL(film.src);
  }

  post("/api/demo", { step: "attend" }).catch(() => {});
  showFilm();
  return { element: [screen, guide], update };
}

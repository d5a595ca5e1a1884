// For the phone that is the camera: help with aiming it, and then the light. It films for as long as this view is shown.

import { film } from "../filming.js";
import { choice, worded } from "../forms.js";
import { live } from "../live.js";
import { useTask } from "../loading.js";
import { recall, remember } from "../prefs.js";
import { h, useRef, useState } from "../vendor.js";
import { button, heading, remark } from "../widgets.js";
import { inMyLanguage, language, t } from "../words.js";
import { CameraPicture } from "./camera.js";
import { drawVerdict, hasThrownDice } from "./verdict.js";

/** @param {ViewProps} props */
export function FilmingView({ state }) {
  const video = useRef(/** @type {HTMLVideoElement | null} */ (null));
  const [trouble, setTrouble] = useState(t("filming.allow"));
  const [isOn, setOn] = useState(true);
  const [wantsPicture, setWantsPicture] = useState(false);
  const longestSide = () => (hasThrownDice(live.state ?? state) ? 1920 : 1280);
  useTask(async (signal) => isOn && video.current && (await film(video.current, signal, longestSide, setTrouble), setOn(false)), [isOn]);

  const speech = recall("speech") ?? "silent";
  const warning =
    speech === "warnings" && ["red", "amber"].includes(state.light) && !state.faults.camera ? inMyLanguage(state.sentence) : "";
  useTask(() => speak(warning), [warning]);
  /** Safari lets a page speak only once it has done so at a tap. @param {string} chosen */
  const chooseSpeech = (chosen) => (remember("speech", chosen), speak(chosen === "warnings" ? t("filming.will-speak") : ""));

  const isPlaying = state.situation !== "no-game";
  const togglePicture = () => setWantsPicture(!wantsPicture);
  return [
    heading(t("filming.title")),
    h("video", { ref: video, class: "unseen", muted: true, playsinline: true }),
    h("div", { class: "stack", role: "status" }, trouble && remark(trouble)),
    !isOn && button("film", t("retry"), () => setOn(true), { class: "primary" }),
    isOn && [
      !isPlaying && h("p", {}, t("filming.aim")),
      isPlaying && drawVerdict(state, null),
      !isPlaying || wantsPicture ? h(CameraPicture, { state }) : state.advice.map(inMyLanguage).map(remark),
      isPlaying && button("picture", t(wantsPicture ? "filming.hide" : "filming.show"), togglePicture),
      choice(t("filming.speech"), worded("filming", ["silent", "warnings"]), speech, chooseSpeech),
      h("p", { class: "faint" }, t("filming.stay")),
    ],
  ];
}

/** A voice that works through a server would send it the players' names. @param {string} text */
function speak(text) {
  if (!("speechSynthesis" in window)) return;
  speechSynthesis.cancel();
  const voice = speechSynthesis.getVoices().find((each) => each.localService && each.lang.startsWith(language)) ?? null;
  if (text) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: language, voice }));
}

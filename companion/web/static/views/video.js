// Transcribing a video, on the table's page.

import { live } from "../live.js";
import { VideoFlow } from "../transcript/video.js";
import { h } from "../vendor.js";
import { heading, remark } from "../widgets.js";
import { t } from "../words.js";

export function VideoView() {
  return live.isDemo ? [heading(t("video.title"), "#/games"), remark(t("video.not-in-demo"))] : h(VideoFlow, { isAlone: false });
}

export function videoOffer() {
  return h("a", { class: "button", href: "#/video" }, t("video.title"));
}

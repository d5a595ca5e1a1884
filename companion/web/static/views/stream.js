// The card for streaming: the overlay's link, and the director's switch for winning chances.

import { get, post } from "../api.js";
import { select } from "../forms.js";
import { currentKey } from "../keys.js";
import { live } from "../live.js";
import { useLoaded } from "../loading.js";
import { h } from "../vendor.js";
import { Copyable, attempt, button, card, sheet } from "../widgets.js";
import { minutesAndSeconds, t } from "../words.js";
import { share } from "./share.js";

const DELAYS = [30, 60, 120, 300, 600]; // seconds

/** @param {{ isDirector: boolean }} props */
export function StreamCard({ isDirector }) {
  const link = button("overlay", t("share.overlay"), () => (live.role === "player" ? share("overlay") : shareOwnLink()));
  return card(t("overlay.title"), link, isDirector && h(ChancesSwitch, {}));
}

/** One who watches cannot ask for the links, but has the key that the overlay needs. */
function shareOwnLink() {
  const value = `${location.origin}/overlay#${new URLSearchParams({ watch: currentKey() ?? "" })}`;
  sheet(t("share.overlay"), () => [h("p", {}, t("share.overlay-means")), h(Copyable, { label: t("share.link"), value })], t("close"));
}

function ChancesSwitch() {
  const { value, reload } = useLoaded(() => /** @type {Promise<Overlay>} */ (get("/api/overlay")));
  if (!value) return null;
  /** @type {import("../forms.js").Options<number>} */
  const delays = [...new Set([...DELAYS, value.delay])].map((delay) => [delay, t("overlay.after", { time: minutesAndSeconds(delay) })]);
  /** @param {number} delay */
  const choose = (delay) => attempt(() => post("/api/director/overlay", { chances: delay > 0, delay: delay || null })).then(reload);
  return [
    select(t("overlay.chances"), [[0, t("coaching.off")], ...delays], value.shows_chances ? value.delay : 0, choose),
    h("small", {}, t("overlay.chances-means")),
  ];
}

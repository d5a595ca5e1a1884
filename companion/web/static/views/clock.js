// The clock. The table sends each second, so a phone that has lost touch never shows a made-up time.

import { act, isResting, press } from "../acting.js";
import { viewpoint } from "../layout.js";
import { live } from "../live.js";
import { opponent } from "../position.js";
import { classes } from "../screen.js";
import { h } from "../vendor.js";
import { button } from "../widgets.js";
import { minutesAndSeconds, nameOf, shortNameOf, t } from "../words.js";

const LOW = 30; // seconds

/** Each player's time. A tap on it ends that player's turn, as on a real clock. @param {State} state */
export function clockFaces(state) {
  const { clock, game, next, situation, acts } = state;
  if (!clock || !game) return null;
  const isPlayer = live.role === "player";
  // Before the box's own roll a press would roll, which is not what hitting a clock means.
  const endsTurn =
    !["paused", "resignation"].includes(situation) && game.phase !== "doubled" && (game.phase !== "to-roll" || next.terms.thrown_dice);
  const { near } = viewpoint(state.seating);
  const faces = [near, opponent(near)].map((side) => {
    const [time, isRunning] = [minutesAndSeconds(clock.reserves[side]), clock.running === side];
    let note = game.lost_on_time === side ? t("clock.out") : clock.turn === side ? t("clock.stopped") : "";
    if (isRunning) note = clock.delay ? `+${clock.delay}` : "";
    const attributes = {
      class: classes("clock", isRunning && "running", clock.reserves[side] <= LOW && "low"),
      disabled: !(isPlayer && clock.turn === side && endsTurn),
      "aria-label": `${t("clock.of", { name: nameOf(game, side) })} ${time}`,
      "data-side": side,
    };
    return button(`clock-${side}`, [h("b", {}, time), h("small", {}, note)], () => isResting() || press(state), attributes);
  });
  const mayOverrule = isPlayer && game.lost_on_time && acts.includes("undo");
  return h("div", { class: "clocks" }, faces, mayOverrule && button("clock-overrule", t("clock.overrule"), () => act(state, "undo")));
}

/** A strip over every other view, so that a clock never runs unseen. @param {State} state */
export function runningClock({ clock, game }) {
  if (!clock?.running || !game) return null;
  const facts = { name: shortNameOf(game, clock.running), time: minutesAndSeconds(clock.reserves[clock.running]) };
  return h("a", { class: "running-clock", href: "#/table" }, t("clock.running", facts));
}

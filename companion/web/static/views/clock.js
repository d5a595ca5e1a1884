// The clock. The table sends each second, so a phone that has lost touch never shows a made-up time.

import { act, isResting, press } from "../acting.js";
import { html, part } from "../dom.js";
import { viewpoint } from "../layout.js";
import { live } from "../live.js";
import { opponent } from "../position.js";
import { button, field, tick } from "../widgets.js";
import { minutesAndSeconds, nameOf, t } from "../words.js";

const LOW = 30; // seconds

export function clockFaces() {
  const faces = [face(), face()];
  const overrule = part({ class: "clock-overrule" }, (isOffered) =>
    isOffered && button("clock-overrule", t("clock.overrule"), () => act(live.state, "undo")),
  );
  const element = html("div", { class: "clocks", hidden: true }, faces.map((each) => each.element), overrule);

  function update(state) {
    element.hidden = !state.clock;
    if (!state.clock) return;
    const { near } = viewpoint(state.seating);
    [near, opponent(near)].forEach((side, index) => faces[index].show(state, side));
    overrule.show(live.role === "player" && Boolean(state.game.lost_on_time) && state.acts.includes("undo"));
  }

  return { element, update };
}

/** One player's time. A tap on it ends that player's turn, as on a real clock. Only its text changes, so no tap is lost. */
function face() {
  const [time, note] = [html("b", {}), html("small", {})];
  const hit = () => isResting() || press(live.state);
  const element = html("button", { type: "button", class: "clock", onclick: hit }, time, note);

  function show({ clock, game }, side) {
    const left = clock.reserves[side];
    const isRunning = clock.running === side;
    time.textContent = minutesAndSeconds(left);
    if (isRunning) note.textContent = clock.delay ? `+${clock.delay}` : "";
    else note.textContent = game.lost_on_time === side ? t("clock.out") : clock.turn === side ? t("clock.stopped") : "";
    element.setAttribute("aria-label", `${t("clock.of", { name: nameOf(game, side) })} ${time.textContent}`);
    element.dataset.side = side;
    element.classList.toggle("running", isRunning);
    element.classList.toggle("low", left <= LOW);
    element.disabled = !(live.role === "player" && clock.turn === side && game.phase !== "doubled" && endsTurn(game));
  }

  return { element, show };
}

/** Before the box's own roll a press would roll, which is not what hitting a clock means. */
function endsTurn({ phase }) {
  const { next, situation } = live.state;
  const isHeldUp = ["paused", "resignation"].includes(situation);
  return !isHeldUp && (phase !== "to-roll" || Boolean(next.terms.thrown_dice));
}

export function clockFields() {
  const { terms } = live.state.next;
  const number = (name, value, limits) => html("input", { name, value: String(value), type: "number", required: true, ...limits });
  const delay = number("clock_delay", terms.clock_delay, { min: 0, max: 600 });
  const minutes = number("clock_minutes", Number((terms.clock_reserve / 60).toFixed(2)), { min: 0.02, max: 60, step: "any" });
  const times = html("fieldset", { class: "pair" }, field(t("clock.delay"), delay), field(t("clock.reserve"), minutes));
  const showTimes = () => (times.hidden = times.disabled = !isOn());
  const element = html("div", { class: "stack", onchange: showTimes }, tick("clock", t("clock.on"), terms.clock), times);
  const isOn = () => element.querySelector("[name=clock]").checked;
  showTimes();
  return {
    element,
    terms: () => (isOn() ? { clock: true, clock_delay: Number(delay.value), clock_reserve: Math.round(60 * minutes.value) } : {}),
  };
}

// The players tell the referee how the game really stands. Meanwhile the clock stands still.

import { post } from "../api.js";
import { BoardEditor } from "../editor.js";
import { choice, diceFields, form, submit, useFields, useProblem } from "../forms.js";
import { viewpoint } from "../layout.js";
import { live, variantNamed } from "../live.js";
import { useTask } from "../loading.js";
import { leaveFor } from "../routing.js";
import { h, useRef } from "../vendor.js";
import { attempt, button, heading, remark } from "../widgets.js";
import { t } from "../words.js";
import { sideOptions } from "./sheets.js";

/** @param {ViewProps} props */
export function CorrectView({ state }) {
  const { game, acts } = state;
  const content = game && acts.includes("correct") ? h(Correction, { state, game }) : remark(t("correct.no-game"));
  return [heading(t("act.correct"), "#/table"), content];
}

/** @param {{ state: State, game: LiveGame }} props */
function Correction({ state, game }) {
  const variant = variantNamed(game.variant);
  /** @type {(side: Side) => (number | null)[]} */
  const diceOf = (side) => (side === state.player && state.dice) || [null, null];
  const player = state.player ?? game.actor;
  const fields = useFields({
    position: state.position,
    side: player,
    dice: diceOf(player),
    bonus: game.bonus || game.phase === "owes-double",
  });
  const { position, side, dice, bonus } = fields.values;
  const problem = useProblem();
  const revision = usePausedClock(state);

  async function save() {
    const correction = { act: "correct", position, side, dice: dice[0] && dice, bonus: variant.has_bonus ? bonus : null };
    if (await problem.attempt(async () => post("/api/action", { ...correction, revision: await revision.current }))) leaveFor("#/table");
    else revision.current = Promise.resolve(live.state?.revision); // having been told, they may insist
  }

  const { seen } = state;
  const view = { ...viewpoint(state.seating), hasWaiting: variant.has_waiting_checkers };
  const details = form(
    save,
    h(
      "div",
      { class: "buttons" },
      button("seen", t("table.seen"), () => seen && fields.set({ position: seen }), { disabled: !seen }),
      button("record", t("table.record"), () => fields.set({ position: state.position })),
    ),
    choice(t("turn.player"), sideOptions(game), side, (chosen) => fields.set({ side: chosen, dice: diceOf(chosen) })),
    diceFields(dice, (chosen) => fields.set({ dice: chosen })),
    variant.has_bonus && fields.tick("bonus", t("correct.bonus")),
    problem.line,
    submit(t("correct.save")),
  );
  return [
    state.clock && state.situation === "paused" && h("p", { class: "faint", role: "status" }, t("correct.clock-stands")),
    h("div", { class: "beside" }, h(BoardEditor, { position, view, onChange: (moved) => fields.set({ position: moved }) }), details),
  ];
}

/**
 * Pauses a game with a clock for as long as the view is shown. Answers the revision that is being corrected.
 * @param {State} state
 */
function usePausedClock(state) {
  const revision = useRef(Promise.resolve(/** @type {number | undefined} */ (state.revision)));
  useTask((signal) => {
    if (!state.clock || !state.acts.includes("pause")) return;
    /** @type {Promise<{ revision: number }>} */
    const pausing = post("/api/action", { act: "pause" });
    attempt(() => pausing);
    revision.current = pausing.then(
      (answer) => answer.revision,
      () => state.revision,
    );
    // The revision has it refused if anything has happened since, such as the correction.
    signal.addEventListener("abort", () =>
      pausing.then((paused) => post("/api/action", { act: "resume", revision: paused.revision })).catch(() => {}),
    );
  });
  return revision;
}

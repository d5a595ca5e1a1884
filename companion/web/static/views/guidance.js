// Under the verdict: the box's play or a hint, and with thrown dice a question about a doubtful play.

import { act, isResting } from "../acting.js";
import { dice } from "../symbols.js";
import { h } from "../vendor.js";
import { button } from "../widgets.js";
import { shortNameOf, t } from "../words.js";

/** @param {State} state */
export function drawGuidance({ guidance }) {
  if (!guidance) return null;
  const { is_box_turn, is_thinking, has_no_move, steps, cube } = guidance;
  /** @param {string} label */
  const line = (label, advice = "") => h("p", { class: "guidance", role: "status" }, h("span", {}, label), advice && h("b", {}, advice));
  if (is_thinking) return line(t("coach.thinking"));
  if (has_no_move && is_box_turn) return line(t("coach.no-move"));
  if (steps) return line(t(is_box_turn ? "coach.box-plays" : "coach.best"), steps);
  return cube && line(t("coach.right"), t(`cube.${cube}`));
}

/** @param {State} state */
export function drawQuestion(state) {
  const { question, game } = state;
  if (!question || !game) return null;
  const answers = question.choices.map(({ dice: roll, notation, is_legal }, index) => {
    const words = [notation || t("moment.no-move"), !is_legal && t("thrown.illegal")].filter(Boolean).join(" · ");
    const send = () => isResting() || act(state, "answer", { number: index + 1 });
    return button(`answer-${index + 1}`, [roll && dice(roll, question.side), words], send);
  });
  const title = t("thrown.question", { name: shortNameOf(game, question.side) });
  return h("div", { class: "stack question" }, h("h3", {}, title), h("div", { class: "buttons" }, answers));
}

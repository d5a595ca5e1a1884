// The players tell the referee how the game really stands.

import { post } from "../api.js";
import { html } from "../dom.js";
import { boardEditor } from "../editor.js";
import { viewpoint } from "../layout.js";
import { live } from "../live.js";
import { SIDES } from "../position.js";
import { leaveFor } from "../routing.js";
import { attempt, button, form, heading, problemLine, remark, tick } from "../widgets.js";
import { nameOf, t } from "../words.js";
import { turnFields } from "./turn.js";

export function correctView() {
  const { game, position, player, dice, seating, acts } = live.state;
  const title = heading(t("act.correct"), "#/table");
  if (!acts.includes("correct")) return { element: [title, remark(t("correct.no-game"))] };
  const isAceyDeucey = game.variant === "acey-deucey";
  const editor = boardEditor(position, { ...viewpoint(seating), hasWaiting: isAceyDeucey });
  const turn = turnFields(SIDES.map((side) => [side, nameOf(game, side)]), player ?? game.actor, dice);
  const useSeen = button("seen", t("table.seen"), () => editor.set(live.state.seen));
  let { revision } = live.state;
  const problem = problemLine();

  async function save() {
    const bonus = isAceyDeucey ? fields.elements.bonus.checked : null;
    const correction = { act: "correct", revision, position: editor.position, bonus, ...turn.read() };
    if (await attempt(() => post("/api/action", correction), problem.say)) leaveFor("#/table");
    else ({ revision } = live.state); // having been told, they may insist
  }

  const fields = form(
    {},
    save,
    html("div", { class: "buttons" }, useSeen, button("record", t("table.record"), () => editor.set(live.state.position))),
    turn.element,
    isAceyDeucey && tick("bonus", t("correct.bonus"), game.bonus || game.phase === "owes-double"),
    problem,
    html("button", { class: "primary" }, t("correct.save")),
  );
  const update = (state) => (useSeen.disabled = state.seen === null);
  return { element: [title, html("div", { class: "beside" }, editor, fields)], update };
}

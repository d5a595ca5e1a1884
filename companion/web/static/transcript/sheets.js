// The sheets on which a person says what really happened, and who played for what.

import { BoardEditor } from "../editor.js";
import { diceFields, form, submit, useFields, useProblem, worded } from "../forms.js";
import { viewpoint } from "../layout.js";
import { SIDES } from "../position.js";
import { h } from "../vendor.js";
import { sideOptions } from "../views/sheets.js";
import { button, sheet } from "../widgets.js";
import { t } from "../words.js";

/** @typedef {(body: object) => Promise<unknown>} Send it throws if the table refuses */

/**
 * Asks about a line that no option fits.
 * @param {string} title @param {Variant} variant @param {Line} line @param {LineOption} draft @param {Send} send
 */
export function amend(title, variant, line, draft, send) {
  sheet(title, (close) => {
    const fields = useFields({
      kind: draft.kind,
      player: draft.player,
      dice: /** @type {(number | null)[]} */ (draft.dice ?? [null, null]),
      position: draft.position ?? draft.before ?? variant.start,
      points: String(draft.points || 1),
    });
    const problem = useProblem();
    const [{ kind, player, dice, position, points }, { before }] = [fields.values, draft];
    const details = { play: { position, dice: dice[0] && dice }, end: { points: Number(points) } }[kind];
    const kinds = ["play", ...(variant.has_cube ? ["double", "take", "drop"] : []), "end"];
    const view = { ...viewpoint(line.seating), hasWaiting: variant.has_waiting_checkers };
    const content = form(
      async () => (await problem.attempt(() => send({ t: draft.t, kind, player, ...details }))) && close(),
      fields.choice("kind", t("transcript.what"), worded("transcript.kind", kinds)),
      fields.choice("player", t("transcript.who"), sideOptions(line)),
      kind === "play" && [
        diceFields(dice, (chosen) => fields.set({ dice: chosen })),
        h(BoardEditor, { position, view, onChange: (moved) => fields.set({ position: moved }) }),
        before && button("before", t("transcript.before"), () => fields.set({ position: before })),
      ],
      kind === "end" && fields.input("points", t("transcript.points"), { type: "number", required: true, min: 1, max: 12288 }),
      problem.line,
      submit(t("transcript.save")),
    );
    return h("div", { class: "amending" }, content);
  });
}

/** @param {MatchDetails} details @param {Send} send */
export function editDetails({ names, length, score, ...rest }, send) {
  sheet(t("transcript.details"), (close) => {
    const fields = useFields({ ...rest, light: names[0], dark: names[1], length: length || "", lightScore: score[0], darkScore: score[1] });
    const problem = useProblem();
    const { light, dark, lightScore, darkScore, event, date } = fields.values;
    const chosen = { names: [light, dark], length: Number(fields.values.length), score: [lightScore, darkScore].map(Number), event, date };
    const mayBeCrawford = chosen.length > 1 && chosen.score.filter((points) => points === chosen.length - 1).length === 1;
    const scores = SIDES.map((side) =>
      fields.input(`${side}Score`, t("transcript.score", { name: fields.values[side] || t(`side.${side}`) }), { type: "number", min: 0 }),
    );
    return form(
      async () => (await problem.attempt(() => send({ ...chosen, is_crawford: mayBeCrawford && fields.values.is_crawford }))) && close(),
      h(
        "div",
        { class: "pair" },
        SIDES.map((side) => fields.input(side, t(`side.${side}`), { maxlength: 40, placeholder: t("start.name") })),
      ),
      fields.input("length", t("transcript.length"), { type: "number", min: 0, max: 999 }),
      h("div", { class: "pair" }, scores),
      mayBeCrawford && fields.tick("is_crawford", t("transcript.crawford")),
      h(
        "div",
        { class: "pair" },
        fields.input("event", t("transcript.event"), { maxlength: 200 }),
        fields.input("date", t("transcript.date"), { type: "date" }),
      ),
      problem.line,
      submit(t("transcript.save")),
    );
  });
}

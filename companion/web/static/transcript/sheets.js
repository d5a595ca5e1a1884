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
    const kinds = ["play", ...(variant.has_cube ? ["double", "take", "drop", "beaver", "raccoon"] : []), "end"];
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

/** The fields for a match's details, of which the `basic` ones can stand alone, and what is `chosen` in them. @param {MatchDetails} details */
export function useDetails({ names, length, score, ...rest }) {
  const fields = useFields({ ...rest, light: names[0], dark: names[1], length: length || "", lightScore: score[0], darkScore: score[1] });
  const { light, dark, lightScore, darkScore, event, date, is_crawford } = fields.values;
  const stakes = { length: Number(fields.values.length), score: [lightScore, darkScore].map(Number) };
  const mayBeCrawford = stakes.length > 1 && stakes.score.filter((points) => points === stakes.length - 1).length === 1;
  const players = SIDES.map((side) => fields.input(side, t(`side.${side}`), { maxlength: 40, placeholder: t("start.name") }));
  const scores = SIDES.map((side) =>
    fields.input(`${side}Score`, t("transcript.score", { name: fields.values[side] || t(`side.${side}`) }), { type: "number", min: 0 }),
  );
  const occasion = [
    fields.input("event", t("transcript.event"), { maxlength: 200 }),
    fields.input("date", t("transcript.date"), { type: "date" }),
  ];
  return {
    chosen: { names: [light, dark], ...stakes, is_crawford: mayBeCrawford && is_crawford, event, date },
    basic: [h("div", { class: "pair" }, players), fields.input("length", t("transcript.length"), { type: "number", min: 0, max: 999 })],
    further: [
      h("div", { class: "pair" }, scores),
      mayBeCrawford && fields.tick("is_crawford", t("transcript.crawford")),
      h("div", { class: "pair" }, occasion),
    ],
  };
}

/** @param {MatchDetails} details @param {Send} send */
export function editDetails(details, send) {
  sheet(t("transcript.details"), (close) => {
    const [{ chosen, basic, further }, problem] = [useDetails(details), useProblem()];
    const save = async () => (await problem.attempt(() => send(chosen))) && close();
    return form(save, basic, further, problem.line, submit(t("transcript.save")));
  });
}

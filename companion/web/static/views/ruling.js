// A director's ruling: the sheet that makes one, and its words.

import { post } from "../api.js";
import { form, submit, useFields, useProblem } from "../forms.js";
import { live, variantNamed } from "../live.js";
import { SIDES, isSame } from "../position.js";
import { h } from "../vendor.js";
import { remark, sheet } from "../widgets.js";
import { minutesAndSeconds, shortNameOf, t } from "../words.js";
import { sideOptions } from "./sheets.js";

const CUBES = [1, 2, 4, 8, 16, 32, 64];

/** What a ruling is about: the game on the table, or else the one to come. @param {State} state */
function stakesOf({ game, situation, next: { names, terms, start } }) {
  if (game && situation !== "no-game") {
    const { id, score, length, cube, cube_owner: owner } = game;
    const hasCube = game.uses_cube && game.phase !== "over";
    return { id, names: game.names, score, length, cube, owner, hasCube, hasCrawford: game.uses_cube && length > 1 && terms.crawford };
  }
  const [light, dark] = start?.score ?? [0, 0];
  const hasCrawford = variantNamed(terms.variant).has_cube && !terms.cubeless && terms.length > 1 && terms.crawford;
  return { id: null, names, score: { light, dark }, length: terms.length, cube: 1, owner: null, hasCube: false, hasCrawford };
}

/** @param {string} text such as "4:30", or "4" for whole minutes */
function secondsIn(text) {
  const [minutes, seconds = "0"] = text.trim().split(/[:.,]/);
  return 60 * Number(minutes) + Number(seconds);
}

/** Only what the director changes is sent, so a clock that runs meanwhile is left alone. @param {State} state */
export function makeRuling(state) {
  const [stakes, { clock }] = [stakesOf(state), state];
  const initial = {
    reason: "",
    light: String(stakes.score.light),
    dark: String(stakes.score.dark),
    length: String(stakes.length),
    cube: stakes.cube,
    owner: stakes.owner,
    crawford: /** @type {boolean | null} */ (null),
    lightTime: clock ? minutesAndSeconds(clock.reserves.light) : "",
    darkTime: clock ? minutesAndSeconds(clock.reserves.dark) : "",
  };
  sheet(t("director.rule"), (close) => {
    const [fields, problem] = [useFields(initial), useProblem()];
    const { values } = fields;
    /** @param {(keyof typeof initial)[]} names */
    const isChanged = (...names) => names.some((name) => values[name] !== initial[name]);
    const [score, length] = [{ light: Number(values.light), dark: Number(values.dark) }, Number(values.length)];
    const most = Math.max(score.light, score.dark);
    const isAtMatchPoint = stakes.hasCrawford && most === length - 1;

    async function send() {
      const timed = SIDES.filter((side) => isChanged(`${side}Time`));
      // The players may play on meanwhile. The ruling is stale only if what it is about has changed.
      const now = live.state && isSame(stakesOf(live.state), stakes) ? live.state : state;
      const request = {
        ...{ act: "ruling", revision: now.revision, reason: values.reason },
        ...(isChanged("light", "dark") && { score }),
        ...(isChanged("length") && { length }),
        ...(isChanged("cube", "owner") && { cube: values.cube, owner: values.cube > 1 ? values.owner : null }),
        crawford: isAtMatchPoint ? values.crawford : null,
        reserve: Object.fromEntries(timed.map((side) => [side, secondsIn(values[`${side}Time`])])),
      };
      if (await problem.attempt(() => post("/api/action", request))) close();
    }

    const number = { type: "number", required: true, min: 0 };
    const time = { required: true, pattern: String.raw`\s*\d{1,4}([:.,][0-5]\d)?\s*`, title: t("director.reserve-form") };
    /** @param {(side: Side, name: string) => Content} draw */
    const forEach = (draw) =>
      h(
        "div",
        { class: "pair" },
        SIDES.map((side) => draw(side, shortNameOf(stakes, side))),
      );
    return form(
      send,
      fields.input("reason", t("director.reason"), { required: true, maxlength: 200 }),
      h("small", {}, t("director.changes-only")),
      forEach((side, name) => fields.input(side, t("start.score", { name }), number)),
      stakes.length > 0 && fields.input("length", t("start.length"), { ...number, min: 1, max: 999 }),
      isAtMatchPoint &&
        fields.choice("crawford", t("director.crawford"), [
          [null, t("director.crawford-by-score")],
          [true, t("director.crawford-yes")],
          [false, t("director.crawford-no")],
        ]),
      stakes.hasCube &&
        fields.select(
          "cube",
          t("director.cube"),
          [...new Set([...CUBES, stakes.cube])].map((value) => [value, value]),
        ),
      stakes.hasCube &&
        values.cube > 1 &&
        fields.choice(
          "owner",
          t("director.owner"),
          stakes.length ? sideOptions(stakes) : [...sideOptions(stakes), [null, t("director.middle")]],
        ),
      clock && forEach((side, name) => fields.input(`${side}Time`, t("director.reserve", { name }), time)),
      length > 0 && most === length && isChanged("light", "dark", "length") && remark(t("director.ends-match")),
      problem.line,
      submit(t("director.send")),
    );
  });
}

/** Its reason, and what it set. @param {Pick<Game, "names">} game @param {Ruled} ruling */
export function rulingWords(game, { reason, score, length, cube, owner, reserve }) {
  const [light, dark] = SIDES.map((side) => `${shortNameOf(game, side)} ${score?.[side]}`);
  const facts = [
    score && t("score.points", { light, dark }),
    length && `${t("start.length")} ${length}`,
    cube && `${t("director.cube")} ${cube}${owner ? `, ${shortNameOf(game, owner)}` : ""}`,
    ...SIDES.map(
      (side) => reserve[side] && `${t("director.reserve", { name: shortNameOf(game, side) })} ${minutesAndSeconds(reserve[side])}`,
    ),
  ];
  return [h("bdi", { class: "reason" }, reason), h("small", { class: "reason" }, facts.filter(Boolean).join(" · "))];
}

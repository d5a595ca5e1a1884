// The sheets that ask for the details of an action.

import { act } from "../acting.js";
import { choice, select, useFields, worded } from "../forms.js";
import { live } from "../live.js";
import { SIDES, opponent } from "../position.js";
import { die } from "../symbols.js";
import { h, useState } from "../vendor.js";
import { button, isolated, sheet } from "../widgets.js";
import { nameOf, outcomeOf, shortNameOf, t } from "../words.js";

const FACES = [1, 2, 3, 4, 5, 6];
const BREAK_MINUTES = [5, 10, 15, 30, 60];

/** @param {Pick<Game, "names">} game @returns {import("../forms.js").Options<Side>} */
export function sideOptions(game) {
  return SIDES.map((side) => [side, isolated(shortNameOf(game, side))]);
}

/** @param {State} state */
export function nameDouble(state) {
  sheet(t("act.name-double"), (close) => {
    const faces = FACES.map((number) => {
      const attributes = { "aria-label": t("dice.label", { first: number, second: number }) };
      return button(`double-${number}`, [die(number), die(number)], () => (close(), act(state, "name-double", { number })), attributes);
    });
    return h("div", { class: "doubles" }, faces);
  });
}

/** @param {State} state */
export function takeBreak(state) {
  sheet(t("act.break"), (close) =>
    BREAK_MINUTES.map((number) =>
      button(`break-${number}`, t("break.minutes", { count: number }), () => (close(), act(live.state ?? state, "break", { number }))),
    ),
  );
}

/** Asks for a roll. For who starts, each player throws one die. @param {State} state @param {LiveGame} game */
export function enterDice(state, game) {
  const roller = game.phase === "to-open" ? null : game.next_roller;
  const labels = roller ? [t("dice.first"), t("dice.second")] : SIDES.map((side) => nameOf(game, side));
  sheet(roller ? t("dice.whose", { name: shortNameOf(game, roller) }) : t("dice.opening"), (close) => {
    const { values, choice: row } = useFields({ first: 0, second: 0 });
    const dice = [values.first, values.second];
    const isTie = !roller && dice[0] > 0 && dice[0] === dice[1] && !game.doubles_on_a_tie;
    /** @type {() => import("../forms.js").Options<number>} */
    const faces = () => FACES.map((face) => [face, die(face), String(face)]);
    const send = () => (close(), act(state, "enter-dice", { dice }));
    const done = button("confirm", t(isTie ? "dice.tie" : "dice.use"), send, { class: "primary", disabled: dice.includes(0) || isTie });
    return [row("first", labels[0], faces()), row("second", labels[1], faces()), done];
  });
}

/** Against the box, only the person can resign. @param {State} state @param {LiveGame} game */
export function resign(state, game) {
  sheet(t("act.resign"), (close) => {
    const fields = useFields({ side: game.box_side ? opponent(game.box_side) : game.actor, number: 1 });
    const costs = game.resignation_costs[fields.values.side];
    const label = t(game.scores_penalties ? "resign.offer-penalty" : "resign.offer", { count: costs[fields.values.number - 1] });
    return [
      !game.box_side && fields.choice("side", t("resign.who"), sideOptions(game)),
      levelField(game, costs.length, fields.values.number, (number) => fields.set({ number })),
      button("confirm", label, () => (close(), act(state, "resign", fields.values)), { class: "primary" }),
    ];
  });
}

/**
 * Scores a game whose end was not seen, or changes the result of one of `games`.
 * @param {State} state @param {string} name @param {ScorableGame[]} games
 */
export function scoreGame(state, name, games) {
  /** @param {number} index */
  const asItIs = (index) => {
    const { result, win_values } = games[index];
    return { index, side: result?.winner ?? null, number: Math.max(win_values.indexOf(result?.points ?? 0), 0) + 1 };
  };
  sheet(t(`act.${name}`), (close) => {
    const [chosen, choose] = useState(asItIs(games.length - 1));
    const [game, { side, number }] = [games[chosen.index], chosen];
    /** @type {import("../forms.js").Options<number>} */
    const listed = games.map((each, index) => [index, `${t("game.title", { id: each.number })}: ${outcomeOf(each)}`]);
    const label = t(game.scores_penalties ? "end-game.penalty" : "end-game.points", { count: game.win_values[number - 1] });
    const send = () => (close(), act(state, name, { side, number, game: game.number }));
    return [
      game.result && select(t("end-game.which"), listed, chosen.index, (index) => choose(asItIs(index))),
      choice(t("end-game.who"), sideOptions(game), side, (winner) => choose({ ...chosen, side: winner })),
      levelField(game, game.win_values.length, number, (level) => choose({ ...chosen, number: level })),
      button("confirm", label, send, { class: "primary", disabled: side === null }),
    ];
  });
}

/** @param {Game} game @param {number} count @param {number} chosen @param {(level: number) => void} onChoose */
function levelField(game, count, chosen, onChoose) {
  const levels = Array.from({ length: count }, (_, index) => index + 1);
  if (count < 2) return null;
  if (game.scores_penalties)
    return select(
      t("end-game.checkers"),
      levels.map((level) => [level, level]),
      chosen,
      onChoose,
    );
  return choice(t("resign.what"), worded("resign", levels), chosen, onChoose);
}

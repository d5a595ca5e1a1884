// The sheets that ask for the details of an action.

import { act } from "../acting.js";
import { fill, html } from "../dom.js";
import { SIDES } from "../position.js";
import { die } from "../symbols.js";
import { button, choice, field, sheet } from "../widgets.js";
import { nameOf, shortNameOf, t } from "../words.js";

const FACES = [1, 2, 3, 4, 5, 6];

export function nameDouble(state) {
  sheet(t("act.name-double"), (close) => {
    const face = (number) =>
      button(`double-${number}`, [die(number), die(number)], () => (close(), act(state, "name-double", { number })), {
        "aria-label": t("dice.label", { first: number, second: number }),
      });
    return html("div", { class: "doubles" }, FACES.map(face));
  });
}

/** For who starts, each player throws one die. */
export function enterDice(state) {
  const { game } = state;
  const isOpening = game.phase === "to-open";
  const title = isOpening ? t("dice.opening") : t("dice.whose", { name: shortNameOf(game, game.next_roller) });
  const labels = isOpening ? SIDES.map((side) => nameOf(game, side)) : [t("dice.first"), t("dice.second")];
  sheet(title, (close) => {
    const dice = [null, null];
    const send = () => (close(), act(state, "enter-dice", { dice }));
    const done = button("confirm", t("dice.use"), send, { class: "primary", disabled: true });
    const choose = (index, face) => {
      dice[index] = face;
      const isTie = isOpening && dice[0] === dice[1];
      done.disabled = dice.includes(null) || isTie;
      fill(done, t(isTie ? "dice.tie" : "dice.use"));
    };
    const faces = () => FACES.map((face) => [face, die(face), String(face)]);
    return [labels.map((label, index) => choice(`face-${index}`, label, faces(), null, (face) => choose(index, face))), done];
  });
}

export function resign(state) {
  const { game } = state;
  const costs = (side) => game.resignation_costs[side];
  const label = (count) => t(game.scores_penalties ? "resign.offer-penalty" : "resign.offer", { count });
  sideAndValue(state, "resign", game.actor, costs, label);
}

/** For a game that ended where the referee could not see it, or whose result it took wrongly. */
export function endGame(state, name) {
  const label = (count) => t(state.game.scores_penalties ? "end-game.penalty" : "end-game.points", { count });
  sideAndValue(state, name, state.winner, () => state.game.win_values, label);
}

/** `pointsFor(side)` lists what each level is worth, and the button says it. */
function sideAndValue(state, name, side, pointsFor, label) {
  const { game } = state;
  const chosen = { side, number: 1 };
  const levels = pointsFor(game.actor).map((_, index) => index + 1);
  sheet(t(`act.${name}`), (close) => {
    const done = button("confirm", null, () => (close(), act(state, name, chosen)), { class: "primary" });
    const choose = (change) => {
      Object.assign(chosen, change);
      done.disabled = chosen.side === null;
      fill(done, label(pointsFor(chosen.side)[chosen.number - 1]));
    };
    choose({});
    const sides = SIDES.map((each) => [each, html("bdi", {}, shortNameOf(game, each))]);
    const onchange = ({ target }) => choose({ number: Number(target.value) });
    const value = game.scores_penalties
      ? field(t("end-game.checkers"), html("select", { onchange }, levels.map((level) => html("option", {}, level))))
      : choice("level", t("resign.what"), levels.map((level) => [level, t(`resign.${level}`)]), 1, (number) => choose({ number }));
    return [choice("side", t(name === "resign" ? "resign.who" : "end-game.who"), sides, side, (each) => choose({ side: each })), levels.length > 1 && value, done];
  });
}

// The sheets that ask for the details of an action.

import { act } from "../acting.js";
import { html } from "../dom.js";
import { SIDES, opponent } from "../position.js";
import { die } from "../symbols.js";
import { button, choice, sheet } from "../widgets.js";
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

/** Two taps, and then a third to be sure: a roll that is entered stands. */
export function enterDice(state) {
  sheet(t("dice.whose", { name: shortNameOf(state.game, nextRoller(state)) }), (close) => {
    const dice = [null, null];
    const send = () => (close(), act(state, "enter-dice", { dice }));
    const done = button("confirm", t("dice.use"), send, { class: "primary", disabled: true });
    const rows = ["first", "second"].map((name, index) =>
      choice(`${name}-die`, t(`dice.${name}`), FACES.map((face) => [face, die(face), String(face)]), null, (face) => {
        dice[index] = face;
        done.disabled = dice.includes(null);
      }),
    );
    return [rows, done];
  });
}

export function resign(state) {
  const { game } = state;
  sheet(t("act.resign"), (close) => {
    const offer = { side: game.actor, number: 1 };
    const sides = SIDES.map((side) => [side, html("bdi", {}, nameOf(game, side))]);
    const levels = [1, 2, 3].map((level) => [level, t(`resign.${level}`)]);
    return [
      choice("resigner", t("resign.who"), sides, offer.side, (side) => (offer.side = side)),
      game.variant === "backgammon" && choice("level", t("resign.what"), levels, 1, (level) => (offer.number = level)),
      button("confirm", t("resign.offer"), () => (close(), act(state, "resign", offer)), { class: "primary" }),
    ];
  });
}

export function nextRoller({ game, player, situation }) {
  return situation === "before-roll" || game.bonus ? player : opponent(player);
}

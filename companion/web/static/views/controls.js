// The buttons under the board. Each acts on the game as it was when it was drawn, or is refused.

import { post } from "../api.js";
import { html, part } from "../dom.js";
import { live } from "../live.js";
import { SIDES } from "../position.js";
import { die } from "../symbols.js";
import { attempt, button, choice, confirmFirst, positionIds, sheet } from "../widgets.js";
import { nameOf, t } from "../words.js";

const FACES = [1, 2, 3, 4, 5, 6];
const AT_HAND = ["was-legal", "let-stand", "name-double", "double", "drop", "accept", "use-board", "undo"];
const PUT_AWAY = ["correct", "pause", "roll", "resign", "abandon", "stop"];

export function controls() {
  const main = part({ class: "main-control" }, (state) => mainButton(state));
  const others = part({ class: "buttons" }, (state) => otherButtons(state));
  const update = ({ revision, situation, acts, game, dice, is_menu_open }) => {
    const facts = { revision, situation, acts, game, dice, is_menu_open, isDemo: live.isDemo };
    main.show(facts);
    others.show(facts);
  };
  return { main, others, update };
}

function ask(state, act, fields = {}) {
  return attempt(() => post("/api/action", { act, revision: state.revision, ...fields }));
}

function mainButton(state) {
  const { situation, game, acts } = state;
  const primary = (label, work) => button("press", t(label), work, { class: "primary" });
  const press = () => attempt(() => post("/api/press", { revision: state.revision }));
  if (state.is_menu_open) return primary("press.menu", press);
  const endsInRoll = ["before-roll", "green", "camera-down"].includes(situation);
  if (endsInRoll && acts.includes("enter-dice")) return primary("act.enter-dice", () => enterDice(state));
  if (["unfinished", "green", "owes-double", "camera-down"].includes(situation)) {
    return primary(game.uses_cube || game.own_dice ? "press.done" : "press.done-and-roll", press);
  }
  return primary(`press.${situation}`, press);
}

function otherButtons(state) {
  const isBetweenGames = state.acts.includes("start");
  const isRare = (act) => PUT_AWAY.includes(act) && !(act === "stop" && isBetweenGames);
  const applying = [...AT_HAND, ...PUT_AWAY].filter((act) => state.acts.includes(act));
  const offered = applying.filter((act) => act !== "roll" || state.game.own_dice);
  const each = (act, first) => button(act, t(`act.${act}`), () => (first?.(), perform(state, act)));
  const more = () =>
    sheet(t("act.more"), (close) => [offered.filter(isRare).map((act) => each(act, close)), positionIds(state.game.ids)], t("close"));
  return [
    isBetweenGames && html("a", { class: "button", href: "#/start" }, t("start.title")),
    offered.filter((act) => !isRare(act)).map((act) => each(act)),
    offered.some(isRare) && button("more", t("act.more"), more),
    isBetweenGames && state.game?.id && html("a", { class: "button", href: `#/game/${state.game.id}` }, t("table.look-back")),
    state.isDemo && button("rewind", t("table.rewind"), () => attempt(() => post("/api/rewind"))),
  ];
}

function perform(state, act) {
  if (act === "correct") location.hash = "#/correct";
  else if (act === "name-double") nameDouble(state);
  else if (act === "resign") resign(state);
  else if (act === "abandon" || act === "stop") confirmFirst(t(`confirm.${act}`), t(`act.${act}`), () => ask(state, act));
  else ask(state, act);
}

function nameDouble(state) {
  sheet(t("act.name-double"), (close) => {
    const face = (number) =>
      button(`double-${number}`, [die(number), die(number)], () => (close(), ask(state, "name-double", { number })), {
        "aria-label": t("dice.label", { first: number, second: number }),
      });
    return html("div", { class: "doubles" }, FACES.map(face));
  });
}

/** Two taps, and then a third to be sure: a roll that is entered stands. */
function enterDice(state) {
  sheet(t("act.enter-dice"), (close) => {
    const dice = [null, null];
    const send = () => (close(), ask(state, "enter-dice", { dice }));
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

function resign(state) {
  const { game } = state;
  sheet(t("act.resign"), (close) => {
    const offer = { side: game.actor, number: 1 };
    const sides = SIDES.map((side) => [side, html("bdi", {}, nameOf(game, side))]);
    const levels = [1, 2, 3].map((level) => [level, t(`resign.${level}`)]);
    return [
      choice("resigner", t("resign.who"), sides, offer.side, (side) => (offer.side = side)),
      game.variant === "backgammon" && choice("level", t("resign.what"), levels, 1, (level) => (offer.number = level)),
      button("confirm", t("resign.offer"), () => (close(), ask(state, "resign", offer)), { class: "primary" }),
    ];
  });
}

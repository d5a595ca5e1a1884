// The buttons under the board. Each acts on the game as it was when it was drawn, or is refused.

import { act, isResting, press } from "../acting.js";
import { html, part } from "../dom.js";
import { holdable } from "../taps.js";
import { button, confirmFirst, positionIds, sheet } from "../widgets.js";
import { inMyLanguage, shortNameOf, t } from "../words.js";
import { endGame, enterDice, nameDouble, resign } from "./sheets.js";
import { hasThrownDice, isTwoTurns } from "./verdict.js";

// Drop comes after Undo, so that it is not where Double has just been.
const AT_HAND = ["was-legal", "let-stand", "name-double", "double", "hint", "use-board", "undo", "drop", "accept"];
const PUT_AWAY = ["correct", "pause", "roll", "resign", "end-game", "abandon", "stop"];
const ENDS_PLAY = ["unfinished", "green", "owes-double", "camera-down"];
// Where a press can mean only one thing, the page asks for that, and the button's own delays do not apply.
const PRESS_MEANS = { "before-roll": "roll", doubled: "take", resignation: "play-on", paused: "resume" };

export function controls(signal) {
  const element = part({ class: "controls" }, (state) => [
    holdable(mainButton(state), () => openMenu(state, AT_HAND)),
    html("div", { class: "buttons" }, otherButtons(state)),
  ]);
  const showRest = () => {
    for (const each of element.querySelectorAll("button:not([data-id=more])")) each.setAttribute("aria-disabled", isResting());
  };
  addEventListener("resting", showRest, { signal });
  const update = (state) => {
    const { revision, situation, acts, game, winner, is_menu_open, objection, guidance } = state;
    element.show({ revision, situation, acts, game, winner, is_menu_open, objection, guidance, isThrown: hasThrownDice(state) });
    showRest();
  };
  return { element, update };
}

function mainButton(state) {
  const { situation, game, acts } = state;
  const primary = (label, work = () => press(state)) => button("press", label, work, { class: "primary" });
  if (state.is_menu_open) return primary(t("press.menu"));
  if (state.isThrown && situation === "before-roll") return html("p", { class: "no-button" }, t("thrown.no-press"));
  if (state.isThrown && situation === "game-over") return html("p", { class: "no-button" }, t("thrown.set-up"));
  if (state.isThrown && [...ENDS_PLAY, "amber"].includes(situation)) return primary(t("thrown.end-turn"));
  if (["before-roll", "green", "camera-down"].includes(situation) && acts.includes("enter-dice")) {
    if (game.phase === "to-open") return primary(t("press.enter-opening"), () => enterDice(state));
    if (game.next_roller) return primary(t("press.enter-dice", { name: shortNameOf(game, game.next_roller) }), () => enterDice(state));
  }
  if (ENDS_PLAY.includes(situation)) return primary(t(game.uses_cube || game.own_dice ? "press.done" : "press.done-and-roll"));
  if (situation === "game-over" && game.is_decided) return primary(t(game.uses_cube ? "press.new-match" : "press.new-series"));
  const meaning = PRESS_MEANS[situation];
  return primary(t(`press.${situation}`), acts.includes(meaning) ? () => act(state, meaning) : undefined);
}

function otherButtons(state) {
  const isBetweenGames = state.acts.includes("start");
  return [
    isBetweenGames && html("a", { class: "button", href: "#/start" }, t(state.game ? "start.change" : "start.title")),
    offered(state, ["change-result"]).map((name) => actButton(state, name)),
    isBetweenGames && !state.acts.includes("change-result") && state.game?.id && html("a", { class: "button", href: `#/game/${state.game.id}` }, t("table.look-back")),
    !isBetweenGames && offered(state, AT_HAND).map((name) => actButton(state, name)),
    isBetweenGames && offered(state, ["use-board"]).map((name) => actButton(state, name)),
    state.situation === "camera-down" && offered(state, ["end-game"]).map((name) => actButton(state, name)),
    offered(state, PUT_AWAY).length > 0 && button("more", t("act.more"), () => openMenu(state, isBetweenGames ? ["undo"] : [])),
  ];
}

function offered({ acts, game, guidance, situation }, names) {
  const isPointless = {
    roll: !game?.own_dice, // the large button does it
    resign: game?.position_unknown && game.scores_penalties, // its cost would be counted on a stale board
    hint: Boolean(guidance?.steps || guidance?.cube || guidance?.is_thinking) || situation === "red",
  };
  return names.filter((name) => acts.includes(name) && !isPointless[name]);
}

function actButton(state, name, first = () => {}) {
  const labels = {
    "let-stand": isTwoTurns(state) && "act.let-both-stand",
    hint: state.guidance?.has_warned ? "coach.better" : "coach.hint",
  };
  return button(name, t(labels[name] || `act.${name}`), () => (first(), perform(state, name)));
}

/** Holding the large button opens this too, as holding the table's button opens its menu. */
function openMenu(state, firstNames) {
  const names = offered(state, [...firstNames, ...PUT_AWAY]);
  if (names.length === 0) return;
  sheet(t("act.more"), (close) => [names.map((name) => actButton(state, name, close)), positionIds(state.game?.ids)], t("close"));
}

/** There is no redo. */
function confirmUndo(state) {
  confirmFirst(t("confirm.undo", { deed: inMyLanguage(state.game.would_undo.words) }), t("act.undo"), () => act(state, "undo"));
}

function perform(state, name) {
  if (name === "correct") location.hash = "#/correct";
  else if (name === "name-double") nameDouble(state);
  else if (name === "resign") resign(state);
  else if (name === "end-game" || name === "change-result") endGame(state, name);
  else if (name === "undo") confirmUndo(state);
  else if (["abandon", "stop"].includes(name)) confirmFirst(t(`confirm.${name}`), t(`act.${name}`), () => act(state, name));
  else act(state, name);
}

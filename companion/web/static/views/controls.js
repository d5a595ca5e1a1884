// The buttons under the board. Each acts on the game as it was when it was drawn, or is refused.

import { act, isResting, press } from "../acting.js";
import { live } from "../live.js";
import { useHold } from "../taps.js";
import { h } from "../vendor.js";
import { button, confirmFirst, positionIds, sheet } from "../widgets.js";
import { inMyLanguage, shortNameOf, t } from "../words.js";
import { reportButton } from "./report.js";
import { enterDice, nameDouble, resign, scoreGame, takeBreak } from "./sheets.js";
import { hasThrownDice, isTwoTurns } from "./verdict.js";

// Drop comes after Undo, so that it is not where Double has just been.
const AT_HAND = [
  "was-legal",
  "let-stand",
  "name-double",
  "double",
  "hint",
  "use-board",
  "undo",
  "redo",
  "beaver",
  "raccoon",
  "drop",
  "accept",
];
const PUT_AWAY = ["correct", "pause", "break", "roll", "resign", "end-game", "change-result", "abandon", "stop"];
const ENDS_PLAY = ["unfinished", "green", "owes-double", "camera-down"];
/** Where a press can mean only one thing, the page asks for that, without the button's delays. @type {Record<string, string>} */
const PRESS_MEANS = { "before-roll": "roll", doubled: "take", resignation: "play-on", paused: "resume" };

/** @param {{ state: State }} props */
export function Controls({ state }) {
  const hold = useHold(() => openMenu(state, AT_HAND));
  const [label, work] = mainAction(state);
  const main = work
    ? button("press", label, work, { ...hold, class: "primary", "aria-disabled": isResting() })
    : h("p", { class: "no-button" }, label);
  return h("div", { class: "controls" }, main, h("div", { class: "buttons" }, otherButtons(state)));
}

/** What the large button says and does. @param {State} state @returns {[string, (() => unknown)?]} */
function mainAction(state) {
  const { situation, game, acts } = state;
  const [isThrown, pressNow] = [hasThrownDice(state), () => press(state)];
  if (state.is_menu_open) return [t("press.menu"), pressNow];
  if (!game || situation === "no-game") return [t("press.no-game"), pressNow];
  if (isThrown && situation === "before-roll") return [t("thrown.no-press")];
  if (isThrown && situation === "game-over") return [t("thrown.set-up")];
  if (isThrown && [...ENDS_PLAY, "amber"].includes(situation)) return [t("thrown.end-turn"), pressNow];
  if (["before-roll", "green", "camera-down"].includes(situation) && acts.includes("enter-dice")) {
    if (game.phase === "to-open") return [t("press.enter-opening"), () => enterDice(state, game)];
    if (game.next_roller) return [t("press.enter-dice", { name: shortNameOf(game, game.next_roller) }), () => enterDice(state, game)];
  }
  if (ENDS_PLAY.includes(situation)) return [t(game.uses_cube || game.own_dice ? "press.done" : "press.done-and-roll"), pressNow];
  if (situation === "game-over" && game.is_decided) return [t(game.uses_cube ? "press.new-match" : "press.new-series"), pressNow];
  const meaning = PRESS_MEANS[situation];
  return [t(`press.${situation}`), acts.includes(meaning) ? () => act(state, meaning) : pressNow];
}

/** @param {State} state */
function otherButtons(state) {
  const { game, acts, situation } = state;
  const isBetweenGames = acts.includes("start");
  const wasGivenUp = situation === "game-over" && state.given_up.at(-1)?.number === game?.number;
  const names = isBetweenGames ? ["use-board", "resume", ...(wasGivenUp ? ["change-result"] : [])] : AT_HAND;
  const more = () => openMenu(state, isBetweenGames ? ["undo", "redo"] : []);
  return [
    isBetweenGames && h("a", { class: "button", href: "#/start" }, t(game ? "start.change" : "start.title")),
    isBetweenGames && game?.id && h("a", { class: "button", href: `#/game/${game.id}` }, t("table.look-back")),
    offered(state, situation === "camera-down" ? [...names, "end-game"] : names).map((name) => actButton(state, name)),
    offered(state, PUT_AWAY).length > 0 && button("more", t("act.more"), more),
  ];
}

/** @param {State} state @param {string[]} names */
function offered({ acts, game, guidance, situation }, names) {
  /** @type {Record<string, unknown>} */
  const isPointless = {
    roll: !game?.own_dice, // the large button does it
    resign: game?.position_unknown && game.scores_penalties, // its cost would be counted on a stale board
    undo: game?.would_undo?.kind === "ruled", // that is for the director's page
    redo: game?.would_redo === "ruled" && !live.isDirector,
    hint: guidance?.steps || guidance?.cube || guidance?.is_thinking || situation === "red",
  };
  return names.filter((name) => acts.includes(name) && !isPointless[name]);
}

/** @param {State} state @param {string} name @param {() => void} [closeSheet] */
function actButton(state, name, closeSheet) {
  let label = `act.${name}`;
  if (name === "let-stand" && isTwoTurns(state)) label = "act.let-both-stand";
  if (name === "hint") label = state.guidance?.has_warned ? "coach.better" : "coach.hint";
  return button(name, t(label), () => (closeSheet?.(), perform(state, name)), { "aria-disabled": !closeSheet && isResting() });
}

/**
 * Holding the large button opens this too, as holding the table's button opens its menu.
 * @param {State} state @param {string[]} first
 */
function openMenu(state, first) {
  const names = offered(state, [...first, ...PUT_AWAY]);
  if (names.length === 0) return;
  // A double that would be void is here too, and is refused with the reason.
  const { game, acts, situation } = state;
  const isOnTurn = situation === "before-roll" || ENDS_PLAY.includes(situation);
  if (isOnTurn && game?.uses_cube && game.plays > 0 && !game.thrown_dice && !acts.includes("double")) names.push("double");
  const director = live.isDirector && h("a", { class: "button", href: "#/director" }, t("director.open"));
  sheet(
    t("act.more"),
    (close) => [names.map((name) => actButton(state, name, close)), director, reportButton(close), positionIds(state.game?.ids)],
    t("close"),
  );
}

/** @param {State} state @param {string} name */
function perform(state, name) {
  const { game } = state;
  /** @param {string} question */
  const confirm = (question) => confirmFirst(question, t(`act.${name}`), () => act(state, name));
  if (name === "correct") location.hash = "#/correct";
  else if (name === "name-double") nameDouble(state);
  else if (name === "break") takeBreak(state);
  else if (name === "resign" && game) resign(state, game);
  else if (name === "end-game" && game) scoreGame(state, name, [game]);
  else if (name === "change-result") scoreGame(state, name, state.given_up);
  else if (name === "undo" && game?.would_undo) confirm(t("confirm.undo", { deed: inMyLanguage(game.would_undo.words) }));
  else if (name === "abandon" || name === "stop") confirm(t(`confirm.${name}`));
  else act(state, name);
}

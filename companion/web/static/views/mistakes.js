// One mistake: a play beside the better one, or a cube action with its chances.

import { drawBoard } from "../board.js";
import { dice, icon } from "../symbols.js";
import { h } from "../vendor.js";
import { isolated } from "../widgets.js";
import { decimal, language, t } from "../words.js";

/** @param {number} share */
export const percent = (share) => share.toLocaleString(language, { style: "percent", maximumFractionDigits: 0 });

/**
 * The position of a decision, from the side of the player who made it.
 * @param {Decision} decision @param {boolean} usesCube @param {Move[]} arrows
 */
export function drawDecision(decision, usesCube, arrows = []) {
  const cube = usesCube ? { value: decision.cube, owner: decision.cube_owner } : null;
  return drawBoard(decision.before, { near: decision.player, cube, arrows });
}

/** What the player did, in the words of a review's timeline. @param {PlayMistake | CubeMistake} mistake */
export function actionOf({ kind }) {
  if (kind === "missed-beaver") return "take";
  return kind === "missed-double" ? "no-double" : (kind?.replace("wrong-", "") ?? "play");
}

/** @param {Decision} decision @param {string} action */
export function linkToGame({ game_id, play }, action) {
  const href = `#/game/${game_id}/${play}/${action}`;
  return h("a", { class: "to-game", href }, t("review.where", { game: game_id, play }), icon("forward"));
}

/** @param {Decision} decision */
export function gradeOf({ grade }) {
  return grade && h("span", { class: `grade ${grade}` }, t(`grade.${grade}`));
}

/** @param {Decision & Stakes} mistake */
export function stakesOf({ length, score, player, is_crawford }) {
  const [own, other] = player === "light" ? score : [...score].reverse();
  return length ? t(is_crawford ? "review.crawford" : "review.score", { own, other, length }) : t("review.money");
}

/** @param {Decision} mistake @param {string} words @param {Content} after */
function title(mistake, words, after = null) {
  const text = h("b", {}, t(words, { name: mistake.name, loss: decimal(mistake.loss, 3) }));
  return h("div", { class: "moment" }, h("div", { class: "what" }, text, " ", gradeOf(mistake)), after);
}

/** @param {PlayMistake} mistake @param {boolean} usesCube */
export function drawPlayMistake(mistake, usesCube) {
  /** @param {"played" | "better"} which */
  const side = (which) =>
    h(
      "figure",
      { class: which },
      drawDecision(mistake, usesCube, mistake[`${which}_moves`]),
      h("figcaption", {}, t(`review.${which}`), h("b", {}, mistake[`${which}_steps`])),
    );
  return h(
    "section",
    { class: "card stack mistake" },
    title(mistake, "review.lost", dice(mistake.dice, mistake.player)),
    h("div", { class: "pair" }, side("played"), side("better")),
    linkToGame(mistake, "play"),
  );
}

/** @param {CubeMistake} mistake */
export function drawCubeMistake(mistake) {
  const figure = h("figure", {}, drawDecision(mistake, true), h("figcaption", {}, stakesOf(mistake)));
  return h(
    "section",
    { class: "card stack mistake cube-mistake" },
    title(mistake, `cube-mistake.${mistake.kind}`),
    h("div", { class: "pair" }, figure, drawCubeFacts(mistake)),
    linkToGame(mistake, actionOf(mistake)),
  );
}

/** @param {CubeMistake} mistake */
export function drawCubeFacts({ right, chances, equities, name }) {
  /** @param {string} label @param {string} figure */
  const line = (label, figure) => h("div", {}, h("dt", {}, label), h("dd", {}, figure));
  return h(
    "div",
    { class: "cube-facts" },
    h("b", {}, t("review.right", { action: t(`cube.${right}`) })),
    h("small", {}, isolated(name)),
    h(
      "dl",
      {},
      line(t("review.wins"), percent(chances.win)),
      line(t("review.wins-gammon"), percent(chances.win_gammon)),
      line(t("review.loses-gammon"), percent(chances.lose_gammon)),
    ),
    h("small", {}, t("review.equities")),
    h(
      "dl",
      {},
      Object.entries(equities).map(([action, equity]) => line(t(`cube.${action}`), decimal(equity, 2, true))),
    ),
  );
}

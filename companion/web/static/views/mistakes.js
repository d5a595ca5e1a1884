// One mistake: a play beside the better one, or a cube action with its chances.

import { drawBoard } from "../board.js";
import { html } from "../dom.js";
import { dice, icon } from "../symbols.js";
import { decimal, language, t } from "../words.js";

export const percent = (share) => share.toLocaleString(language, { style: "percent", maximumFractionDigits: 0 });

/** The position of a decision, from the side of the player who made it. */
export function drawDecision(decision, usesCube, arrows = []) {
  const cube = usesCube ? { value: decision.cube, owner: decision.cube_owner } : null;
  return drawBoard(decision.before, { near: decision.player, cube, arrows });
}

export function linkToGame({ game_id, play }) {
  const attributes = { class: "to-game", href: `#/game/${game_id}/${play}` };
  return html("a", attributes, t("review.where", { game: game_id, play }), icon("forward"));
}

export function gradeOf({ grade }) {
  return grade && html("span", { class: `grade ${grade}` }, t(`grade.${grade}`));
}

export function stakesOf({ length, score, player, is_crawford }) {
  const [own, other] = player === "light" ? score : [...score].reverse();
  return length ? t(is_crawford ? "review.crawford" : "review.score", { own, other, length }) : t("review.money");
}

function title(mistake, words, after) {
  const text = html("b", {}, t(words, { name: mistake.name, loss: decimal(mistake.loss, 3) }));
  return html("div", { class: "moment" }, html("div", { class: "what" }, text, " ", gradeOf(mistake)), after);
}

export function drawPlayMistake(mistake, { uses_cube }) {
  const side = (which) =>
    html(
      "figure",
      { class: which },
      drawDecision(mistake, uses_cube, mistake[`${which}_moves`]),
      html("figcaption", {}, t(`review.${which}`), html("b", {}, mistake[`${which}_steps`])),
    );
  return html(
    "section",
    { class: "card stack mistake" },
    title(mistake, "review.lost", dice(mistake.dice, mistake.player)),
    html("div", { class: "pair" }, side("played"), side("better")),
    linkToGame(mistake),
  );
}

export function drawCubeMistake(mistake) {
  return html(
    "section",
    { class: "card stack mistake cube-mistake" },
    title(mistake, `cube-mistake.${mistake.kind}`),
    html("div", { class: "pair" }, html("figure", {}, drawDecision(mistake, true), html("figcaption", {}, stakesOf(mistake))), drawCubeFacts(mistake)),
    linkToGame(mistake),
  );
}

export function drawCubeFacts({ right, chances, equities, name }) {
  const line = (label, figure) => html("div", {}, html("dt", {}, label), html("dd", {}, figure));
  return html(
    "div",
    { class: "cube-facts" },
    html("b", {}, t("review.right", { action: t(`cube.${right}`) })),
    html("small", {}, html("bdi", {}, name)),
    html(
      "dl",
      {},
      line(t("review.wins"), percent(chances.win)),
      line(t("review.wins-gammon"), percent(chances.win_gammon)),
      line(t("review.loses-gammon"), percent(chances.lose_gammon)),
    ),
    html("small", {}, t("review.equities")),
    html("dl", {}, Object.entries(equities).map(([action, equity]) => line(t(`cube.${action}`), decimal(equity, 2, "exceptZero")))),
  );
}

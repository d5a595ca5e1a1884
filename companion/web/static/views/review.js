// GNU Backgammon's view of a match: error rates, luck, and the worst plays beside better ones.

import { get, post } from "../api.js";
import { drawBoard } from "../board.js";
import { html, part, sleep } from "../dom.js";
import { dice } from "../symbols.js";
import { heading, remark } from "../widgets.js";
import { decimal, t } from "../words.js";

const PAUSE = 1000;
const FIGURES = {
  "error-rate": (player) => decimal(player.error_rate, 1),
  decisions: (player) => player.decisions,
  "checker-loss": (player) => decimal(player.checker_loss, 3),
  "cube-loss": (player) => decimal(player.cube_loss, 3),
  luck: (player) => decimal(player.luck, 3, "exceptZero"),
};

export function reviewView({ id, signal }) {
  const content = part({ class: "stack" }, draw);
  const path = `/api/games/${id}/review`;
  const stopped = ({ reason, message }) => ({ status: reason === "unreachable" ? "running" : "refused", message });
  (async () => {
    content.show({ status: "running" });
    let review = await post(path).catch(({ message }) => ({ status: "refused", message }));
    while (["running", "waiting"].includes(review.status) && !signal.aborted) {
      content.show(review);
      await sleep(PAUSE);
      review = await get(path).catch(stopped);
    }
    content.show(review);
  })();
  return { element: [heading(t("review.title"), `#/game/${id}`), content] };
}

function draw(review) {
  if (review.status === "refused") return remark(review.message);
  if (review.status === "failed") return remark(`${t("review.failed")} (${review.error})`);
  if (review.status === "none") return remark(t("review.none"));
  if (review.status !== "done") return [html("p", { role: "status" }, t(`review.${review.status}`)), html("progress")];
  const { players, worst } = review;
  const row = (label, figure) =>
    html("tr", {}, html("th", { scope: "row" }, label), players.map((player) => html("td", {}, figure(player))));
  const cubeErrors = Object.keys(players[0].cube_errors).filter((kind) => players.some((each) => each.cube_errors[kind]));
  const table = html(
    "table",
    {},
    html("tr", {}, html("td"), players.map(({ name }) => html("th", { scope: "col" }, html("bdi", {}, name)))),
    Object.entries(FIGURES).map(([name, figure]) => row(t(`review.${name}`), figure)),
    cubeErrors.map((kind) => row(t(`review.${kind}`), (player) => player.cube_errors[kind])),
  );
  return [
    html("div", { class: "card stack" }, table, html("small", {}, t("review.meaning"))),
    html("h2", {}, t(worst.length ? "review.worst" : "review.flawless")),
    worst.map(drawMistake),
  ];
}

function drawMistake(mistake) {
  const side = (which) =>
    html(
      "figure",
      { class: which },
      drawBoard(mistake.before, { near: mistake.player, arrows: mistake[`${which}_moves`] }),
      html("figcaption", {}, t(`review.${which}`), html("b", {}, mistake[`${which}_steps`])),
    );
  const title = html(
    "div",
    { class: "what" },
    html("b", {}, t("review.lost", { name: mistake.name, loss: decimal(mistake.loss, 3) })),
    html("small", {}, t("review.where", mistake)),
  );
  return html(
    "section",
    { class: "card stack mistake" },
    html("div", { class: "moment" }, title, dice(mistake.dice, mistake.player)),
    html("div", { class: "pair" }, side("played"), side("better")),
  );
}

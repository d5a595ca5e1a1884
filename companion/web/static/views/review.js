// GNU Backgammon's view of a match: each player's figures, the winning chances, and the mistakes.

import { get, post } from "../api.js";
import { html, part, sleep } from "../dom.js";
import { button, heading, remark } from "../widgets.js";
import { decimal, t } from "../words.js";
import { chancesGraph } from "./chances.js";
import { drawCubeMistake, drawPlayMistake } from "./mistakes.js";

const PAUSE = 1000;
const SHOWN_AT_FIRST = 5;
const FIGURES = {
  pr: (player) => (player.pr === null ? "–" : decimal(player.pr, 1)),
  "error-rate": (player) => decimal(player.error_rate, 1),
  decisions: (player) => player.decisions,
  errors: (player) => player.errors,
  blunders: (player) => player.blunders,
  "checker-loss": (player) => decimal(player.checker_loss, 3),
  "cube-loss": (player) => decimal(player.cube_loss, 3),
  luck: (player) => decimal(player.luck, 3, "exceptZero"),
};

export const isBusy = ({ status }) => ["running", "waiting"].includes(status);

export function reviewView({ id, signal, place }) {
  const content = part({ class: "stack" }, (review) => draw(review, place));
  const show = (review) => {
    content.show(review);
    if (review.status === "done") content.dispatchEvent(new Event("loaded", { bubbles: true }));
  };
  show({ status: "running" });
  followReview(post, `/api/games/${id}/review`, signal, show);
  return { element: [heading(t("review.title"), `#/game/${id}`), content] };
}

/** Shows what `begin` answers, and then each later answer until the work is over. */
export async function followReview(begin, path, signal, show) {
  let review = await begin(path).catch(({ message }) => ({ status: "refused", message }));
  const stopped = ({ reason, message }) => (reason === "unreachable" ? review : { status: "refused", message });
  while (isBusy(review) && !signal.aborted) {
    show(review);
    await sleep(PAUSE);
    review = await get(path).catch(stopped);
  }
  show(review);
}

export function drawStatus(review) {
  if (review.status === "refused") return remark(review.message);
  if (review.status === "failed") return remark(`${t("review.failed")} (${review.error})`);
  return isBusy(review) && [html("p", { role: "status" }, t(`review.${review.status}`)), html("progress", { value: review.done || null })];
}

function draw(review, place) {
  if (review.status === "none") return remark(t("review.none"));
  if (review.status !== "done") return drawStatus(review);
  const { players, worst, cube_mistakes, unrated, rated_plays, timeline } = review;
  const isRated = players.some((player) => player.decisions > 0);
  return [
    !isRated && remark(t("review.nothing")),
    unrated.plays > 0 && remark(t("review.unrated-plays", { count: unrated.plays })),
    unrated.cube_actions > 0 && remark(t("review.unrated-cube", { count: unrated.cube_actions })),
    review.helped && remark(t("review.helped")),
    isRated && html("div", { class: "card stack" }, drawFigures(players), html("small", {}, t("review.meaning"))),
    timeline.length > 1 && chancesGraph(review, place),
    rated_plays > 0 && html("h2", {}, t(worst.length ? "review.worst" : "review.flawless")),
    drawSome("plays", worst, (mistake) => drawPlayMistake(mistake, review), place),
    cube_mistakes.length > 0 && html("h2", {}, t("review.cube")),
    drawSome("cubes", cube_mistakes, (mistake) => drawCubeMistake(mistake, review), place),
  ];
}

function drawFigures(players) {
  const row = (label, figure) =>
    html("tr", {}, html("th", { scope: "row" }, label), players.map((player) => html("td", {}, figure(player))));
  const cubeErrors = Object.keys(players[0].cube_errors).filter((kind) => players.some((each) => each.cube_errors[kind]));
  return html(
    "table",
    {},
    html("tr", {}, html("td"), players.map(({ name }) => html("th", { scope: "col" }, html("bdi", {}, name)))),
    Object.entries(FIGURES).map(([name, figure]) => row(t(`review.${name}`), figure)),
    cubeErrors.map((kind) => row(t(`review.${kind}`), (player) => player.cube_errors[kind])),
  );
}

/** The first few, and a button for the rest. */
function drawSome(name, mistakes, drawOne, place) {
  const shown = place[name] ? mistakes : mistakes.slice(0, SHOWN_AT_FIRST);
  const rest = mistakes.slice(shown.length);
  const showRest = () => {
    place[name] = true;
    more.replaceWith(...rest.map(drawOne));
  };
  const more = button(`more-${name}`, t("review.more", { count: rest.length }), showRest);
  return [shown.map(drawOne), rest.length > 0 && more];
}

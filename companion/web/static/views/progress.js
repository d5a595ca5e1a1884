// Each player's performance rating over time.

import { get, post } from "../api.js";
import { html, part, svg } from "../dom.js";
import { button } from "../widgets.js";
import { decimal, language, t } from "../words.js";
import { lookingBack } from "./games.js";
import { drawStatus, followReview, isBusy } from "./review.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [340, 130, 30, 12];
const MOST_SHOWN = 40;
const RECENT = 5; // matches in the running average
const PATH = "/api/progress";

export function progressView({ signal }) {
  const catchUp = () => followReview(post, PATH, signal, show);
  const charts = part({ class: "stack" }, drawPlayers);
  const pending = part({ class: "stack" }, (progress) => drawPending(progress, catchUp));
  function show({ matches, ...progress }) {
    if (matches) charts.show(matches);
    pending.show(progress);
  }
  followReview(get, PATH, signal, show);
  return { element: [lookingBack("progress"), pending, charts] };
}

function drawPending(progress, catchUp) {
  const count = progress.unreviewed;
  return [drawStatus(progress), count > 0 && !isBusy(progress) && button("catch-up", t("progress.review", { count }), catchUp)];
}

function drawPlayers(matches) {
  const results = new Map();
  for (const { id, date, players, helped } of matches) {
    for (const player of players.filter(({ decisions, is_box }) => decisions > 0 && !is_box)) {
      results.set(player.name, [...(results.get(player.name) ?? []), { ...player, id, date, helped }]);
    }
  }
  if (results.size === 0) return html("p", { class: "faint" }, t("progress.none"));
  const latestFirst = [...results].sort(([, one], [, other]) => other.at(-1).id - one.at(-1).id);
  return [latestFirst.map(([name, own]) => drawPlayer(name, own)), html("small", {}, t("progress.meaning", { count: RECENT }))];
}

/** Each decision weighs the same, so a long match counts for more than a short one. */
function average(results) {
  const sum = (figure) => results.reduce((total, result) => total + figure(result), 0);
  return sum(({ pr, decisions }) => pr * decisions) / sum(({ decisions }) => decisions);
}

function drawPlayer(name, all) {
  const results = all.slice(-MOST_SHOWN);
  const top = Math.max(10, Math.ceil(Math.max(...results.map(({ pr }) => pr)) / 10) * 10);
  const x = (index) => LEFT + ((index + 0.5) * (WIDTH - LEFT)) / results.length;
  const y = (pr) => HEIGHT - MARGIN - (pr / top) * (HEIGHT - 2 * MARGIN);
  const day = ({ date }) => new Date(`${date}T12:00`).toLocaleDateString(language, { dateStyle: "medium" });
  const trend = results.map((_, index) => `${x(index)},${y(average(results.slice(Math.max(index + 1 - RECENT, 0), index + 1)))}`);
  const column = (WIDTH - LEFT) / results.length;
  const dot = (result, index) =>
    svg(
      "a",
      { href: `#/review/${result.id}`, "aria-label": `${day(result)}: ${t("progress.pr", { pr: decimal(result.pr, 1) })}` },
      svg("rect", { class: "target", x: x(index) - column / 2, width: column, height: HEIGHT }),
      svg("circle", { class: result.helped ? "result helped" : "result", cx: x(index), cy: y(result.pr), r: 4.5 }),
    );
  const graph = svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group" },
    [0, top / 2, top].map((pr) => [
      svg("line", { class: "rule", x1: LEFT, x2: WIDTH, y1: y(pr), y2: y(pr) }),
      svg("text", { x: LEFT - 5, y: y(pr) + 4 }, String(pr)),
    ]),
    svg("polyline", { class: "line", points: trend.join(" ") }),
    results.map(dot),
  );
  const days = [...new Set([day(results[0]), day(results.at(-1))])].join(" – ");
  return html(
    "section",
    { class: "card stack" },
    html("div", { class: "moment" }, html("h2", { class: "what" }, html("bdi", {}, name)), html("b", {}, t("progress.pr", { pr: decimal(average(all), 1) }))),
    graph,
    html("small", {}, `${t("progress.reviews", { count: all.length })} · ${days}`),
  );
}

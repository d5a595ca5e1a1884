// Each player's performance rating over time.

import { get, post } from "../api.js";
import { select } from "../forms.js";
import { useLoaded } from "../loading.js";
import { useRemembered } from "../routing.js";
import { classes } from "../screen.js";
import { h } from "../vendor.js";
import { attempt, button, isolated } from "../widgets.js";
import { dateOf, decimal, t } from "../words.js";
import { historyTabs } from "./games.js";
import { drawJob, isBusy } from "./review.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [340, 130, 30, 12];
const MOST_SHOWN = 40;
const RECENT = 5; // matches in the running average

/** @typedef {ReviewedMatch & { pr: number, decisions: number }} Result one player's, in one match */

export function ProgressView() {
  const [player, setPlayer] = useRemembered("player", "");
  const load = () => /** @type {Promise<Progress>} */ (get("/api/progress", player ? { player } : {}));
  const { value: progress, instead, reload } = useLoaded(load, [player], (each) => each.is_complete && !isBusy(each));
  if (!progress) return [historyTabs("progress"), instead];
  const { players, matches, unreviewed: count } = progress;
  const catchUp = async () => (await attempt(() => post("/api/progress"))) && reload();
  const charts = (player ? [player] : players).flatMap((name) => {
    const results = matches.flatMap((match) => {
      const { pr = null, decisions = 0 } = match.players.find((each) => each.name === name && !each.is_box) ?? {};
      return pr === null ? [] : [{ ...match, pr, decisions }];
    });
    return results.length ? [drawPlayer(name, results)] : [];
  });
  /** @type {import("../forms.js").Options<string>} */
  const names = [...players].sort((one, other) => one.localeCompare(other)).map((name) => [name, name]);
  const isOffered = count > 0 && !isBusy(progress) && progress.status !== "failed";
  return [
    historyTabs("progress"),
    h("div", { class: "stack" }, drawJob(progress, catchUp), isOffered && button("catch-up", t("progress.review", { count }), catchUp)),
    players.length > 2 && select(t("progress.player"), [["", t("progress.everyone")], ...names], player, setPlayer),
    charts.length ? [charts, h("small", {}, t("progress.meaning", { count: RECENT }))] : h("p", { class: "faint" }, t("progress.none")),
  ];
}

/** The mean PR. Each decision weighs the same, so a long match counts for more than a short one. @param {Result[]} results */
function average(results) {
  return results.reduce((sum, { pr, decisions }) => sum + pr * decisions, 0) / results.reduce((sum, { decisions }) => sum + decisions, 0);
}

/** @param {string} name @param {Result[]} all */
function drawPlayer(name, all) {
  const results = all.slice(-MOST_SHOWN);
  const top = Math.max(10, Math.ceil(Math.max(...results.map(({ pr }) => pr)) / 10) * 10);
  const column = (WIDTH - LEFT) / results.length;
  /** @param {number} index */
  const x = (index) => LEFT + (index + 0.5) * column;
  /** @param {number} pr */
  const y = (pr) => HEIGHT - MARGIN - (pr / top) * (HEIGHT - 2 * MARGIN);
  const days = results.map(({ began }) => dateOf(began.slice(0, 10)));
  // A match with no date has no place in time, so the line leaves it out.
  const trend = results.flatMap(({ began }, index) => {
    const recent = results
      .slice(0, index + 1)
      .filter((each) => each.began)
      .slice(-RECENT);
    return began ? [`${x(index)},${y(average(recent))}`] : [];
  });
  const dots = results.map(({ id, pr, helped }, index) =>
    h(
      "a",
      { href: `#/review/${id}`, "aria-label": `${days[index]}: ${t("progress.pr", { pr: decimal(pr, 1) })}` },
      h("rect", { class: "target", x: x(index) - column / 2, width: column, height: HEIGHT }),
      h("circle", { class: classes("result", helped && "helped"), cx: x(index), cy: y(pr), r: 4.5 }),
    ),
  );
  const rules = [0, top / 2, top].map((pr) => [
    h("line", { class: "rule", x1: LEFT, x2: WIDTH, y1: y(pr), y2: y(pr) }),
    h("text", { x: LEFT - 5, y: y(pr) + 4 }, pr),
  ]);
  return h(
    "section",
    { class: "card stack" },
    h(
      "div",
      { class: "moment" },
      h("h2", { class: "what" }, isolated(name)),
      h("b", {}, t("progress.pr", { pr: decimal(average(results), 1) })),
    ),
    h(
      "svg",
      { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group" },
      rules,
      h("polyline", { class: "line", points: trend.join(" ") }),
      dots,
    ),
    h(
      "small",
      {},
      `${t("progress.reviews", { count: results.length })} · ${[...new Set([days.find((_, index) => results[index].began) ?? days[0], days.at(-1)])].join(" – ")}`,
    ),
  );
}

// The engine's view of a match: each player's figures, the winning chances, and the mistakes.

import { get, getFile, post, saveFile } from "../api.js";
import { useLoaded } from "../loading.js";
import { useRemembered } from "../routing.js";
import { h, useState } from "../vendor.js";
import { attempt, button, heading, isolated, remark } from "../widgets.js";
import { decimal, inMyLanguage, language, t } from "../words.js";
import { ChancesGraph } from "./chances.js";
import { drawCubeMistake, drawPlayMistake } from "./mistakes.js";

const SHOWN_AT_FIRST = 5;
/** @type {Record<string, (player: PlayerReview) => Content>} */
const FIGURES = {
  pr: (player) => (player.pr === null ? "–" : decimal(player.pr, 1)),
  "error-rate": (player) => decimal(player.error_rate, 1),
  decisions: (player) => player.decisions,
  errors: (player) => player.errors,
  blunders: (player) => player.blunders,
  "checker-loss": (player) => decimal(player.checker_loss, 3),
  "cube-loss": (player) => decimal(player.cube_loss, 3),
  luck: (player) => decimal(player.luck, 3, true),
};

/** @param {Job} job */
export const isBusy = ({ status }) => ["running", "waiting"].includes(status);

/** @param {ViewProps} props */
export function ReviewView({ args }) {
  const [id, path] = [Number(args[0]), `/api/games/${Number(args[0])}/review`];
  const [saves, setSaves] = useState(0);
  // A review from an earlier release lacks the alternatives, so saving may have to make it again.
  const asked = saves ? `${path}?full=true` : path;
  /** @type {(isFirst: boolean, signal: AbortSignal) => Promise<Job & Review>} */
  const load = async (isFirst, signal) => {
    let job = isFirst ? null : /** @type {Job & Review} */ (await get(asked));
    // "none": the match has gone on, or the box was restarted
    if (!job || job.status === "none") job = /** @type {Job & Review} */ (await post(asked));
    const wantsFile = saves && job.status === "done" && !signal.aborted;
    if (wantsFile) await attempt(() => getFile(`${path}?format=html&language=${language}`).then(saveFile));
    return job;
  };
  const { value: job, instead, reload } = useLoaded(load, [saves], (each) => !isBusy(each));
  const save = button("save", t("document.save"), () => setSaves(saves + 1));
  const content = job && (job.status === "done" ? [save, drawReview(job)] : drawJob(job, reload));
  return [heading(t("review.title"), `#/game/${id}`), h("div", { class: "stack" }, content ?? instead)];
}

/** How far a review has come, or why it failed. @param {Job} job @param {() => void} retry */
export function drawJob(job, retry) {
  if (job.sentence) return [remark(inMyLanguage(job.sentence)), job.may_retry && button("retry", t("retry"), retry)];
  const words = t(`review.${job.is_queued ? "queued" : job.status}`);
  return isBusy(job) && [h("p", { role: "status" }, words), h("progress", { value: job.done || undefined })];
}

/** @param {Review} review */
function drawReview(review) {
  const { players, worst, cube_mistakes, unrated, rated_plays, timeline } = review;
  const isRated = players.some((player) => player.decisions > 0);
  return [
    !isRated && remark(t("review.nothing")),
    unrated.plays > 0 && remark(t("review.unrated-plays", { count: unrated.plays })),
    unrated.cube_actions > 0 && remark(t("review.unrated-cube", { count: unrated.cube_actions })),
    review.helped && remark(t("review.helped")),
    isRated &&
      h(
        "div",
        { class: "card stack" },
        drawFigures(players),
        h("small", {}, `${t("review.meaning")} ${t("review.engine", { engine: review.engine })}`),
      ),
    timeline.length > 1 && h(ChancesGraph, { review }),
    rated_plays > 0 && h("h2", {}, t(worst.length ? "review.worst" : "review.flawless")),
    h(FirstFew, { name: "plays", items: worst.map((mistake) => () => drawPlayMistake(mistake, review.uses_cube)) }),
    cube_mistakes.length > 0 && h("h2", {}, t("review.cube")),
    h(FirstFew, { name: "cubes", items: cube_mistakes.map((mistake) => () => drawCubeMistake(mistake)) }),
  ];
}

/** @param {PlayerReview[]} players */
function drawFigures(players) {
  /** @param {string} name @param {(player: PlayerReview) => Content} figure */
  const row = (name, figure) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, t(`review.${name}`)),
      players.map((player) => h("td", {}, figure(player))),
    );
  const cubeErrors = Object.keys(players[0].cube_errors).filter((kind) => players.some((each) => each.cube_errors[kind]));
  return h(
    "table",
    {},
    h(
      "tr",
      {},
      h("td"),
      players.map(({ name }) => h("th", { scope: "col" }, isolated(name))),
    ),
    Object.entries(FIGURES).map(([name, figure]) => row(name, figure)),
    cubeErrors.map((kind) => row(kind, (player) => player.cube_errors[kind])),
  );
}

/** The first few items, and a button for the rest. @param {{ name: string, items: (() => Content)[] }} props */
function FirstFew({ name, items }) {
  const [count, setCount] = useRemembered(name, SHOWN_AT_FIRST);
  const more = items.length > count && button(`more-${name}`, t("review.more", { count: items.length - count }), () => setCount(Infinity));
  return [items.slice(0, count).map((draw) => draw()), more];
}

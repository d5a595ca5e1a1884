// One stored game, play by play, with each warning and its picture.

import { get, getFile, post, saveFile } from "../api.js";
import { drawBoard } from "../board.js";
import { choice, worded } from "../forms.js";
import { variantNamed } from "../live.js";
import { useLoaded, useObjectUrl, useTask } from "../loading.js";
import { fetchPicture } from "../picture.js";
import { useRemembered } from "../routing.js";
import { dice, icon, token } from "../symbols.js";
import { h, useRef, useState } from "../vendor.js";
import { attempt, button, confirmFirst, heading, positionIds, remark, sheet, stepper } from "../widgets.js";
import { inMyLanguage, minutesAndSeconds, nameOf, outcomeOf, t } from "../words.js";
import { drawSummary } from "./games.js";
import { rulingWords } from "./ruling.js";

/** The moments that a review's link can mean, by its action. @type {Record<string, string[]>} */
const LINKED = { double: ["doubled"], take: ["took", "beavered"], beaver: ["beavered"], drop: ["dropped"] };

/** The address is `#/game/ID`, and may go on with a play's number and a cube action before that play. @param {ViewProps} props */
export function GameView({ args: [id, play, action] }) {
  const { value: game, instead, reload } = useLoaded(() => /** @type {Promise<Story>} */ (get(`/api/games/${Number(id)}`)));
  const title = heading(t("game.title", { id: Number(id) }), "#/games");
  if (!game) return [title, instead];
  /** @param {string} route */
  const change = async (route) => (await attempt(() => post(`/api/games/${game.id}/${route}`))) && reload();
  const question = t(game.uses_cube || game.length ? "game.delete-match" : "game.delete-game");
  const confirm = () => confirmFirst(question, t("game.delete"), () => change("delete"), t("game.delete-means"));
  const undelete = [remark(t("game.is-deleted")), button("undelete", t("game.undelete"), () => change("undelete"))];
  return [
    h("div", { class: "titled" }, title, !game.is_deleted && button("delete", t("game.delete"), confirm, { class: "quiet" })),
    drawSummary(game),
    game.is_deleted ? undelete : drawActions(game),
    h(Moments, { game, play: Number(play), action }),
  ];
}

/** @param {Story} game */
function drawActions(game) {
  const variant = variantNamed(game.variant);
  /** @param {string} query */
  const download = (query) => attempt(() => getFile(`/api/games/${game.id}/export${query}`).then(saveFile));
  return h(
    "div",
    { class: "buttons tools" },
    variant.suits_engine && h("a", { class: "button", href: `#/review/${game.id}` }, t("review.title")),
    button("download", t(variant.fits_match_files ? "game.mat" : "game.transcript"), () => download("")),
    variant.fits_match_files && button("sgf", t("game.sgf"), () => download("?format=sgf")),
  );
}

/**
 * The game's moments, and the index of the one that a link leads to.
 * @param {Story} game @param {number} play @param {string} action
 */
function momentsOf(game, play, action) {
  /** @type {Moment[]} */
  const moments = [...game.moments, { kind: "end", position: game.position, cube: game.cube, cube_owner: game.cube_owner, ids: game.ids }];
  if (!play) return { moments, linked: 0 };
  const plays = moments.flatMap(({ kind, is_undone }, index) => (kind === "played" && !is_undone ? [index] : []));
  const [previous, next] = [plays[play - 2] ?? -1, plays[play - 1] ?? moments.length - 1];
  if (action === "no-double") {
    const { position, cube, cube_owner, side } = moments[next];
    moments.splice(next, 0, { kind: "no-double", position, cube, cube_owner, side, ids: null });
  }
  const found = moments.findIndex(
    ({ kind, is_undone }, index) => index > previous && index < next && !is_undone && LINKED[action]?.includes(kind),
  );
  return { moments, linked: found < 0 ? next : found };
}

/** @param {{ game: Story, play: number, action: string }} props */
function Moments({ game, play, action }) {
  const { moments, linked } = momentsOf(game, play, action);
  const [at, setAt] = useRemembered("moment", linked);
  const viewer = useRef(/** @type {HTMLDivElement | null} */ (null));
  const moment = moments[at] ?? moments[0];
  /** @param {number} by */
  const step = (by) => setAt(Math.min(Math.max(at + by, 0), moments.length - 1));
  /** @param {number} index */
  const pick = (index) => (setAt(index), viewer.current?.scrollIntoView({ block: "start" }));
  useTask(
    (signal) => {
      const onKey = (/** @type {KeyboardEvent} */ { key, target }) => {
        const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
        if (by && !(target instanceof HTMLInputElement) && !document.querySelector("dialog")) step(by);
      };
      addEventListener("keydown", onKey, { signal });
    },
    [at],
  );

  const { stage, detail } = useStage(game, moment);
  const warnings = moments.flatMap(({ kind }, index) => (kind === "warned" ? [index] : []));
  const nextWarning = () => pick(warnings.find((index) => index > at) ?? warnings[0]);
  const rows = moments.map((each, index) =>
    h(
      "li",
      {},
      button(`moment-${index}`, drawLine(game, each), () => pick(index), { class: `moment ${each.kind}`, "aria-current": index === at }),
    ),
  );
  const showIds = () => sheet(t("game.ids"), () => positionIds(moment.ids), t("close"));
  const tools = [
    warnings.length > 0 && button("warning", t("game.warning", { count: warnings.length }), nextWarning),
    variantNamed(game.variant).fits_match_files && button("ids", t("game.ids"), showIds, { disabled: !moment.ids }),
  ];
  return h(
    "div",
    { class: "beside" },
    h("div", { class: "stack", ref: viewer }, stage, stepper(drawLine(game, moment), step), detail),
    h("div", { class: "stack" }, h("div", { class: "buttons" }, tools), h("ol", { class: "moments" }, rows)),
  );
}

/**
 * The board at one moment. A warning's picture takes the board's place, so that it is in sight.
 * @param {Story} game @param {Moment} moment
 */
function useStage(game, moment) {
  const [shown, setShown] = useState("picture");
  const path = moment.has_picture ? `/api/games/${game.id}/pictures/${moment.index}` : "";
  const { value, refusal, reload } = useLoaded(async () => ({ path, url: path && (await fetchPicture(path)) }), [path]);
  useObjectUrl(value?.url);
  const url = value?.path === path && value.url;
  const board = drawBoard(moment.position, {
    hasWaiting: variantNamed(game.variant).has_waiting_checkers,
    cube: game.uses_cube ? { value: moment.cube, owner: moment.cube_owner } : null,
    numbering: moment.side ?? "light",
    marks: moment.ruling?.checkers,
    arrows: moment.steps ?? moment.ruling?.put_back,
  });
  const isNotKept = moment.kind === "warned" && (!path || refusal?.reason === "no-picture");
  const detail = [
    moment.ruling && h("p", { class: "sentence" }, inMyLanguage(moment.ruling.sentence)),
    moment.video && h("small", {}, t("game.in-video", { time: minutesAndSeconds(moment.video.t), file: moment.video.file })),
    isNotKept ? h("small", {}, t("game.no-picture")) : refusal && [remark(t("game.picture-failed")), button("retry", t("retry"), reload)],
    url && h("div", { class: "viewing" }, choice(t("table.showing"), worded("game", ["picture", "drawing"]), shown, setShown)),
  ];
  const picture = url && shown === "picture" && h("img", { class: "picture", src: url, alt: t("table.judged") });
  return { stage: h("div", { class: "stage" }, board, picture), detail };
}

/** @param {Story} game @param {Moment} moment */
function wordsOf(game, { kind, side, acceptance, notation, fault, source, text, ruled, said }) {
  if (said) return inMyLanguage(said);
  if (ruled) return [t("moment.ruled"), rulingWords(game, ruled)];
  if (kind === "end") return outcomeOf(game);
  if (kind === "warned") return t(fault ? `fault.${fault}` : "status.amber");
  if (kind !== "played") return text || t(`moment.${kind}`, { name: side && nameOf(game, side) });
  const notes = [acceptance !== "legal" && t(`acceptance.${acceptance}`), source === "inferred" && t("moment.inferred")];
  return [notation === "" ? t("moment.no-move") : notation, ...notes].filter(Boolean).join(" · ");
}

/** @param {Story} game @param {Moment} moment */
function drawLine(game, moment) {
  const text = wordsOf(game, moment);
  return [
    moment.side && moment.kind !== "undone" && token(moment.side),
    moment.dice && dice(moment.dice, moment.side ?? "light"),
    h("span", { class: "what" }, moment.is_undone ? [h("s", {}, text), ` ${t("moment.taken-back")}`] : text),
    moment.kind === "warned" && icon(moment.fault ? "red" : "amber"),
  ];
}

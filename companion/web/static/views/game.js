// One stored game, play by play, with each warning and its picture.

import { download, get } from "../api.js";
import { drawBoard } from "../board.js";
import { fill, html } from "../dom.js";
import { GAME_ACTIONS } from "../extras.js";
import { fetchPicture } from "../picture.js";
import { dice, icon, token } from "../symbols.js";
import { attempt, button, choice, heading, loaded, positionIds, remark, sheet } from "../widgets.js";
import { inMyLanguage, kindOf, minutesAndSeconds, nameOf, outcomeOf, scoreOf, t } from "../words.js";
import { dateOf, hasScore, playersOf } from "./games.js";

export function gameView({ id, play, signal, place }) {
  const story = loaded(() => get(`/api/games/${id}`), (game) => drawStory(game, play, signal, place));
  return { element: [heading(t("game.title", { id }), "#/games"), story] };
}

function words(game, moment) {
  const { kind, side, acceptance, notation } = moment;
  if (kind === "end") return outcomeOf(game);
  if (kind === "warned") return t(moment.fault ? `fault.${moment.fault}` : "status.amber");
  if (kind !== "played") return t(`moment.${kind}`, { name: side && nameOf(game, side) });
  const play = notation === "" ? t("moment.no-move") : notation;
  const notes = [acceptance !== "legal" && t(`acceptance.${acceptance}`), moment.source === "inferred" && t("moment.inferred")];
  return [play, ...notes].filter(Boolean).join(" · ");
}

function line(game, moment) {
  const isPlayers = moment.side && moment.kind !== "undone";
  const text = words(game, moment);
  return [
    isPlayers && token(moment.side),
    moment.dice && dice(moment.dice, moment.side ?? "light"),
    html("span", { class: "what" }, moment.is_undone ? [html("s", {}, text), ` ${t("moment.taken-back")}`] : text),
    moment.kind === "warned" && icon(moment.fault ? "red" : "amber"),
  ];
}

function drawMoment(game, moment) {
  return drawBoard(moment.position, {
    hasWaiting: game.variant === "acey-deucey",
    cube: game.uses_cube ? { value: moment.cube, owner: moment.cube_owner } : null,
    numbering: moment.side ?? "light",
    marks: moment.ruling?.checkers,
    arrows: moment.steps ?? moment.ruling?.put_back,
  });
}

/** The board at one moment. A warning's picture takes the board's place, so that it is in sight. */
function stagePart(game, signal) {
  const [element, detail] = [html("div", { class: "stage" }), html("div", { class: "stack" })];
  let [shown, url] = [null, null];
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));

  async function show(moment) {
    shown = moment;
    const board = drawMoment(game, moment);
    const sentence = [
      moment.ruling && html("p", { class: "sentence" }, inMyLanguage(moment.ruling.sentence)),
      moment.video && html("small", {}, t("game.in-video", { time: minutesAndSeconds(moment.video.t), file: moment.video.file })),
    ];
    const notKept = html("small", {}, t("game.no-picture"));
    fill(element, board);
    fill(detail, sentence, moment.kind === "warned" && !moment.has_picture && notKept);
    if (!moment.has_picture) return;
    const fetched = await fetchPicture(`/api/games/${game.id}/pictures/${moment.index}`).catch((error) => error);
    if (!element.contains(board) || signal.aborted) return URL.revokeObjectURL(fetched);
    if (fetched.reason === "no-picture") return fill(detail, sentence, notKept);
    if (fetched instanceof Error) {
      return fill(detail, sentence, remark(t("game.picture-failed")), button("retry", t("retry"), () => show(shown)));
    }
    URL.revokeObjectURL(url);
    url = fetched;
    const image = html("img", { class: "picture", src: url, alt: t("table.judged") });
    const options = ["picture", "drawing"].map((kind) => [kind, t(`game.${kind}`)]);
    const toggle = choice("shown", t("table.showing"), options, "picture", (kind) => (image.hidden = kind !== "picture"));
    element.append(image);
    fill(detail, sentence, html("div", { class: "viewing" }, toggle));
  }

  return { element, detail, show };
}

/** The index of a play by its number. A double that was dropped has the number of a play that never came. */
function indexOfPlay(moments, play) {
  const standing = (kind) => moments.filter((moment) => moment.kind === kind && !moment.is_undone);
  return moments.indexOf(standing("played")[play - 1] ?? standing("doubled").at(-1) ?? moments.at(-1));
}

function drawStory(game, play, signal, place) {
  const moments = [...game.moments, { ...game, kind: "end" }];
  const stage = stagePart(game, signal);
  const caption = html("div", { class: "moment", role: "status" });
  const step = (id, name, by) =>
    button(id, icon(name), () => go(place.at + by), { class: "round", "aria-label": t(`game.${id}`), "data-repeats": true });
  const stepper = html("div", { class: "stepper" }, step("previous", "back", -1), caption, step("next", "forward", 1));
  const viewer = html("div", { class: "stack" }, stage.element, stepper, stage.detail);
  const pick = (index) => {
    go(index);
    viewer.scrollIntoView({ block: "start" });
  };
  const rows = moments.map((moment, index) =>
    button(`moment-${index}`, line(game, moment), () => pick(index), { class: `moment ${moment.kind}` }),
  );

  function go(index) {
    place.at = Math.min(Math.max(index, 0), moments.length - 1);
    const moment = moments[place.at];
    rows.forEach((row, each) => row.setAttribute("aria-current", String(each === place.at)));
    fill(caption, line(game, moment));
    ids.disabled = !moment.ids;
    stage.show(moment);
  }

  const warnings = moments.flatMap(({ kind }, index) => (kind === "warned" ? [index] : []));
  const nextWarning = () => pick(warnings.find((index) => index > place.at) ?? warnings[0]);
  const isBackgammon = game.variant === "backgammon";
  const save = () => attempt(() => download(`/api/games/${game.id}/export`));
  const ids = button("ids", t("game.ids"), () => sheet(t("game.ids"), () => positionIds(moments[place.at].ids), t("close")));
  const actions = html(
    "div",
    { class: "buttons" },
    button("download", t(isBackgammon ? "game.mat" : "game.transcript"), save),
    isBackgammon && [html("a", { class: "button", href: `#/review/${game.id}` }, t("review.title")), ids],
    GAME_ACTIONS.map((build) => build(game)),
  );
  const onKey = ({ key, target }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !target.matches("input") && !document.querySelector("dialog")) go(place.at + by);
  };
  addEventListener("keydown", onKey, { signal });
  go(place.at ?? (play ? indexOfPlay(moments, play) : 0));
  const list = html("ol", { class: "moments" }, rows.map((row) => html("li", {}, row)));
  const toWarning = warnings.length > 0 && button("warning", t("game.warning", { count: warnings.length }), nextWarning);
  return [
    html(
      "div",
      {},
      html("b", {}, playersOf(game)),
      hasScore(game) && html("div", {}, scoreOf(game)),
      html("small", {}, `${kindOf(game)} · ${dateOf(game)}`),
    ),
    actions,
    html("div", { class: "beside" }, viewer, html("div", { class: "stack" }, toWarning, list)),
  ];
}

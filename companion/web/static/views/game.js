// One stored game, play by play, with each warning and its picture.

import { get, request } from "../api.js";
import { drawBoard } from "../board.js";
import { fill, html } from "../dom.js";
import { fetchPicture } from "../picture.js";
import { dice, icon, token } from "../symbols.js";
import { attempt, button, heading, loaded, positionIds, sheet } from "../widgets.js";
import { inMyLanguage, kindOf, nameOf, outcomeOf, t } from "../words.js";
import { dateOf, playersOf } from "./games.js";

export function gameView({ id, signal }) {
  const story = loaded(() => get(`/api/games/${id}`), (game) => drawStory(game, signal));
  return { element: [heading(t("game.title", { id }), "#/games"), story] };
}

async function download(id) {
  const response = await request(`/api/games/${id}/export`);
  const [, name] = /filename="(.*)"/.exec(response.headers.get("content-disposition"));
  // As plain text, some phones would add .txt to the name.
  const href = URL.createObjectURL(new Blob([await response.blob()], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function words(game, moment) {
  const { kind, side, acceptance, notation } = moment;
  if (kind === "end") return outcomeOf(game);
  if (kind === "warned") return t(moment.fault ? `fault.${moment.fault}` : "status.amber");
  if (kind !== "played") return t(`moment.${kind}`, { name: side && nameOf(game, side) });
  const play = notation === "" ? t("moment.no-move") : notation;
  return [play, acceptance !== "legal" && t(`acceptance.${acceptance}`)].filter(Boolean).join(" · ");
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

function drawStory(game, signal) {
  const moments = [...game.moments, { ...game, kind: "end" }];
  const [board, caption, detail] = [html("div"), html("div", { class: "moment", role: "status" }), html("div", { class: "stack" })];
  const step = (id, name, by) =>
    button(id, icon(name), () => go(at + by), { class: "round", "aria-label": t(`game.${id}`) });
  const stepper = html("div", { class: "stepper" }, step("previous", "back", -1), caption, step("next", "forward", 1));
  const pick = (index) => {
    go(index);
    if (board.getBoundingClientRect().top < 0) board.scrollIntoView();
  };
  const rows = moments.map((moment, index) =>
    button(`moment-${index}`, line(game, moment), () => pick(index), { class: `moment ${moment.kind}` }),
  );
  let [at, url] = [0, null];

  async function go(index) {
    at = Math.min(Math.max(index, 0), moments.length - 1);
    const moment = moments[at];
    const { ruling } = moment;
    const options = {
      hasWaiting: game.variant === "acey-deucey",
      cube: game.uses_cube ? { value: moment.cube, owner: moment.cube_owner } : null,
      numbering: moment.steps ? moment.side : "light",
      marks: ruling?.checkers,
      arrows: moment.steps ?? ruling?.put_back,
    };
    rows.forEach((row, each) => row.setAttribute("aria-current", String(each === at)));
    fill(board, drawBoard(moment.position, options));
    fill(caption, line(game, moment));
    fill(detail, ruling && html("p", { class: "sentence" }, inMyLanguage(ruling.sentence)));
    ids.disabled = !moment.ids;
    if (moment.kind !== "warned") return;
    const fetched = moment.has_picture && (await fetchPicture(`/api/games/${game.id}/pictures/${moment.index}`).catch(() => null));
    if (moments[at] !== moment || detail.querySelector("figure")) return URL.revokeObjectURL(fetched);
    URL.revokeObjectURL(url);
    url = fetched;
    const image = url && html("img", { class: "picture", src: url, alt: t("table.judged") });
    detail.append(html("figure", {}, image, html("figcaption", {}, t(url ? "table.judged" : "game.no-picture"))));
  }

  const isBackgammon = game.variant === "backgammon";
  const ids = button("ids", t("game.ids"), () => sheet(t("game.ids"), () => positionIds(moments[at].ids), t("close")));
  const actions = html(
    "div",
    { class: "buttons" },
    button("download", t(isBackgammon ? "game.mat" : "game.transcript"), () => attempt(() => download(game.id))),
    isBackgammon && [html("a", { class: "button", href: `#/review/${game.id}` }, t("review.title")), ids],
  );
  const onKey = ({ key }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !document.querySelector("dialog")) go(at + by);
  };
  addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  go(0);
  return [
    html("p", {}, html("b", {}, playersOf(game)), html("small", {}, `${kindOf(game)} · ${dateOf(game)}`)),
    actions,
    html(
      "div",
      { class: "beside" },
      html("div", { class: "stack" }, board, stepper, detail),
      html("ol", { class: "moments" }, rows.map((row) => html("li", {}, row))),
    ),
  ];
}

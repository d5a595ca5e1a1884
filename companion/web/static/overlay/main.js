// The stream overlay: the score along the top, the rest in the lower corners, and the middle free.

import { get } from "../api.js";
import { takeKeyFromLink } from "../keys.js";
import { follow, live, reconnect } from "../live.js";
import { opponent } from "../position.js";
import { classes, mount, redraw } from "../screen.js";
import { SmallBoard, cubeIn } from "../small-board.js";
import { dice, token } from "../symbols.js";
import { h } from "../vendor.js";
import { decimal, loadWords, minutesAndSeconds, nameOf, outcomeOf, pointsOf, shortNameOf, t } from "../words.js";

const POLL = 2000; // milliseconds; chances come due while nothing happens at the table
const LOW = 30; // seconds on a clock

/** @type {Overlay | null} */
let more = null;
let asked = 0;
let revision = -1;
let spoken = "";

function Page() {
  const { state, status } = live;
  if (status === "unpaired") return h("p", { class: "panel trouble" }, t("overlay.bad-link"));
  const game = state?.game;
  if (!state || !game || (state.situation === "no-game" && !game.is_decided)) return null;
  /** @type {Side} */
  const near = state.seating.light === "near" ? "light" : "dark";
  const view = { near, homeOnRight: state.seating.homes_on_right };
  // The colours may change between games; each player stays on one side of the screen.
  const [left, right] = [game.first_plays, opponent(game.first_plays)];
  return [
    h("div", { class: "panel scores" }, drawPlayer(state, game, left), drawStakes(game), drawPlayer(state, game, right)),
    h("div", { class: "corner left" }, drawChances(game, [left, right]), drawPlays(game)),
    h("div", { class: "corner right panel" }, drawTurn(state, game), h(SmallBoard, { position: state.position, game, view })),
  ];
}

/** @param {State} state @param {Game} game @param {Side} side */
function drawPlayer({ clock }, game, side) {
  const isToAct = !["over", "to-open"].includes(game.phase) && game.actor === side;
  const isRunning = live.status === "online" && clock?.running === side;
  const face =
    clock &&
    h(
      "span",
      { class: classes("clock", isRunning && "running", clock.reserves[side] <= LOW && "low") },
      minutesAndSeconds(clock.reserves[side]),
      h("small", {}, isRunning && clock.delay ? `+${clock.delay}` : ""),
    );
  const name = h("bdi", { class: classes("name", nameOf(game, side).length > 22 && "long") }, nameOf(game, side));
  return h("div", { class: classes("player", isToAct && "to-act") }, token(side), name, face, h("b", {}, pointsOf(game, side)));
}

/** @param {Game} game */
function drawStakes(game) {
  const { length, number, uses_cube, variant } = game;
  const kind = length ? t("overlay.match", { length }) : uses_cube ? t("stakes.money") : "";
  const isCrawford = game.is_crawford && length > 1;
  return h(
    "div",
    { class: "stakes" },
    (variant !== "backgammon" || !kind) && h("span", {}, t(`variant.${variant}`)),
    kind && h("span", {}, kind),
    h("small", { class: classes(isCrawford && "crawford") }, isCrawford ? t("overlay.crawford") : t("game.title", { id: number })),
  );
}

/** Whose turn it is, with the dice and the cube. @param {State} state @param {Game} game */
function drawTurn(state, game) {
  const [cube, roll] = [cubeIn(game), game.phase === "over" ? null : (state.dice ?? state.lying_dice)];
  const owner = cube?.owner && token(cube.owner);
  return h(
    "div",
    { class: "turn" },
    h("p", {}, captionOf(state, game)),
    roll && dice(roll, state.player ?? "light"),
    cube && h("span", { class: "doubling", role: "img", "aria-label": t("overlay.cube", cube) }, cube.value, owner),
  );
}

/** @param {State} state @param {Game} game */
function captionOf(state, game) {
  if (live.status !== "online") return t("overlay.offline");
  if (state.break) return t("overlay.break", { time: minutesAndSeconds(Math.max(state.break.seconds_left, 0)) });
  if (game.phase === "over") return outcomeOf(game);
  if (state.situation === "paused") return t("status.paused");
  if (game.phase === "to-open") return t("status.opening");
  const what = { doubled: "doubled", "to-roll": "before-roll" }[game.phase] ?? "to-play";
  return t(`status.${state.situation === "resignation" ? "resignation" : what}`, { name: shortNameOf(game, game.actor) });
}

/** @param {Game} game */
function drawPlays(game) {
  const rows = (more?.plays ?? []).map(({ kind, side, dice: roll, notation }) => {
    const text = kind === "played" ? (notation ?? "?") || t("moment.no-move") : t(`moment.${kind}`, { name: shortNameOf(game, side) });
    return h("li", {}, roll ? dice(roll, side) : token(side), h("span", {}, text));
  });
  return rows.length > 0 && h("ol", { class: "panel plays" }, rows);
}

/** @param {Game} game @param {Side[]} sides */
function drawChances(game, sides) {
  const chances = more?.chances;
  if (chances?.game !== game.number) return null;
  const shares = sides.map((side) => h("b", {}, token(side), `${decimal(100 * chances[side], 0)}%`));
  const bars = sides.map((side) => h("span", { class: side, style: { flexGrow: chances[side] } }));
  return h(
    "div",
    { class: "panel chances" },
    h("small", {}, t(`overlay.${chances.of_match ? "match" : "game"}-chances`, chances)),
    h("div", { class: "shares" }, shares),
    h("div", { class: "bars" }, bars),
  );
}

async function loadMore() {
  const mine = ++asked;
  const found = await /** @type {Promise<Overlay>} */ (get("/api/overlay")).catch(() => more);
  if (mine !== asked) return;
  more = found;
  redraw();
}

function onNews() {
  const { state } = live;
  if (state && state.revision !== revision) loadMore();
  revision = state?.revision ?? -1;
  const wanted = new URLSearchParams(location.hash.slice(1)).get("language") ?? state?.language ?? spoken;
  if (wanted !== spoken) loadWords((spoken = wanted)).then(redraw, () => (spoken = ""));
  redraw();
}

takeKeyFromLink();
await loadWords();
addEventListener("hashchange", () => takeKeyFromLink() && reconnect());
setInterval(() => live.status === "online" && !document.hidden && loadMore(), POLL);
mount(Page);
follow(onNews);

// What the referee makes of the table: a heading, the dice, and one sentence that is still true.

import { opponent } from "../position.js";
import { classes } from "../screen.js";
import { dice, icon, token } from "../symbols.js";
import { h } from "../vendor.js";
import { button } from "../widgets.js";
import { hasWords, inMyLanguage, kindOf, minutesAndSeconds, outcomeOf, scoreOf, shortNameOf, t } from "../words.js";
import { hasJudgedPicture } from "./judged.js";
import { reportButton } from "./report.js";

const PLAYING = ["unfinished", "owes-double", "camera-down"];
const LONG_SENTENCE = 80; // characters

/** @typedef {{ title: string, subtitle: string, sentence: string, roll: Dice | null, roller: Side | null }} Call */

/** @param {State} state @param {(() => void) | null} showPicture for a phone that may see the camera's pictures */
export function drawVerdict(state, showPicture) {
  const { game, light, situation } = state;
  const call = game && situation !== "no-game" ? callInGame(state, game) : callBeforeGame(state);
  const title = state.is_deciding ? t("status.deciding") : call.title;
  const sentence = state.is_menu_open ? inMyLanguage(state.news) : call.sentence;
  const roll = call.roll ?? (hasThrownDice(state) ? state.lying_dice : null);
  const hasPicture = showPicture && hasJudgedPicture(state) && light !== "green";
  const picture = hasPicture && button("judged", icon("camera"), showPicture, { class: "round", "aria-label": t("table.see-judged") });
  const isDisputed = ["red", "amber"].includes(situation) || (light !== "green" && state.last_play?.acceptance === "overruled");
  const card = h(
    "section",
    { class: `verdict ${light}` },
    h(
      "div",
      { class: "call" },
      light !== "off" && icon(light),
      h("div", { class: "title" }, h("h2", {}, title), call.subtitle && h("small", {}, call.subtitle)),
      roll && dice(roll, (call.roll && call.roller) ?? "light"),
    ),
    sentence &&
      h("div", { class: "telling" }, h("p", { class: classes("sentence", sentence.length > LONG_SENTENCE && "long") }, sentence), picture),
    !sentence && light !== "red" && [...PLAYING, "before-roll"].includes(situation) && drawLastPlay(state),
    showPicture && isDisputed && reportButton(),
  );
  const lamp = h("div", { class: "unseen", role: "status" }, light !== "off" && title); // a light comes without speech
  return [h("div", { class: "verdict-place" }, card), lamp];
}

/** @param {State} state @returns {Call} */
function callBeforeGame(state) {
  const { faults, advice, next, seen } = state;
  const [news, trouble, isReady] = [inMyLanguage(state.news), faults.camera ?? faults.eyes ?? advice[0], state.light === "green"];
  let status = next.position.waiting.some(Boolean) && !next.is_given ? "clear-board" : "no-game";
  if (!seen && advice.length > 0) status = "no-view";
  if (faults.camera) status = "no-camera";
  const { player = null, dice: roll = null } = next.start ?? {};
  const begin = next.terms.thrown_dice && !player ? t("thrown.begin") : "";
  return {
    title: t(`status.${isReady ? "ready" : status}`),
    subtitle: player ? t(roll ? "status.to-play" : "status.before-roll", { name: shortNameOf(next, player) }) : "",
    sentence: isReady ? news || begin : trouble ? inMyLanguage(trouble) : news,
    roll,
    roller: player,
  };
}

/** @param {State} state @param {LiveGame} game @returns {Call} */
function callInGame(state, game) {
  const isVerdict = ["green", "red", "amber"].includes(state.situation) || (state.is_deciding && state.dice);
  return {
    title: titleOf(state, game),
    subtitle: isVerdict
      ? t("status.to-play", { name: shortNameOf(game, game.actor) })
      : [kindOf(game), state.record_only && t("table.record-only")].filter(Boolean).join(" · "),
    sentence: sentenceOf(state, game),
    roll: state.dice,
    roller: state.player,
  };
}

/** @param {State} state @param {LiveGame} game */
function titleOf(state, game) {
  const { situation, guidance } = state;
  const name = shortNameOf(game, game.actor);
  const left = state.break?.seconds_left;
  if (left !== undefined) return t(left < 0 ? "break.over" : "break.left", { time: minutesAndSeconds(Math.abs(left)) });
  if (state.irregularity && !state.objection) return t("moment.irregular");
  if (situation === "game-over") return outcomeOf(game);
  if (situation === "amber" && guidance?.is_box_turn && guidance.steps && state.objection && state.seen) return t("coach.other-play");
  if (isTwoTurns(state)) return t("status.two-turns");
  if (situation === "before-roll" && game.phase === "to-open") return t(state.lying_dice ? "status.opening" : "status.to-open");
  if (situation === "before-roll" && game.thrown_dice) return t("status.to-throw", { name });
  return t(`status.${PLAYING.includes(situation) ? "to-play" : situation}`, { name });
}

/** The page has its own words where the box would send people to its button. @param {State} state @param {LiveGame} game */
function sentenceOf(state, game) {
  const { objection, situation } = state;
  const news = inMyLanguage(state.news);
  const [name, other] = [game.actor, opponent(game.actor)].map((side) => shortNameOf(game, side));
  if (state.irregularity && !objection) return inMyLanguage(state.irregularity.sentence);
  if (isTwoTurns(state)) return t("say.two-turns", { name: other });
  if (situation === "doubled") return `${t("say.doubled", { name: other, value: 2 * game.cube, count: game.cube })} ${news}`.trim();
  if (game.resignation && situation === "resignation") {
    const { side, level } = game.resignation;
    const facts = { name: other, count: game.resignation_costs[side][level - 1] };
    return t(game.scores_penalties ? "say.resigns-penalty" : `say.resigns-${level}`, facts);
  }
  if (situation === "game-over" && game.is_ruled) return `${t("outcome.ruled")}. ${scoreOf(game)}`;
  if (situation === "game-over") return game.result ? `${endingOf(game, opponent(game.result.winner))} ${scoreOf(game)}`.trim() : news;
  if (situation === "green" && state.seen_play) return news || t("say.plays", { name, play: state.seen_play });
  if (situation === "red") return news || (objection?.ruling ? inMyLanguage(objection.ruling.brief) : t("status.press-to-hear"));
  return news;
}

/** How a game ended, unless it was played out. @param {Game} game @param {Side} loser */
function endingOf(game, loser) {
  return hasWords(`ending.${game.ending}`) ? t(`ending.${game.ending}`, { name: shortNameOf(game, loser) }) : "";
}

/** @param {State} state */
export function hasThrownDice({ situation, game, next }) {
  return game && !["no-game", "game-over"].includes(situation) ? game.thrown_dice : next.terms.thrown_dice;
}

/** @param {State} state */
export function isTwoTurns({ situation, acts, objection, game }) {
  return Boolean(objection?.is_two_turns) || (situation === "amber" && !game?.thrown_dice && acts.includes("let-stand"));
}

/** The accepted play, which stays on show because quick players press before anyone has seen green. @param {State} state */
function drawLastPlay({ game, last_play: play }) {
  if (!game || !play) return null;
  const words = t(play.notation ? "table.played" : "table.passed", { name: shortNameOf(game, play.side), play: play.notation });
  const isLegal = play.acceptance === "legal";
  const note = !isLegal && ` · ${t(`acceptance.${play.acceptance}`)}`;
  return h("p", { class: "last-play" }, token(play.side), words, note, icon(isLegal ? "green" : "amber"));
}

// What the referee makes of the table: a heading, the dice, and one sentence that is still true.

import { html, part } from "../dom.js";
import { opponent } from "../position.js";
import { dice, icon, token } from "../symbols.js";
import { button } from "../widgets.js";
import { inMyLanguage, kindOf, outcomeOf, scoreOf, shortNameOf, t } from "../words.js";
import { hasJudgedPicture } from "./judged.js";

const PLAYING = ["unfinished", "owes-double", "camera-down"];
const LONG_SENTENCE = 80; // characters

/** `showPicture` is for a phone that may see the camera's pictures. */
export function verdictPart(showPicture) {
  const card = part({ class: "verdict-place" }, (facts) => drawVerdict(facts, showPicture));
  const lamp = part({ class: "unseen", role: "status" }, (title) => title); // a light comes without speech
  const update = (state) => {
    const facts = verdictFacts(state);
    card.show(facts);
    lamp.show(state.light !== "off" && facts.title);
  };
  return { element: [card, lamp], update };
}

function verdictFacts(state) {
  const { game, situation } = state;
  const isVerdict = ["green", "red", "amber"].includes(situation) || (state.is_deciding && state.dice);
  const toPlay = game && t("status.to-play", { name: shortNameOf(game, game.actor) });
  const sentence = sentenceOf(state);
  return {
    light: state.light,
    title: titleOf(state),
    subtitle: isVerdict ? toPlay : game && situation !== "no-game" && kindOf(game),
    roll: state.dice,
    player: state.player,
    sentence,
    hasPicture: hasJudgedPicture(state) && state.light !== "green",
    lastPlay: state.light === "off" && [...PLAYING, "before-roll"].includes(situation) && lastPlayFacts(state),
  };
}

function titleOf(state) {
  const { game, situation } = state;
  if (state.is_deciding) return t("status.deciding");
  if (situation === "game-over") return outcomeOf(game);
  if (situation !== "no-game") {
    return t(`status.${PLAYING.includes(situation) ? "to-play" : situation}`, { name: shortNameOf(game, game.actor) });
  }
  if (state.light === "green") return t("status.ready");
  if (state.faults.camera) return t("status.no-camera");
  if (!state.seen && state.advice.length > 0) return t("status.no-view");
  return t(state.next.terms.variant === "acey-deucey" && !state.next.is_given ? "status.clear-board" : "status.no-game");
}

/** The box's own words would send people to its button, or still be about what was put right. */
function sentenceOf(state) {
  const { game, objection, situation } = state;
  const said = inMyLanguage(state.sentence);
  if (state.is_menu_open) return said;
  if (situation === "green") return "";
  if (situation === "doubled") return t("say.doubled", { name: shortNameOf(game, opponent(game.actor)), value: 2 * game.cube, count: game.cube });
  if (situation === "paused") return "";
  if (situation === "game-over" && game.result) return scoreOf(game);
  if (situation === "no-game" && state.light !== "green") {
    const trouble = [state.faults.camera, state.faults.eyes, ...state.advice].filter(Boolean);
    if (trouble.length > 0) return trouble.map(inMyLanguage).join(" ");
  }
  if (situation !== "red") return said;
  return objection?.ruling ? inMyLanguage(objection.ruling.sentence) : objection ? said : t("status.press-to-hear");
}

/** Quick players press before anyone has seen green, so the accepted play stays on show. */
function lastPlayFacts({ game, last_play: play }) {
  if (!play) return null;
  const words = t(play.notation ? "table.played" : "table.passed", { name: shortNameOf(game, play.side), play: play.notation });
  const isLegal = play.acceptance === "legal";
  return { side: play.side, isLegal, words: isLegal ? words : `${words} · ${t(`acceptance.${play.acceptance}`)}` };
}

function drawVerdict({ light, title, subtitle, roll, player, sentence, hasPicture, lastPlay }, showPicture) {
  const words = sentence && html("p", { class: sentence.length > LONG_SENTENCE ? "sentence long" : "sentence" }, sentence);
  const picture = hasPicture && showPicture && button("judged", icon("camera"), showPicture, { class: "round", "aria-label": t("table.see-judged") });
  return html(
    "section",
    { class: `verdict ${light}` },
    html(
      "div",
      { class: "call" },
      light !== "off" && icon(light),
      html("div", { class: "title" }, html("h2", {}, title), subtitle && html("small", {}, subtitle)),
      roll && dice(roll, player),
    ),
    words && html("div", { class: "telling" }, words, picture),
    lastPlay && html("p", { class: "last-play" }, token(lastPlay.side), lastPlay.words, icon(lastPlay.isLegal ? "green" : "amber")),
  );
}

// What the referee makes of the table: a heading, the dice, and one sentence that is still true.

import { html, part } from "../dom.js";
import { opponent } from "../position.js";
import { dice, icon, token } from "../symbols.js";
import { button } from "../widgets.js";
import { inMyLanguage, kindOf, outcomeOf, scoreOf, shortNameOf, t } from "../words.js";
import { isOtherPlay } from "./coach.js";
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
    roll: state.dice ?? (hasThrownDice(state) ? state.lying_dice : null),
    player: state.dice ? state.player : "light",
    sentence,
    hasPicture: hasJudgedPicture(state) && state.light !== "green",
    lastPlay: !sentence && state.light !== "red" && [...PLAYING, "before-roll"].includes(situation) && lastPlayFacts(state),
  };
}

function titleOf(state) {
  const { game, situation } = state;
  if (state.is_deciding) return t("status.deciding");
  if (situation === "game-over") return outcomeOf(game);
  if (isOtherPlay(state)) return t("coach.other-play");
  if (isTwoTurns(state)) return t("status.two-turns");
  if (situation === "before-roll" && game.phase === "to-open") return t(state.lying_dice ? "status.opening" : "status.to-open");
  if (situation === "before-roll" && game.thrown_dice) return t("status.to-throw", { name: shortNameOf(game, game.actor) });
  if (situation !== "no-game") {
    return t(`status.${PLAYING.includes(situation) ? "to-play" : situation}`, { name: shortNameOf(game, game.actor) });
  }
  if (state.light === "green") return t("status.ready");
  if (state.faults.camera) return t("status.no-camera");
  if (!state.seen && state.advice.length > 0) return t("status.no-view");
  return t(state.next.position.waiting.some(Boolean) && !state.next.is_given ? "status.clear-board" : "status.no-game");
}

/** The page has its own words where the box would send people to its button. */
function sentenceOf(state) {
  const { game, objection, situation } = state;
  const news = inMyLanguage(state.news);
  if (state.is_menu_open) return news;
  if (situation === "no-game" && state.light === "green") return news || (hasThrownDice(state) && t("thrown.begin"));
  if (situation === "no-game") return troubleOf(state) || news;
  const [name, other] = [game.actor, opponent(game.actor)].map((side) => shortNameOf(game, side));
  if (isTwoTurns(state)) return t("say.two-turns", { name: other });
  if (situation === "doubled") return t("say.doubled", { name: other, value: 2 * game.cube, count: game.cube });
  if (situation === "resignation") return offerOf(game, other);
  if (situation === "game-over") return game.result ? scoreOf(game) : news;
  if (situation === "green") return news || (state.seen_play && t("say.plays", { name, play: state.seen_play }));
  if (situation === "red") return news || (objection?.ruling ? inMyLanguage(objection.ruling.brief) : t("status.press-to-hear"));
  return news;
}

function troubleOf({ faults, advice }) {
  const first = faults.camera ?? faults.eyes ?? advice[0];
  return first && inMyLanguage(first);
}

function offerOf(game, name) {
  const { side, level } = game.resignation;
  const facts = { name, count: game.resignation_costs[side][level - 1] };
  return t(game.scores_penalties ? "say.resigns-penalty" : `say.resigns-${level}`, facts);
}

export function hasThrownDice({ situation, game, next }) {
  return ["no-game", "game-over"].includes(situation) ? next.terms.thrown_dice : game.thrown_dice;
}

export function isTwoTurns({ situation, acts, objection, game }) {
  return Boolean(objection?.is_two_turns) || (situation === "amber" && !game.thrown_dice && acts.includes("let-stand"));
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

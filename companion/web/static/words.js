// The page's own words, from words/*.json. The referee's sentences come with the state.

import { SIDES, opponent } from "./position.js";
import { recall } from "./prefs.js";

export const LANGUAGES = { en: "English", nb: "Norsk" };
export let language = "en";
const LONGEST_SHORT_NAME = 14;
let book = {};

function wanted() {
  const codes = [recall("language") ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);
  return codes.map((code) => ({ no: "nb", nn: "nb" })[code] ?? code).find((code) => code in LANGUAGES);
}

export async function loadWords() {
  const code = wanted() ?? "en";
  book = await (await fetch(`/static/words/${code}.json`)).json();
  language = document.documentElement.lang = code;
}

export function hasWords(key) {
  return key in book;
}

/** An entry that is a pair is [singular, plural], chosen by `facts.count`. */
export function t(key, facts = {}) {
  const entry = book[key] ?? key;
  const text = Array.isArray(entry) ? entry[facts.count === 1 ? 0 : 1] : entry;
  return text.replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

export function inMyLanguage(sentences) {
  return sentences[language] ?? sentences.en;
}

export function nameOf(game, side) {
  return game?.names[side] || t(`side.${side}`);
}

/** For a heading or a button, where a long name would push other things off the screen. */
export function shortNameOf(game, side) {
  const letters = [...nameOf(game, side)];
  return letters.length > LONGEST_SHORT_NAME ? `${letters.slice(0, LONGEST_SHORT_NAME - 1).join("").trim()}…` : letters.join("");
}

export function decimal(number, digits, signDisplay = "auto") {
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return number.toLocaleString(language, { ...places, signDisplay });
}

export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function kindOf(game) {
  const { length, number } = game;
  if (game.variant === "acey-deucey") return length ? t("kind.series", { length, number }) : "Acey-Deucey";
  if (length) return t(game.is_crawford && length > 1 ? "kind.crawford" : "kind.match", { length, number });
  return game.uses_cube ? t("kind.money", { number }) : "Backgammon";
}

export function outcomeOf(game) {
  if (game.phase !== "over") return t("outcome.unfinished");
  if (!game.result) return t("outcome.abandoned");
  const { winner, points } = game.result;
  const facts = { name: shortNameOf(game, winner), loser: shortNameOf(game, opponent(winner)), count: points };
  if (game.is_decided) return t(game.uses_cube ? "outcome.match" : "outcome.series", facts);
  return t(isPenaltyGame(game) ? "outcome.penalty" : "outcome.won", facts);
}

export const isPenaltyGame = (game) => Boolean(game?.scores_penalties);

/** Acey-Deucey counts against the loser. */
export function pointsOf(game, side) {
  return game.score[isPenaltyGame(game) ? opponent(side) : side];
}

export function scoreOf(game) {
  const [light, dark] = SIDES.map((side) => `${shortNameOf(game, side)} ${pointsOf(game, side)}`);
  return t(isPenaltyGame(game) ? "score.penalties" : "score.points", { light, dark });
}

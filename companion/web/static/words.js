// The page's own words, from the language files. The referee's sentences come with the state.

import { SIDES, opponent } from "./position.js";
import { recall } from "./prefs.js";

export let language = "en";
/** Each language's own name, by its code. */
export let languages = {};
const LONGEST_SHORT_NAME = 14;
let words = {};
let plurals = new Intl.PluralRules(language);

export async function loadWords() {
  const wanted = [recall("language") ?? "", ...navigator.languages].join(",");
  ({ language, languages, words } = await (await fetch(`/static/words.json?${new URLSearchParams({ wanted })}`)).json());
  document.documentElement.lang = language;
  plurals = new Intl.PluralRules(language);
}

export function hasWords(key) {
  return key in words;
}

/** The words for a key. An entry with plural forms is chosen by `facts.count`. */
export function t(key, facts = {}) {
  const entry = words[key] ?? key;
  const text = typeof entry === "string" ? entry : (entry[plurals.select(facts.count)] ?? entry.other);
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
  const variant = t(`variant.${game.variant}`);
  if (!game.uses_cube) return length ? t("kind.series", { variant, length, number }) : variant;
  const stakes = t(!length ? "kind.money" : game.is_crawford && length > 1 ? "kind.crawford" : "kind.match", { length, number });
  return game.variant === "backgammon" ? stakes : `${variant} · ${stakes}`;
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

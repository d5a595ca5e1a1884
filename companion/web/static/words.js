// The page's own words, from the language files. The referee's sentences come with the state.

import { SIDES, opponent } from "./position.js";
import { recall } from "./prefs.js";

const LONGEST_SHORT_NAME = 14;

export let language = "en";
/** Each language's own name, by its code. @type {Record<string, string>} */
export let languages = {};
/** The codes of those that no native speaker has checked. @type {string[]} */
export let unchecked = [];
/** @type {Record<string, string | Record<string, string>>} */
let words = {};
let plurals = new Intl.PluralRules(language);

/** Fetches the words. If that fails, those that the page has stay. */
export async function loadWords(chosen = recall("language") ?? "") {
  const wanted = [chosen, ...navigator.languages].join(",");
  const answer = await (await fetch(`/static/words.json?${new URLSearchParams({ wanted })}`)).json();
  if (!answer.words) throw new Error(answer.error);
  ({ language, languages, unchecked, words } = answer);
  document.documentElement.lang = language;
  plurals = new Intl.PluralRules(language);
}

/** @param {string} key */
export function hasWords(key) {
  return key in words;
}

/**
 * The words for a key. An entry with plural forms is chosen by `facts.count`.
 * @param {string} key @param {Record<string, unknown>} facts
 */
export function t(key, facts = {}) {
  const entry = words[key] ?? key;
  const text = typeof entry === "string" ? entry : (entry[plurals.select(Number(facts.count))] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
}

/** @param {Sentence} sentences */
export function inMyLanguage(sentences) {
  return sentences[language] ?? sentences.en;
}

/** @param {Pick<Game, "names">} game @param {Side} side */
export function nameOf(game, side) {
  return game.names[side] || t(`side.${side}`);
}

/**
 * A name for a heading or a button, where a long one would push other things off the screen.
 * @param {Pick<Game, "names">} game @param {Side} side
 */
export function shortNameOf(game, side) {
  const letters = [...nameOf(game, side)];
  return letters.length > LONGEST_SHORT_NAME
    ? `${letters
        .slice(0, LONGEST_SHORT_NAME - 1)
        .join("")
        .trim()}…`
    : letters.join("");
}

/** @param {number} number @param {number} digits */
export function decimal(number, digits, isSigned = false) {
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return number.toLocaleString(language, { ...places, signDisplay: isSigned ? "exceptZero" : "auto" });
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** When a game began: with its time only if that is known. @param {string} began */
export function dateOf(began) {
  if (!began) return t("games.undated");
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
  const timeStyle = began.includes("T") ? "short" : undefined;
  return new Date(timeStyle ? began : `${began}T12:00`).toLocaleString(locale, { dateStyle: "medium", timeStyle });
}

/** @param {Game} game */
export function kindOf(game) {
  const { length, number } = game;
  const variant = t(`variant.${game.variant}`);
  if (game.scores_penalties && length) return t("kind.series", { variant, length, number });
  if (!game.uses_cube && !length) return variant;
  const stakes = t(!length ? "kind.money" : game.is_crawford && length > 1 ? "kind.crawford" : "kind.match", { length, number });
  return game.variant === "backgammon" ? stakes : `${variant} · ${stakes}`;
}

/** @param {Game} game */
export function outcomeOf(game) {
  if (game.phase !== "over") return t("outcome.unfinished");
  if (!game.result && !game.is_decided) return t("outcome.abandoned");
  // A ruling can give the match to the player who lost its last game.
  const leader = game.score.light > game.score.dark ? "light" : "dark";
  const winner = game.result && !game.is_decided ? game.result.winner : leader;
  const facts = { name: shortNameOf(game, winner), loser: shortNameOf(game, opponent(winner)), count: game.result?.points };
  if (game.is_decided) return t(game.scores_penalties ? "outcome.series" : "outcome.match", facts);
  return t(game.scores_penalties ? "outcome.penalty" : "outcome.won", facts);
}

/** A side's score. Penalty points count against the loser. @param {Game} game @param {Side} side */
export function pointsOf(game, side) {
  return game.score[game.scores_penalties ? opponent(side) : side];
}

/** @param {Game} game */
export function scoreOf(game) {
  const [light, dark] = SIDES.map((side) => `${shortNameOf(game, side)} ${pointsOf(game, side)}`);
  return t(game.scores_penalties ? "score.penalties" : "score.points", { light, dark });
}

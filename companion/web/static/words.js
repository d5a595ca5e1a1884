// The page's own words, from words/*.json. The referee's sentences come with the state.

import { recall } from "./prefs.js";

export const LANGUAGES = { en: "English", nb: "Norsk" };
export let language = "en";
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

export function decimal(number, digits, signDisplay = "auto") {
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return number.toLocaleString(language, { ...places, signDisplay });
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
  return t("outcome.won", { name: nameOf(game, game.result.winner), count: game.result.points });
}

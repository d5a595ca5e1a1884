// The stored games, newest first.

import { get } from "../api.js";
import { html } from "../dom.js";
import { icon } from "../symbols.js";
import { attempt, button, heading, loaded } from "../widgets.js";
import { kindOf, language, nameOf, outcomeOf, scoreOf, t } from "../words.js";

const GAMES_AT_A_TIME = 20;

export function gamesView({ place }) {
  const list = loaded(() => fetchGames(place.count ?? 1), (found) => drawList(found, place));
  return { element: [lookingBack("games"), list] };
}

/** At least `count` of them, so that Back finds the list as long as it was. */
async function fetchGames(count, found = { games: [], next_offset: 0 }) {
  while (found.next_offset !== null && found.games.length < count) {
    const more = await get(`/api/games?offset=${found.next_offset}`);
    const fresh = more.games.filter(({ id }) => !found.games.some((game) => game.id === id));
    found = { games: [...found.games, ...fresh], next_offset: more.has_more ? found.next_offset + GAMES_AT_A_TIME : null };
  }
  return found;
}

export function lookingBack(current) {
  const link = (name) => html("a", { href: `#/${name}`, "aria-current": name === current && "page" }, t(`${name}.tab`));
  return [heading(t("tab.games")), html("div", { class: "segments" }, ["games", "dice", "progress", "quiz"].map(link))];
}

export function playersOf(game) {
  return [html("bdi", {}, nameOf(game, "light")), " – ", html("bdi", {}, nameOf(game, "dark"))];
}

export function hasScore({ length, number }) {
  return length > 0 || number > 1;
}

export function dateOf({ began }) {
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
  return new Date(began).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

function drawList(found, place) {
  if (found.games.length === 0) return html("p", { class: "faint" }, t("games.none"));
  const list = html("ul", { class: "cards" }, found.games.map(drawGame));
  const fetchOlder = async () => {
    found = await fetchGames(found.games.length + 1, found);
    list.append(...found.games.slice(list.children.length).map(drawGame));
    older.hidden = found.next_offset === null;
    place.count = found.games.length;
  };
  const older = button("older", t("games.older"), () => attempt(fetchOlder), { hidden: found.next_offset === null });
  return [list, older];
}

function drawGame(game) {
  const counts = [t("games.plays", { count: game.plays }), game.warnings && t("games.warnings", { count: game.warnings })];
  const lines = html(
    "div",
    {},
    html("b", {}, playersOf(game)),
    html("div", {}, outcomeOf(game)),
    hasScore(game) && html("div", {}, scoreOf(game)),
    html("small", {}, kindOf(game)),
    html("small", {}, [dateOf(game), ...counts].filter(Boolean).join(" · ")),
  );
  return html("li", {}, html("a", { class: "card", href: `#/game/${game.id}` }, lines, icon("forward")));
}

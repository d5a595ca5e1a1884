// The stored games, newest first.

import { get } from "../api.js";
import { html } from "../dom.js";
import { icon } from "../symbols.js";
import { attempt, button, heading, loaded } from "../widgets.js";
import { kindOf, language, nameOf, outcomeOf, t } from "../words.js";

export function gamesView() {
  return { element: [lookingBack("games"), loaded(() => get("/api/games"), drawList)] };
}

export function lookingBack(current) {
  const link = (name) => html("a", { href: `#/${name}`, "aria-current": name === current && "page" }, t(`${name}.tab`));
  return [heading(t("tab.games")), html("div", { class: "segments" }, link("games"), link("dice"))];
}

export function playersOf(game) {
  return [html("bdi", {}, nameOf(game, "light")), " – ", html("bdi", {}, nameOf(game, "dark"))];
}

export function dateOf({ began }) {
  return new Date(began).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

function drawList({ games, has_more }) {
  if (games.length === 0) return html("p", { class: "faint" }, t("games.none"));
  const list = html("ul", { class: "cards" }, games.map(drawGame));
  const fetchOlder = async () => {
    older.disabled = true;
    await attempt(async () => {
      const next = await get(`/api/games?offset=${list.children.length}`);
      list.append(...next.games.map(drawGame));
      older.hidden = !next.has_more;
    });
    older.disabled = false;
  };
  const older = button("older", t("games.older"), fetchOlder, { hidden: !has_more });
  return [list, older];
}

function drawGame(game) {
  const counts = [t("games.plays", { count: game.plays }), game.warnings && t("games.warnings", { count: game.warnings })];
  const lines = html(
    "div",
    {},
    html("b", {}, playersOf(game)),
    html("div", {}, outcomeOf(game)),
    html("small", {}, kindOf(game)),
    html("small", {}, [dateOf(game), ...counts].filter(Boolean).join(" · ")),
  );
  return html("li", {}, html("a", { class: "card", href: `#/game/${game.id}` }, lines, icon("forward")));
}

// The stored games, the latest first, with a search. Deleted ones are listed apart.

import { get, post } from "../api.js";
import { form, input, select, submit, useFields, useProblem } from "../forms.js";
import { useLoaded } from "../loading.js";
import { useRemembered } from "../routing.js";
import { sleep } from "../screen.js";
import { icon } from "../symbols.js";
import { h, useMemo, useState } from "../vendor.js";
import { button, heading, isolated, remark, sheet } from "../widgets.js";
import { dateOf, kindOf, nameOf, outcomeOf, scoreOf, t } from "../words.js";
import { videoOffer } from "./video.js";

const GAMES_AT_A_TIME = 20;
const TYPING_PAUSE = 200; // milliseconds

/** @typedef {{ games: StoredGame[], has_more: boolean }} Batch */

/** @param {ViewProps} props */
export function GamesView({ args }) {
  const isBin = args[0] === "deleted";
  const [search, setSearch] = useRemembered("search", "");
  const [wanted, setWanted] = useRemembered("batches", 1); // so that Back finds the list as long as it was
  const [renames, setRenames] = useState(0);
  const batches = useMemo(() => /** @type {Batch[]} */ ([]), [search, renames]);
  const { value: found, instead } = useLoaded(
    async (_, signal) => {
      if (search) await sleep(TYPING_PAUSE);
      for (let index = batches.length; index < wanted && !signal.aborted; index++) {
        batches[index] = await get("/api/games", { search, deleted: String(isBin), offset: String(index * GAMES_AT_A_TIME) });
      }
      // A new game pushes the others down, so one may come twice.
      return { games: [...new Map(batches.flatMap(({ games }) => games).map((game) => [game.id, game])).values()], last: batches.at(-1) };
    },
    [batches, wanted],
  );
  const nothing = h("p", { class: "faint" }, t(search ? "games.no-match" : isBin ? "games.none-deleted" : "games.none"));
  const rename = () => sheet(t("rename.title"), (close) => drawRenaming(() => (close(), setRenames(renames + 1))));
  const tools = [
    videoOffer(),
    button("rename", t("rename.title"), rename),
    h("a", { class: "button", href: "#/games/deleted" }, t("games.deleted")),
  ];
  return [
    isBin ? heading(t("games.deleted"), "#/games") : historyTabs("games"),
    input(t("games.search"), search, (text) => (setSearch(text), setWanted(1)), { type: "search", maxlength: 200 }),
    !isBin && h("div", { class: "buttons tools" }, tools),
    found ? (found.games.length ? h("ul", { class: "cards" }, found.games.map(drawGame)) : nothing) : instead,
    found?.last?.has_more && button("older", t("games.older"), () => setWanted(batches.length + 1)),
  ];
}

/** @param {string} current */
export function historyTabs(current) {
  const links = ["games", "dice", "progress", "quiz"].map((name) =>
    h("a", { href: `#/${name}`, "aria-current": name === current ? "page" : undefined }, t(`${name}.tab`)),
  );
  return [heading(t("tab.games")), h("div", { class: "segments" }, links)];
}

/** A game's players, outcome, score, kind and date. @param {StoredGame} game */
export function drawSummary(game) {
  const counts = [t("games.plays", { count: game.plays }), game.warnings && t("games.warnings", { count: game.warnings })];
  return h(
    "div",
    {},
    h("b", {}, isolated(nameOf(game, "light")), " – ", isolated(nameOf(game, "dark"))),
    h("div", {}, outcomeOf(game)),
    (game.length > 0 || game.number > 1) && h("div", {}, scoreOf(game)),
    h("small", {}, kindOf(game), game.event && [" · ", isolated(game.event)]),
    h("small", {}, [dateOf(game.began), ...counts, game.has_gaps && t("games.damaged")].filter(Boolean).join(" · ")),
  );
}

/** @param {StoredGame} game */
function drawGame(game) {
  return h("li", { key: game.id }, h("a", { class: "card", href: `#/game/${game.id}` }, drawSummary(game), icon("forward")));
}

/** @param {() => void} onDone */
function drawRenaming(onDone) {
  const { value, instead } = useLoaded(() => /** @type {Promise<{ players: string[] }>} */ (get("/api/players")));
  const fields = useFields({ old: "", new: "" });
  const problem = useProblem();
  if (!value) return instead;
  if (value.players.length === 0) return h("p", {}, t("rename.nobody"));
  const names = { old: fields.values.old || value.players[0], new: fields.values.new.trim() };
  const isMerge = names.new !== names.old && value.players.includes(names.new);
  return form(
    async () => (await problem.attempt(() => post("/api/players/rename", names))) && onDone(),
    select(
      t("rename.old"),
      value.players.map((name) => [name, name]),
      names.old,
      (old) => fields.set({ old }),
    ),
    fields.input("new", t("rename.new"), { required: true, maxlength: 40, list: "players" }),
    h(
      "datalist",
      { id: "players" },
      value.players.map((name) => h("option", { value: name })),
    ),
    isMerge && remark(t("rename.merges", names)),
    problem.line,
    submit(t("rename.go")),
  );
}

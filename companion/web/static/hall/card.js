// One table in the hall: its players, its score and its board, and what it needs.

import { SIDES } from "../position.js";
import { classes } from "../screen.js";
import { SmallBoard } from "../small-board.js";
import { dice, icon, token } from "../symbols.js";
import { h, useMemo } from "../vendor.js";
import { inMyLanguage, language, minutesAndSeconds, nameOf, outcomeOf, pointsOf, t } from "../words.js";

/** A name that is only a number gets a word before it. @param {string} name */
export const tableName = (name) => (/^#?\d+$/.test(name) ? t("hall.table", { name }) : name);

/** @param {{ table: HallTable }} props */
export function Card({ table }) {
  return useMemo(() => drawCard(table), [table, language]);
}

/** @param {HallTable} table */
function drawCard(table) {
  const { state, level, status } = table;
  const note = noteOf(table);
  const play = state && [table.number, state.game.id, state.game.plays].join("/"); // for benchmarks.hall
  const roll = state?.dice && state.game.phase !== "over" && dice(state.dice, state.player ?? "light");
  return h(
    "article",
    { class: classes("table", level, !table.is_live && "stale"), "data-status": status, "data-play": play },
    h("h2", {}, h("bdi", {}, tableName(table.name)), state && h("small", {}, stakesOf(state.game))),
    h("div", { class: "seats" }, state && SIDES.map((side) => drawSeat(state, side))),
    h("div", { class: "felt-area" }, state && h(SmallBoard, { position: state.position, game: state.game }), roll),
    note && h("p", { class: "note" }, level && icon(level === "urgent" ? "red" : "amber"), h("span", {}, note)),
  );
}

/** @param {HallTable} table */
function noteOf({ state, status, detail, address, is_live, lacks }) {
  if (status === "playing") return lacks && t(`hall.lacks-${lacks}`);
  if (state && status === "finished") return outcomeOf(state.game);
  const more = detail ? inMyLanguage(detail) : !is_live && address;
  const words = t(`hall.status.${status}`, { time: minutesAndSeconds(Math.max(state?.break ?? 0, 0)) });
  return [h("b", {}, words), more && h("small", {}, more)];
}

/** @param {Game} game */
function stakesOf({ length, variant, uses_cube, is_crawford }) {
  const kind = length ? t("hall.to", { length }) : uses_cube && t("stakes.money");
  const parts = [variant !== "backgammon" && t(`variant.${variant}`), kind, is_crawford && length > 1 && t("overlay.crawford")];
  return parts.filter(Boolean).join(" · ");
}

/** @param {NonNullable<HallTable["state"]>} state @param {Side} side */
function drawSeat({ game, clock, player }, side) {
  return h(
    "div",
    { class: classes("seat", player === side && "on-turn") },
    token(side),
    h("bdi", {}, nameOf(game, side)),
    clock && h("small", {}, minutesAndSeconds(clock.reserves[side])),
    h("b", {}, pointsOf(game, side)),
  );
}

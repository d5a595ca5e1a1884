// What the overlay and the hall both show of a table: the board as recorded, with its cube.

import { drawBoard } from "./board.js";
import { h, useMemo } from "./vendor.js";
import { language } from "./words.js";

/** An offered double lies in the middle. @param {Pick<Game, "uses_cube" | "is_crawford" | "phase" | "cube" | "cube_owner">} game */
export function cubeIn(game) {
  if (!game.uses_cube || game.is_crawford) return null;
  return game.phase === "doubled" ? { value: 2 * game.cube, owner: null } : { value: game.cube, owner: game.cube_owner };
}

/**
 * It is drawn again only when it has changed, and not at each tick of a clock.
 * @param {{ position: Position, game: Parameters<typeof cubeIn>[0], view?: import("./layout.js").View }} props
 */
export function SmallBoard({ position, game, view }) {
  const options = { ...view, hasWaiting: position.waiting.some(Boolean), cube: cubeIn(game) };
  return useMemo(() => h("div", {}, drawBoard(position, options)), [JSON.stringify([position, options]), language]);
}

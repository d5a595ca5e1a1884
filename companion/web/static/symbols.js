// Small drawings: icons, dice and a checker. A verdict has its own shape as well as its colour.

import { checker } from "./board.js";
import { h } from "./vendor.js";
import { t } from "./words.js";

const RING = "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19z";
const ICONS = {
  green: `${RING}M7.5 12.5l3 3 6-7`,
  red: "M8 2.5h8L21.5 8v8L16 21.5H8L2.5 16V8zM9 9l6 6M15 9l-6 6",
  amber: "M12 3l10 18H2zM12 10v5M12 18v.1",
  table: "M3 4h18v16H3zM12 4v16M5.5 4l2 6 2-6M14.5 20l2-6 2 6",
  camera: "M3 7h4l2-3h6l2 3h4v13H3zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  games: `${RING}M12 7v5l3.5 2`,
  more: "M4 7h16M4 12h16M4 17h16",
  turn: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
};
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]; // cells of a 3x3 grid

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: ICONS[name] }));
}

/** @param {number} face */
export function die(face) {
  const pips = [...PIPS[face]]
    .map(Number)
    .map((cell) => h("circle", { cx: 13 + 11 * (cell % 3), cy: 13 + 11 * Math.floor(cell / 3), r: 4.4 }));
  const body = h("rect", { x: 1, y: 1, width: 46, height: 46, rx: 10 });
  return h("svg", { class: "die", viewBox: "0 0 48 48", "aria-hidden": "true" }, body, pips);
}

/** @param {Dice} roll @param {Side} side */
export function dice([first, second], side = "light") {
  const label = t("dice.label", { first, second });
  return h("span", { class: `dice ${side}`, role: "img", "aria-label": label }, die(first), die(second));
}

/** @param {Side} side */
export function token(side) {
  return h(
    "svg",
    { class: "token", viewBox: "-20 -20 40 40", role: "img", "aria-label": t(`side.${side}`) },
    checker(side, { x: 0, y: 0 }),
  );
}

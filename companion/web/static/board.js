// Draws a position, with marks and arrows.

import { DEPTH, HEIGHT, Layout, PITCH, RADIUS, RIM, ROWS } from "./layout.js";
import { BAR, OFF, SIDES, WAITING, countAt, facing, isPoint, moved, opponent } from "./position.js";
import { classes } from "./screen.js";
import { h } from "./vendor.js";
import { t } from "./words.js";

const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);
const BAND = 18; // the height of a row of point numbers

/**
 * @typedef {object} Markings
 * @property {Spot[]} [marks] the checkers at fault
 * @property {Spot[]} [doubts] the places in question
 * @property {Move[]} [arrows] moves, made in turn
 * @property {Cube | null} [cube]
 * @property {Side} [numbering] whose row of point numbers stands out
 * @property {boolean} [isUnseen] it is not what the camera sees
 * @property {Content} [controls] drawn on top, for an editor
 * @typedef {{ value: number, owner: Side | null }} Cube
 * @typedef {{ x: number, y: number }} Point
 */

/** @param {Position} position @param {import("./layout.js").View & Markings} options */
export function drawBoard(position, options = {}) {
  const { marks = [], doubts = [], arrows = [], cube = null, numbering = options.near ?? "light", isUnseen, controls } = options;
  const role = controls ? "group" : "img";
  const layout = new Layout(options);
  const trays = SIDES.flatMap((side) => (layout.hasWaiting ? [OFF, WAITING] : [OFF]).map((point) => ({ side, point })));
  const piles = SIDES.flatMap((side) => [...POINTS, BAR].map((point) => ({ side, point })));
  return h(
    "svg",
    { class: classes("board", isUnseen && "not-seen"), viewBox: `0 0 ${layout.width} ${HEIGHT}`, role, "aria-label": describe(position) },
    h("rect", { class: "frame", width: layout.width, height: HEIGHT, rx: 16 }),
    layout.halves.map((half) => h("rect", { class: "felt", ...half, rx: 3 })),
    POINTS.map((point) => triangle(layout, point)),
    SIDES.map((side) => numbers(layout, side, side === numbering)),
    trays.map((spot) => tray(layout, spot, countAt(position, spot))),
    cube && drawCube(layout, cube),
    piles.map((spot) => pile(layout, position, spot)),
    doubts.map((spot) => doubt(layout, spot)),
    marks.map((spot) => mark(layout.centre(spot, topOf(position, spot)))),
    drawArrows(layout, position, arrows),
    controls,
  );
}

/** The index of a pile's last checker, or of its first place if it is empty. @param {Position} position @param {Spot} spot */
export function topOf(position, spot) {
  return Math.max(floorOf(position, spot) + shownAt(position, spot) - 1, 0);
}

/** @param {Spot} spot */
export function placeKind({ point }) {
  return { [OFF]: "off", [BAR]: "bar", [WAITING]: "waiting" }[point] ?? "point";
}

/** @param {Position} position */
function describe(position) {
  const sides = SIDES.map((side) => {
    const spots = [WAITING, BAR, ...[...POINTS].reverse(), OFF].map((point) => ({ side, point }));
    const places = spots
      .filter((spot) => countAt(position, spot))
      .map((spot) => t(`board.${placeKind(spot)}`, { count: countAt(position, spot), point: spot.point }));
    return `${t(`side.${side}`)}: ${places.join(", ")}.`;
  });
  return `${t("board.label")} ${sides.join(" ")}`;
}

/** @param {Layout} layout @param {number} point */
function triangle(layout, point) {
  const { x, y, inward } = layout.base({ side: layout.near, point });
  const path = `M${x - PITCH / 2 + 1} ${y}h${PITCH - 2}L${x} ${y + inward * DEPTH * 0.42}z`;
  return h("path", { class: point % 2 ? "point odd" : "point even", d: path });
}

/**
 * Each side counts the points its own way, so each has a band of numbers in its own colour.
 * @param {Layout} layout @param {Side} side @param {boolean} standsOut
 */
function numbers(layout, side, standsOut) {
  const offset = (side === layout.near ? 0.5 : 1.5) * BAND + 3;
  const bands = layout.halves.flatMap(({ x, width }) =>
    [RIM - offset, HEIGHT - RIM + offset].map((y) => h("rect", { x, y: y - BAND / 2 + 0.5, width, height: BAND - 1, rx: 3 })),
  );
  const labels = POINTS.map((point) => {
    const { x, y, inward } = layout.base({ side, point });
    return h("text", { x, y: y - inward * offset }, point);
  });
  return h("g", { class: `numbers ${side}${standsOut ? " current" : ""}` }, bands, labels);
}

/**
 * After a fault a point can hold both colours. The larger pile is then drawn first.
 * @param {Position} position @param {Spot} spot
 */
function rivalsAt(position, spot) {
  return isPoint(spot.point) ? countAt(position, facing(spot)) : 0;
}

/** @param {Position} position @param {Spot} spot */
function isUppermost(position, spot) {
  const [own, rivals] = [countAt(position, spot), rivalsAt(position, spot)];
  return rivals > own || (rivals === own && rivals > 0 && spot.side === "dark");
}

/** @param {Position} position @param {Spot} spot */
function floorOf(position, spot) {
  return isUppermost(position, spot) ? Math.min(rivalsAt(position, spot), ROWS - 2) : 0;
}

/** @param {Position} position @param {Spot} spot */
function shownAt(position, spot) {
  const count = countAt(position, spot);
  if (spot.point === OFF || spot.point === WAITING) return count;
  if (spot.point === BAR) return Math.min(count, ROWS - 1);
  const isBeneath = rivalsAt(position, spot) > 0 && !isUppermost(position, spot);
  return Math.min(count, isBeneath ? ROWS - 2 : ROWS - floorOf(position, spot));
}

/** @param {Layout} layout @param {Position} position @param {Spot} spot */
function pile(layout, position, spot) {
  const [count, shown, floor] = [countAt(position, spot), shownAt(position, spot), floorOf(position, spot)];
  return Array.from({ length: shown }, (_, index) =>
    checker(spot.side, layout.centre(spot, floor + index), index === shown - 1 && count > shown ? count : 0),
  );
}

/** @param {Side} side @param {Point} centre */
export function checker(side, { x, y }, label = 0) {
  return h(
    "g",
    { class: `checker ${side}`, transform: `translate(${x} ${y})` },
    h("circle", { r: RADIUS - 0.75 }),
    label ? h("text", {}, label) : h("circle", { class: "dish", r: RADIUS - 7 }),
  );
}

/** @param {Layout} layout @param {Spot} spot @param {number} count */
function tray(layout, spot, count) {
  const slabs = Array.from({ length: Math.min(count, 15) }, (_, index) => {
    const { x, y } = layout.centre(spot, index);
    return h("rect", { x: x - 15, y: y - 4.5, width: 30, height: 9, rx: 3 });
  });
  const { x, y, inward } = layout.base(spot);
  return [
    h("rect", { class: "tray", ...layout.tray(spot), rx: 5 }),
    h("g", { class: `checker slabs ${spot.side}` }, slabs),
    count > 0 && h("text", { class: "tray-count", x, y: y + inward * (11 * Math.min(count, 15) + 16) }, count),
  ];
}

/** @param {Layout} layout @param {Cube} cube */
function drawCube(layout, { value, owner }) {
  const end = owner && layout.base({ side: opponent(owner), point: BAR });
  const { x } = layout.base({ side: "light", point: BAR });
  return h(
    "g",
    { class: "cube", transform: `translate(${x} ${end ? end.y + end.inward * 12 : HEIGHT / 2})` },
    h("rect", { x: -19, y: -19, width: 38, height: 38, rx: 7 }),
    h("text", { class: classes(value > 99 && "small") }, value),
  );
}

/** @param {Point} centre */
function mark({ x, y }) {
  return ["halo", "line"].map((layer) => h("circle", { class: `mark ${layer}`, cx: x, cy: y, r: RADIUS + 3 }));
}

/** @param {Layout} layout @param {Spot} spot */
function doubt(layout, spot) {
  const { x, y, inward } = layout.base(spot);
  const tip = y + inward * (DEPTH / 2 - 14);
  return h(
    "g",
    { class: "doubt" },
    h("rect", { ...layout.area(spot, PITCH + 2, DEPTH / 2 - 14), rx: 8 }),
    h("circle", { cx: x, cy: tip, r: 13 }),
    h("text", { x, y: tip }, "?"),
  );
}

/** @param {Layout} layout @param {Position} position @param {Move[]} moves */
function drawArrows(layout, position, moves) {
  const ways = moves.map((move) => {
    const [source, target] = [move.source, move.target].map((point) => ({ side: move.side, point }));
    const from = layout.centre(source, topOf(position, source));
    position = moved(position, move);
    return { from, to: layout.centre(target, topOf(position, target)), lands: target.point !== OFF };
  });
  return [
    ways.map(({ to, lands }) => lands && h("circle", { class: "landing", cx: to.x, cy: to.y, r: RADIUS - 2 })),
    ways.map(({ from, to }) => arrow(from, to)),
  ];
}

/**
 * An arrow, which bows towards the middle of the board, where it hides the fewest checkers.
 * @param {Point} from @param {Point} to
 */
function arrow(from, to) {
  const isAcross = (from.y - HEIGHT / 2) * (to.y - HEIGHT / 2) < 0;
  const inward = Math.sign(HEIGHT / 2 - from.y);
  const [innermost, span] = [inward > 0 ? Math.max(from.y, to.y) : Math.min(from.y, to.y), Math.abs(to.x - from.x)];
  const bend = { x: (from.x + to.x) / 2, y: isAcross ? (from.y + to.y) / 2 : innermost + inward * Math.min(60 + span / 8, 90) };
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  /** @param {number} back @param {number} aside */
  const at = (back, aside) =>
    `${to.x - back * Math.cos(angle) - aside * Math.sin(angle)} ${to.y - back * Math.sin(angle) + aside * Math.cos(angle)}`;
  const shaft = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${at(18, 0)}`;
  const head = `M${at(0, 0)}L${at(20, 10)}L${at(20, -10)}z`;
  return h(
    "g",
    { class: "arrow" },
    ["halo", "line"].map((layer) => [h("path", { class: `shaft ${layer}`, d: shaft }), h("path", { class: `head ${layer}`, d: head })]),
  );
}

// Where things are in a drawing of the board.

import { BAR, OFF, WAITING, isPoint } from "./position.js";
import { recall } from "./prefs.js";

export const PITCH = 40;
export const RADIUS = 19;
export const ROWS = 5;
export const RIM = 42;
export const DEPTH = 436;
export const HEIGHT = DEPTH + 2 * RIM;
const EDGE = 10;
const TRAY = 36;
const BAR_WIDTH = 42;
const HALF = 6 * PITCH;
const SLAB = 11; // a checker on its edge, in a tray

/**
 * @typedef {{ near?: Side, homeOnRight?: boolean, hasWaiting?: boolean }} View `near` sits at the bottom. Waiting checkers need a tray.
 */

/** How the real board lies for the seat that this phone has chosen. @param {Seating} seating */
export function viewpoint(seating) {
  const seat = recall("seat") ?? "near";
  /** @type {Side} */
  const near = seating.light === seat ? "light" : "dark";
  return { near, homeOnRight: seating.homes_on_right === (seat === "near") };
}

export class Layout {
  /** @param {View} view */
  constructor({ near = "light", homeOnRight = true, hasWaiting = false }) {
    this.near = near;
    this.homeOnRight = homeOnRight;
    this.hasWaiting = hasWaiting;
    this.left = hasWaiting ? TRAY + 2 * EDGE : EDGE;
    this.width = this.left + 2 * HALF + BAR_WIDTH + TRAY + 2 * EDGE;
  }

  get halves() {
    return [0, 1].map((half) => ({
      x: this.#mirrored(this.left + HALF / 2 + half * (HALF + BAR_WIDTH)) - HALF / 2,
      y: RIM,
      width: HALF,
      height: DEPTH,
    }));
  }

  /** The middle of a spot's column, its outer end, and which way the pile grows from there. @param {Spot} spot */
  base({ side, point }) {
    let isBottom = side === this.near;
    let x = point === OFF ? this.width - EDGE - TRAY / 2 : EDGE + TRAY / 2;
    if (point === BAR) {
      x = this.left + HALF + BAR_WIDTH / 2;
      isBottom = !isBottom; // at the end where it comes in
    } else if (point === WAITING) {
      x = this.hasWaiting ? x : this.width - EDGE - TRAY / 2;
      isBottom = !isBottom;
    } else if (isPoint(point)) {
      const number = side === this.near ? point : BAR - point;
      const column = number <= 12 ? 12 - number : number - 13;
      x = this.left + (column + 0.5) * PITCH + (column >= 6 ? BAR_WIDTH : 0);
      isBottom = number <= 12;
    }
    return { x: this.#mirrored(x), y: isBottom ? RIM + DEPTH : RIM, inward: isBottom ? -1 : 1 };
  }

  /** The centre of a pile's checker number `index`, from 0. @param {Spot} spot @param {number} index */
  centre(spot, index) {
    const { x, y, inward } = this.base(spot);
    let depth = (Math.min(index, ROWS - 1) + 0.5) * (2 * RADIUS + 1);
    if (spot.point === BAR) depth = DEPTH / 2 - 42 - Math.min(index, ROWS - 2) * (2 * RADIUS + 1);
    if (spot.point === OFF || spot.point === WAITING) depth = (Math.min(index, 14) + 0.7) * SLAB;
    return { x, y: y + inward * depth };
  }

  /** A spot's whole column. @param {Spot} spot */
  area(spot, width = PITCH, depth = DEPTH / 2) {
    const { x, y, inward } = this.base(spot);
    return { x: x - width / 2, y: inward > 0 ? y : y - depth, width, height: depth };
  }

  /** @param {Spot} spot */
  tray(spot) {
    return this.area(spot, TRAY, DEPTH / 2 - 24);
  }

  /** @param {number} x */
  #mirrored(x) {
    return this.homeOnRight ? x : this.width - x;
  }
}

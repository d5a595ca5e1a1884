// Positions as the server sends them. A spot is { side, point }, in that side's own numbers.

/** @type {Side[]} */
export const SIDES = ["light", "dark"];
export const OFF = 0;
export const BAR = 25;
export const WAITING = 26;

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "light" ? "dark" : "light");
/** @param {number} point */
export const isPoint = (point) => point > OFF && point < BAR;

/** Whether two spots, positions or lists hold the same. @param {unknown} one @param {unknown} other @returns {boolean} */
export function isSame(one, other) {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other;
  return Object.entries(one).every(([key, value]) => isSame(value, Reflect.get(other, key)));
}

/** The same point of the board, for the other side. @param {Spot} spot */
export function facing({ side, point }) {
  return { side: opponent(side), point: BAR - point };
}

/** @param {Position} position @param {Spot} spot */
export function countAt(position, { side, point }) {
  return point === WAITING ? position.waiting[SIDES.indexOf(side)] : position[side][point];
}

/** @param {Position} position @param {Side} side */
export function pips(position, side) {
  const onBoard = position[side].reduce((sum, count, point) => sum + count * point, 0);
  return onBoard + BAR * countAt(position, { side, point: WAITING });
}

/**
 * One checker goes from `source` to `target`. A blot that it lands on goes to the bar.
 * @param {Position} position @param {Move} move
 */
export function moved(position, { side, source, target }) {
  const after = structuredClone(position);
  /** @param {Side} whose @param {number} point @param {number} count */
  const add = (whose, point, count) => {
    if (point === WAITING) after.waiting[SIDES.indexOf(whose)] += count;
    else after[whose][point] += count;
  };
  add(side, source, -1);
  add(side, target, 1);
  if (isPoint(target) && position[opponent(side)][BAR - target] === 1) {
    add(opponent(side), BAR - target, -1);
    add(opponent(side), BAR, 1);
  }
  return after;
}

/** @param {Position} one @param {Position} other */
export function differences(one, other) {
  const spots = SIDES.flatMap((side) => one[side].map((_, point) => ({ side, point })));
  return spots.filter((spot) => spot.point !== OFF && countAt(one, spot) !== countAt(other, spot));
}

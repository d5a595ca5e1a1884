// Positions as the server sends them. A spot is { side, point }, in that side's own numbers.

export const SIDES = ["light", "dark"];
export const OFF = 0;
export const BAR = 25;
export const WAITING = 26;

export const opponent = (side) => (side === "light" ? "dark" : "light");
export const isPoint = (point) => point > OFF && point < BAR;
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The same point of the board, for the other side. */
export function facing({ side, point }) {
  return { side: opponent(side), point: BAR - point };
}

export function countAt(position, { side, point }) {
  return point === WAITING ? position.waiting[SIDES.indexOf(side)] : position[side][point];
}

export function pips(position, side) {
  const onBoard = position[side].reduce((sum, count, point) => sum + count * point, 0);
  return onBoard + BAR * countAt(position, { side, point: WAITING });
}

/** One checker goes from `source` to `target`. A blot that it lands on goes to the bar. */
export function moved(position, { side, source, target }) {
  const after = structuredClone(position);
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

export function differences(one, other) {
  const spots = SIDES.flatMap((side) => one[side].map((_, point) => ({ side, point })));
  return spots.filter((spot) => spot.point !== OFF && countAt(one, spot) !== countAt(other, spot));
}

export function startOf(variant) {
  const isEmpty = variant === "acey-deucey";
  const counts = () => Array.from({ length: 26 }, (_, point) => (!isEmpty && { 24: 2, 13: 5, 8: 3, 6: 5 }[point]) || 0);
  return { light: counts(), dark: counts(), waiting: isEmpty ? [15, 15] : [0, 0] };
}

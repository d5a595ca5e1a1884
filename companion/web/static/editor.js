// A board on which checkers are moved: by dragging, by two taps, or with the keyboard.

import { checker, drawBoard, placeKind, topOf } from "./board.js";
import { Layout, RADIUS } from "./layout.js";
import { BAR, OFF, SIDES, WAITING, countAt, facing, isPoint, isSame, moved } from "./position.js";
import { pointIn } from "./screen.js";
import { h, useRef, useState } from "./vendor.js";
import { t } from "./words.js";

const DRAG_DISTANCE = 10; // pixels; less is a tap
/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** @typedef {{ from: Position, spot: Spot, ghost?: DOMPoint, isRefused?: boolean }} Hand a checker that has been picked up */

/** @param {{ position: Position, onChange: (position: Position) => unknown, view: import("./layout.js").View }} props */
export function BoardEditor({ position, onChange, view }) {
  const layout = new Layout(view);
  const points = Array.from({ length: 24 }, (_, index) => ({ side: layout.near, point: index + 1 }));
  const beside = layout.hasWaiting ? [BAR, OFF, WAITING] : [BAR, OFF];
  const places = [...points, ...beside.flatMap((point) => SIDES.map((side) => ({ side, point })))];
  const [held, setHand] = useState(/** @type {Hand | null} */ (null));
  const [focused, setFocused] = useState(0);
  const drag = useRef(/** @type {{ index: number, x: number, y: number } | null} */ (null));
  const hand = held?.from === position ? held : null;

  /** The checker that a tap on this place picks up. Of two colours, the intruder comes first. @param {Spot} place */
  function occupant(place) {
    const spots = (isPoint(place.point) ? [place, facing(place)] : [place]).filter((spot) => countAt(position, spot) > 0);
    return spots.sort((one, other) => countAt(position, one) - countAt(position, other)).at(0);
  }

  /** @param {number} index */
  function tap(index) {
    const [place, spot] = [places[index], occupant(places[index])];
    setFocused(index);
    if (!hand) return setHand(spot ? { from: position, spot } : null);
    const { side, point: source } = hand.spot;
    const target = isPoint(place.point) && place.side !== side ? BAR - place.point : place.point;
    const isBlocked = target !== source && isPoint(target) && countAt(position, facing({ side, point: target })) > 1;
    setHand(isBlocked ? { from: position, spot: hand.spot, isRefused: true } : null);
    if (target !== source && !isBlocked) onChange(moved(position, { side, source, target }));
  }

  /** @param {PointerEvent} event */
  function indexUnder({ clientX, clientY }) {
    return Number(document.elementFromPoint(clientX, clientY)?.getAttribute("data-place") ?? -1);
  }

  /** @type {Attributes<"div">} */
  const handlers = {
    onPointerDown(event) {
      const index = indexUnder(event);
      drag.current = index < 0 ? null : { index, x: event.clientX, y: event.clientY };
      if (drag.current) event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      const [start, board] = [drag.current, event.currentTarget.firstElementChild];
      const spot = start && event.buttons && occupant(places[start.index]);
      if (!spot || !board || (!hand?.ghost && Math.hypot(event.clientX - start.x, event.clientY - start.y) < DRAG_DISTANCE)) return;
      setHand({ from: position, spot, ghost: pointIn(event, board) });
    },
    onPointerUp(event) {
      const index = hand?.ghost ? indexUnder(event) : (drag.current?.index ?? -1);
      if (index >= 0) tap(index);
      else if (drag.current) setHand(null);
      drag.current = null;
    },
    onKeyDown(event) {
      const index = Number(document.activeElement?.getAttribute("data-place"));
      if (event.key in STEPS) {
        const next = (index + STEPS[event.key] + places.length) % places.length;
        setFocused(next);
        /** @type {SVGElement} */ (event.currentTarget.querySelector(`[data-place="${next}"]`)).focus();
      } else if (event.key === "Enter" || event.key === " ") tap(index);
      else if (event.key === "Escape" && hand) setHand(null);
      else return;
      event.preventDefault();
    },
  };

  const targets = places.map((place, index) => {
    const spot = occupant(place);
    const holds = spot ? t(`editor.${spot.side}`, { count: countAt(position, spot) }) : t("editor.empty");
    return h("rect", {
      ...layout.area(place),
      class: "place",
      role: "button",
      tabindex: index === focused ? 0 : -1,
      "data-place": index,
      "aria-label": `${t(`editor.${placeKind(place)}`, { point: place.point, side: t(`side.${place.side}`) })}: ${holds}`,
      "aria-pressed": Boolean(spot && isSame(spot, hand?.spot)),
      onClick: (event) => event.detail === 0 && !("pointerType" in event && event.pointerType) && tap(index), // from a screen reader
    });
  });
  const top = hand && layout.centre(hand.spot, topOf(position, hand.spot));
  const controls = [
    top && h("circle", { class: "lifted", cx: top.x, cy: top.y, r: RADIUS + 3 }),
    hand?.ghost && h("g", { transform: `translate(${hand.ghost.x} ${hand.ghost.y}) scale(1.3)` }, checker(hand.spot.side, { x: 0, y: 0 })),
    h("g", {}, targets),
  ];
  const hint = h("p", { class: "hint", role: "status" }, t(hand?.isRefused ? "editor.held" : hand ? "editor.put" : "editor.pick"));
  return h("div", {}, h("div", { ...handlers, class: "editing" }, drawBoard(position, { ...view, controls })), hint);
}

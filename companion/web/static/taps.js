// A double tap is one tap. The second would land on whatever the first has just put in that place.

import { useRef } from "./vendor.js";

const DOUBLE_TAP_TIME = 450; // milliseconds
const DOUBLE_TAP_REACH = 24; // pixels
const HOLD_TIME = 900;
const REPEATABLE = "[data-repeats], input, textarea, select, .editing, .placing";

/** A second tap on the same stepper, field or editor still counts. */
export function ignoreDoubleTaps() {
  /** @type {{ x: number, y: number, time: number, control: Element | null } | null} */
  let last = null;
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const { clientX: x, clientY: y, timeStamp: time, target } = event;
    if (!event.isTrusted || event.detail === 0 || !(target instanceof Element)) return; // from a script or the keyboard
    const control = target.closest("label")?.control ?? target.closest(REPEATABLE);
    const isRepeated = control?.matches(REPEATABLE) && control === last?.control;
    const isDouble = last && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_REACH && time - last.time < DOUBLE_TAP_TIME;
    if (isDouble && !isRepeated) swallow(event);
    else last = { x, y, time, control };
  };
  addEventListener("click", onClick, true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Handlers by which a long press does `onHold` when it is let go, and is no tap. @param {() => unknown} onHold */
export function useHold(onHold) {
  const downAt = useRef(Infinity);
  return {
    /** @param {Event} event */
    onPointerDown: (event) => void (downAt.current = event.timeStamp),
    onContextMenu: swallow,
    /** @param {Event} event */
    onPointerUp(event) {
      const heldFor = event.timeStamp - downAt.current;
      downAt.current = Infinity;
      if (heldFor < HOLD_TIME) return;
      // Some phones send a click after a long press, and some do not.
      addEventListener("click", (click) => swallow(click), { capture: true, signal: AbortSignal.timeout(DOUBLE_TAP_TIME) });
      onHold();
    },
  };
}

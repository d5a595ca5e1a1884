// A double tap is one tap. The second would land on whatever the first has just put in that place.

const DOUBLE_TAP_TIME = 450; // milliseconds
const DOUBLE_TAP_REACH = 24; // pixels
const HOLD_TIME = 900;
const REPEATABLE = "[data-repeats], input, textarea, select, .editing, .placing";

/** A second tap on the same stepper, field or editor still counts. */
export function ignoreDoubleTaps() {
  let last = null;
  const onClick = (event) => {
    if (!event.isTrusted || event.detail === 0) return; // from a script or the keyboard
    const tap = { x: event.clientX, y: event.clientY, time: event.timeStamp, control: controlOf(event.target) };
    const isRepeated = last && tap.control?.matches(REPEATABLE) && tap.control === last.control;
    if (last && !isRepeated && isDouble(last, tap)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = tap;
  };
  addEventListener("click", onClick, true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
}

function controlOf(target) {
  return target.closest("label")?.control ?? target.closest(REPEATABLE);
}

function isDouble(first, second) {
  const isNear = Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP_REACH;
  return isNear && second.time - first.time < DOUBLE_TAP_TIME;
}

/** A long press does `onHold` when it is let go, and is no tap. */
export function holdable(element, onHold) {
  let downAt = null;
  element.addEventListener("pointerdown", (event) => (downAt = event.timeStamp));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("pointerup", (event) => {
    if (downAt === null || event.timeStamp - downAt < HOLD_TIME) return;
    // Some phones send a click after a long press, and some do not.
    const ignore = (click) => (click.preventDefault(), click.stopPropagation());
    addEventListener("click", ignore, { capture: true, signal: AbortSignal.timeout(DOUBLE_TAP_TIME) });
    onHold();
  });
  return element;
}

// A board on which checkers are moved: by dragging, by two taps, or with the keyboard.

import { checker, drawBoard, topOf } from "./board.js";
import { fill, html, svg } from "./dom.js";
import { Layout, RADIUS } from "./layout.js";
import { BAR, OFF, SIDES, WAITING, countAt, facing, isPoint, isSame, moved } from "./position.js";
import { t } from "./words.js";

const DRAG_DISTANCE = 10; // pixels; less is a tap

/** The element has `position`, and `set(position)`. `options` are those of `Layout`. */
export function boardEditor(start, options) {
  const layout = new Layout(options);
  const points = Array.from({ length: 24 }, (_, index) => ({ side: layout.near, point: index + 1 }));
  const beside = layout.hasWaiting ? [BAR, OFF, WAITING] : [BAR, OFF];
  const places = [...points, ...beside.flatMap((point) => SIDES.map((side) => ({ side, point })))];
  const surface = html("div", { class: "editing", onpointerdown, onpointermove, onpointerup, onkeydown });
  const hint = html("p", { class: "hint", role: "status" });
  const element = html("div", {}, surface, hint);
  let lifted = null;
  let drag = null;
  let focused = 0;

  /** The checker that a tap on this place picks up. Of two colours, the intruder comes first. */
  function occupant(place) {
    const spots = isPoint(place.point) ? [place, facing(place)] : [place];
    const count = (spot) => countAt(element.position, spot);
    return spots.filter((spot) => count(spot) > 0).sort((a, b) => count(a) - count(b))[0] ?? null;
  }

  function putDown(place) {
    const { side, point: source } = lifted;
    const target = isPoint(place.point) && place.side !== side ? BAR - place.point : place.point;
    const isHeld = isPoint(target) && countAt(element.position, facing({ side, point: target })) > 1;
    if (target !== source && isHeld) return draw("editor.held");
    if (target !== source) element.position = moved(element.position, { side, source, target });
    lifted = null;
    draw();
  }

  function tap(index) {
    focused = index;
    if (lifted) return putDown(places[index]);
    lifted = occupant(places[index]);
    draw();
  }

  function indexUnder({ clientX, clientY }) {
    const index = document.elementFromPoint(clientX, clientY)?.dataset.place;
    return index === undefined ? null : Number(index);
  }

  function onpointerdown(event) {
    const index = indexUnder(event);
    drag = index === null ? null : { index, x: event.clientX, y: event.clientY, ghost: null };
    if (drag) surface.setPointerCapture(event.pointerId);
  }

  function onpointermove(event) {
    const spot = drag && event.buttons && occupant(places[drag.index]);
    if (!spot || (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG_DISTANCE)) return;
    if (!drag.ghost) {
      lifted = spot;
      draw();
      drag.ghost = surface.firstChild.appendChild(checker(spot.side, { x: 0, y: 0 }));
    }
    const toBoard = surface.firstChild.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    drag.ghost.setAttribute("transform", `translate(${x} ${y}) scale(1.3)`);
  }

  function onpointerup(event) {
    const index = drag?.ghost ? indexUnder(event) : drag?.index;
    if (index != null) tap(index);
    else if (drag) element.set(element.position);
    drag = null;
  }

  function onkeydown(event) {
    const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (step) {
      focused = (focused + step + places.length) % places.length;
      surface.querySelector(`[data-place="${focused}"]`).focus();
    } else if (event.key === "Enter" || event.key === " ") tap(Number(event.target.dataset.place));
    else if (event.key === "Escape") element.set(element.position);
    else return;
    event.preventDefault();
  }

  function target(place, index) {
    const spot = occupant(place);
    const kind = { [OFF]: "off", [BAR]: "bar", [WAITING]: "waiting" }[place.point] ?? "point";
    const holds = spot ? t(`editor.${spot.side}`, { count: countAt(element.position, spot) }) : t("editor.empty");
    return svg("rect", {
      ...layout.area(place),
      class: "place",
      role: "button",
      tabindex: index === focused ? 0 : -1,
      "data-place": index,
      "data-id": `place-${index}`,
      "aria-label": `${t(`editor.${kind}`, { point: place.point, side: t(`side.${place.side}`) })}: ${holds}`,
      "aria-pressed": String(spot !== null && isSame(spot, lifted)),
      onclick: (event) => event.detail === 0 && !event.pointerType && tap(index), // from a screen reader
    });
  }

  function draw(words = lifted ? "editor.put" : "editor.pick") {
    const board = drawBoard(element.position, options);
    board.setAttribute("role", "group");
    if (lifted) {
      const { x, y } = layout.centre(lifted, topOf(element.position, lifted));
      board.append(svg("circle", { class: "lifted", cx: x, cy: y, r: RADIUS + 3 }));
    }
    board.append(...places.map(target));
    fill(surface, board);
    fill(hint, t(words));
  }

  element.set = (position) => {
    element.position = position;
    lifted = null;
    draw();
  };
  element.set(start);
  return element;
}

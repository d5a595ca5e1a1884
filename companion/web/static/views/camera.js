// What the camera sees and what was read in it, for aiming it. Pictures are fetched only from here.

import { get, post } from "../api.js";
import { useProblem } from "../forms.js";
import { live } from "../live.js";
import { useObjectUrl, useTask } from "../loading.js";
import { fetchPicture, outlined, photo, readingMarks } from "../picture.js";
import { SIDES } from "../position.js";
import { classes, pointIn, sleep } from "../screen.js";
import { icon } from "../symbols.js";
import { h, useRef, useState } from "../vendor.js";
import { attempt, button, heading, remark } from "../widgets.js";
import { inMyLanguage, t } from "../words.js";
import { hasThrownDice } from "./verdict.js";
import { videoOffer } from "./video.js";

const PAUSE = 350; // milliseconds between pictures
const USUAL_CORNERS = [
  [0.2, 0.2],
  [0.8, 0.2],
  [0.8, 0.8],
  [0.2, 0.8],
];
/** @type {Record<string, Pixel>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {ViewProps} props */
export function CameraView({ state }) {
  return [heading(t("tab.camera")), h(CameraPicture, { state }), offersWithoutCamera(state)];
}

/** For a table whose camera is down. @param {State} state */
export function offersWithoutCamera({ faults }) {
  return faults.camera && !live.isDemo && [h("a", { class: "button", href: "#/filming" }, t("filming.offer")), videoOffer()];
}

/** @param {{ state: State }} props */
export function CameraPicture({ state }) {
  const { reading, url, isStale } = useCamera();
  const [corners, setCorners] = useState(/** @type {Pixel[] | null} */ (null));
  const problem = useProblem();
  const advice = [state.faults.camera, state.faults.eyes, ...state.advice].filter(Boolean).map(inMyLanguage);
  if (!isStale && reading?.dice_size && hasThrownDice(state)) advice.push(t(`camera.dice-${reading.dice_size}`));
  if (!isStale && reading?.low_tilt) advice.push(t("camera.low", { degrees: 5 * Math.round(reading.low_tilt / 5) }));
  if (!isStale && reading?.is_crosswise && advice.length) advice.push(t("camera.crosswise"));
  const summary = h("div", { class: "stack summary" }, (isStale || !corners) && drawSummary(advice, isStale ? null : reading));
  // A picture that has stopped coming stays while its corners are being set.
  if (!reading || (isStale && !corners)) return summary;

  const { size, outline } = reading;
  const picture = h(
    "svg",
    {
      class: classes("picture", isStale && "stale", reading.is_stirred && "stirred", corners && "placing"),
      viewBox: `0 0 ${size.join(" ")}`,
      role: "group",
      "aria-label": t("camera.label"),
    },
    photo(url, size),
    h("g", { class: "reading" }, readingMarks(reading)),
    corners && h(CornerHandles, { corners, size, onChange: setCorners }),
  );
  const place = () => setCorners(outline ?? USUAL_CORNERS.map(([x, y]) => [x * size[0], y * size[1]]));
  const save = async () => (await problem.attempt(() => post("/api/corners", { corners }))) && setCorners(null);
  const cancel = () => (problem.attempt(async () => {}), setCorners(null));
  const buttons = corners
    ? [
        problem.line,
        h("p", {}, t("camera.drag")),
        button("corners", t("camera.use"), save, { class: "primary" }),
        h(
          "div",
          { class: "buttons" },
          button("turn", t("camera.turn"), () => setCorners([...corners.slice(1), corners[0]]), { "data-repeats": true }),
          button("cancel", t("cancel"), cancel),
        ),
      ]
    : [
        button("corners", t("camera.corners"), place),
        reading.corners_by_hand && button("search", t("camera.search"), () => attempt(() => post("/api/corners", { corners: null }))),
      ];
  const frame = h("div", { class: "camera-frame" }, picture);
  return h("div", { class: "beside" }, frame, h("div", { class: "stack" }, summary, buttons));
}

/** The latest picture and what was read in it. It `isStale` if no newer one can be had. */
function useCamera() {
  const [latest, setLatest] = useState({ reading: /** @type {Reading | null} */ (null), url: "", isStale: true });
  useObjectUrl(latest.url);
  useTask(async (signal) => {
    for (; !signal.aborted; await sleep(PAUSE)) {
      if (document.hidden) continue;
      await Promise.all([/** @type {Promise<Reading>} */ (get("/api/camera")), fetchPicture("/api/camera.jpg")]).then(
        ([reading, url]) => setLatest({ reading, url, isStale: false }),
        () => setLatest((old) => ({ ...old, isStale: true })),
      );
    }
  });
  return latest;
}

/** @param {string[]} advice @param {Reading | null} reading */
function drawSummary(advice, reading) {
  if (!reading) return advice.length ? advice.map(remark) : h("p", { class: "faint" }, t("camera.none"));
  const keys = {
    light: outlined("circle", "seen-light", { cx: 12, cy: 12, r: 7 }),
    dark: outlined("path", "seen-dark", { d: "M6 6l12 12M18 6L6 18" }),
  };
  const legend = SIDES.map((side) => {
    const key = h("svg", { class: "picture key", viewBox: "0 0 24 24", "aria-hidden": "true" }, keys[side]);
    return h("span", {}, key, t(`editor.${side}`, { count: reading.checkers.filter((each) => each.side === side).length }));
  });
  const verdict = reading.outline
    ? h("p", { class: "remark good" }, icon("green"), t("camera.good"))
    : h("p", { class: "faint" }, t("camera.looking"));
  return [
    advice.length ? advice.map(remark) : verdict,
    reading.corners_by_hand && h("p", {}, t("camera.by-hand")),
    reading.outline && h("p", { class: "legend" }, legend),
  ];
}

/**
 * Four handles, and a dashed line where the bar should be.
 * @param {{ corners: Pixel[], size: number[], onChange: (corners: Pixel[]) => void }} props
 */
function CornerHandles({ corners, size, onChange }) {
  const unit = Math.max(...size) / 100;
  const grip = useRef(/** @type {Pixel | null} */ (null)); // the finger stays beside the corner, so that it does not hide it
  /** @param {number} value @param {number} axis */
  const within = (value, axis) => Math.min(Math.max(value, -0.04 * size[axis]), 1.04 * size[axis]);
  /** @param {number} index @param {Pixel} to */
  const move = (index, to) => onChange(corners.map((corner, each) => (each === index ? to.map(within) : corner)));
  /** @param {number} first */
  const middle = (first) => [0, 1].map((axis) => (corners[first][axis] + corners[first + 1][axis]) / 2);
  const knobs = corners.map((corner, index) =>
    h(
      "g",
      {
        class: "knob",
        transform: `translate(${corner})`,
        tabindex: 0,
        role: "button",
        "aria-label": t("camera.corner", { number: index + 1 }),
        onPointerDown(event) {
          const { x, y } = pointIn(event, event.currentTarget);
          grip.current = [corner[0] - x, corner[1] - y];
          event.currentTarget.setPointerCapture(event.pointerId);
        },
        onPointerMove(event) {
          const { x, y } = pointIn(event, event.currentTarget);
          if (grip.current && event.currentTarget.hasPointerCapture(event.pointerId))
            move(index, [x + grip.current[0], y + grip.current[1]]);
        },
        onKeyDown(event) {
          if (!(event.key in WAYS)) return;
          event.preventDefault();
          move(
            index,
            corner.map((value, axis) => value + WAYS[event.key][axis] * unit * (event.shiftKey ? 3 : 0.3)),
          );
        },
      },
      h("circle", { class: "grip", r: 6 * unit }),
      h("circle", { class: "dot", r: 0.7 * unit }),
    ),
  );
  return [
    outlined("polygon", "outline", { points: corners.join(" ") }),
    outlined("path", "outline bar", { d: `M${middle(0)}L${middle(2)}` }),
    knobs,
  ];
}

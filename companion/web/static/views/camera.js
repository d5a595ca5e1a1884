// What the camera sees and what was read in it, for aiming it. Pictures are fetched only from here.

import { get, post } from "../api.js";
import { fill, html, part, sleep, svg } from "../dom.js";
import { live } from "../live.js";
import { fetchPicture, outlined, photo, readingMarks } from "../picture.js";
import { SIDES } from "../position.js";
import { icon } from "../symbols.js";
import { attempt, button, heading, problemLine, remark } from "../widgets.js";
import { inMyLanguage, t } from "../words.js";
import { hasThrownDice } from "./verdict.js";

const PAUSE = 350; // milliseconds between pictures

export function cameraView({ signal }) {
  const [image, marks, handles] = [svg("g"), svg("g", { class: "reading" }), svg("g")];
  const picture = svg("svg", { class: "picture", role: "group", "aria-label": t("camera.label") }, image, marks, handles);
  const frame = html("div", { class: "camera-frame", hidden: true }, picture);
  const summary = part({ class: "stack summary" }, drawSummary);
  const buttons = html("div", { class: "stack" });
  const search = button("search", t("camera.search"), () => attempt(() => post("/api/corners", { corners: null })));
  let [reading, url, advice] = [null, null, []];
  let hasPicture = false; // a picture that has stopped coming stays while its corners are being set
  const isPlacing = () => picture.classList.contains("placing");

  async function refresh() {
    const answers = await Promise.all([get("/api/camera"), fetchPicture("/api/camera.jpg")]).catch(() => null);
    hasPicture = answers !== null;
    frame.hidden = buttons.hidden = !hasPicture && !isPlacing();
    picture.classList.toggle("stale", !hasPicture);
    if (hasPicture) {
      URL.revokeObjectURL(url);
      [reading, url] = answers;
      picture.setAttribute("viewBox", `0 0 ${reading.size.join(" ")}`);
      picture.classList.toggle("stirred", reading.is_stirred);
      fill(image, photo(url, reading.size));
      fill(marks, readingMarks(reading));
    }
    summarise();
  }

  function summarise() {
    search.hidden = !reading?.corners_by_hand;
    const counts = SIDES.map((side) => reading?.checkers.filter((each) => each.side === side).length);
    const diceAdvice = hasPicture && reading.dice_size && hasThrownDice(live.state) ? [t(`camera.dice-${reading.dice_size}`)] : [];
    if (hasPicture && isPlacing()) summary.show(null);
    else summary.show([...advice, ...diceAdvice], hasPicture && { isFound: reading.outline !== null, isByHand: reading.corners_by_hand, counts });
  }

  function look() {
    picture.classList.remove("placing");
    fill(handles);
    fill(buttons, button("corners", t("camera.corners"), place), search);
  }

  function place() {
    const [width, height] = reading.size;
    const usual = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]].map(([x, y]) => [x * width, y * height]);
    const corners = structuredClone(reading.outline ?? usual);
    const problem = problemLine();
    const save = async () => (await attempt(() => post("/api/corners", { corners }), problem.say)) && look();
    const layer = cornerHandles(corners, reading.size, picture);
    picture.classList.add("placing");
    fill(handles, layer.elements);
    summarise();
    fill(
      buttons,
      problem,
      html("p", {}, t("camera.drag")),
      button("corners", t("camera.use"), save, { class: "primary" }),
      html("div", { class: "buttons" }, button("turn", t("camera.turn"), layer.turn, { "data-repeats": true }), button("cancel", t("cancel"), look)),
    );
  }

  (async () => {
    for (; !signal.aborted; await sleep(PAUSE)) if (!document.hidden) await refresh();
    URL.revokeObjectURL(url);
  })();
  look();
  buttons.hidden = true;
  const update = ({ faults, advice: given }) => {
    advice = [faults.camera, faults.eyes, ...given].filter(Boolean).map(inMyLanguage);
    summarise();
  };
  const words = html("div", { class: "stack" }, summary, buttons);
  return { element: [heading(t("tab.camera")), html("div", { class: "beside" }, frame, words)], update };
}

function drawSummary(advice, reading) {
  if (!advice) return null;
  if (!reading) return advice.length ? advice.map(remark) : html("p", { class: "faint" }, t("camera.none"));
  const isGood = reading.isFound && advice.length === 0;
  const key = (kind, shape, attributes) =>
    svg("svg", { class: "picture key", viewBox: "0 0 24 24", "aria-hidden": "true" }, outlined(shape, kind, attributes));
  const [light, dark] = reading.counts;
  return [
    advice.map(remark),
    isGood && html("p", { class: "remark good" }, icon("green"), t("camera.good")),
    !reading.isFound && advice.length === 0 && html("p", { class: "faint" }, t("camera.looking")),
    reading.isByHand && html("p", {}, t("camera.by-hand")),
    reading.isFound &&
      html(
        "p",
        { class: "legend" },
        html("span", {}, key("seen-light", "circle", { cx: 12, cy: 12, r: 7 }), t("editor.light", { count: light })),
        html("span", {}, key("seen-dark", "path", { d: "M6 6l12 12M18 6L6 18" }), t("editor.dark", { count: dark })),
      ),
  ];
}

/** Four handles that change `corners` in place. The dashed line shows where the bar should be. */
function cornerHandles(corners, size, picture) {
  const shape = svg("g");
  const unit = Math.max(...size) / 100;

  function draw() {
    const middle = (one, other) => [0, 1].map((axis) => (corners[one][axis] + corners[other][axis]) / 2);
    fill(
      shape,
      outlined("polygon", "outline", { points: corners.join(" ") }),
      outlined("path", "outline bar", { d: `M${middle(0, 1)}L${middle(2, 3)}` }),
    );
    knobs.forEach((knob, index) => knob.setAttribute("transform", `translate(${corners[index]})`));
  }

  function move(index, to) {
    corners[index] = to.map((value, axis) => Math.min(Math.max(value, -0.04 * size[axis]), 1.04 * size[axis]));
    draw();
  }

  const knobs = corners.map((_, index) => {
    let grip = null; // the finger stays beside the corner, so that it does not hide it
    const under = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    const knob = svg(
      "g",
      {
        class: "knob",
        tabindex: 0,
        role: "button",
        "aria-label": t("camera.corner", { number: index + 1 }),
        onpointerdown(event) {
          const { x, y } = under(event);
          grip = [corners[index][0] - x, corners[index][1] - y];
          knob.setPointerCapture(event.pointerId);
        },
        onpointermove: (event) => grip && move(index, [under(event).x + grip[0], under(event).y + grip[1]]),
        onlostpointercapture: () => (grip = null),
        onkeydown(event) {
          const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
          if (!way) return;
          event.preventDefault();
          move(index, corners[index].map((value, axis) => value + way[axis] * unit * (event.shiftKey ? 3 : 0.3)));
        },
      },
      svg("circle", { class: "grip", r: 6 * unit }),
      svg("circle", { class: "dot", r: 0.7 * unit }),
    );
    return knob;
  });
  draw();
  const turn = () => {
    corners.push(corners.shift());
    draw();
  };
  return { elements: [shape, knobs], turn };
}

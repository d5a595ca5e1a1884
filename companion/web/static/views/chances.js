// The winning chances through a match. A tap on the graph opens that position.

import { fill, html, svg } from "../dom.js";
import { dice, icon, token } from "../symbols.js";
import { button } from "../widgets.js";
import { decimal, t } from "../words.js";
import { drawDecision, gradeOf, linkToGame, percent } from "./mistakes.js";

const [WIDTH, HEIGHT, MARGIN] = [340, 140, 8];
const REACH = 10; // a tap this near a mistake's dot means that mistake

export function chancesGraph(review, place) {
  const { timeline, players } = review;
  const x = (index) => MARGIN + (index * (WIDTH - 2 * MARGIN)) / (timeline.length - 1);
  const y = (chance) => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
  const points = timeline.map(({ chance }, index) => `${x(index)},${y(chance)}`).join(" ");
  const cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT, visibility: "hidden" });
  const opened = html("div", { class: "stack opened" });

  function open(index) {
    place.moment = Math.min(Math.max(index, 0), timeline.length - 1);
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(place.moment));
    cursor.removeAttribute("visibility");
    fill(opened, drawMoment(review, timeline[place.moment], (by) => open(place.moment + by)));
  }

  function onclick({ clientX, clientY }) {
    const at = new DOMPoint(clientX, clientY).matrixTransform(graph.getScreenCTM().inverse());
    const distance = (index) => {
      const { grade, chance } = timeline[index];
      const toDot = Math.hypot(x(index) - at.x, y(chance) - at.y);
      return grade && toDot < REACH ? toDot - REACH : Math.abs(x(index) - at.x);
    };
    open([...timeline.keys()].reduce((best, index) => (distance(index) < distance(best) ? index : best)));
  }

  function onkeydown({ key }) {
    const by = { ArrowLeft: -1, ArrowRight: 1, Enter: 0 }[key];
    if (by !== undefined) open((place.moment ?? -by) + by);
  }

  const title = t(review.length ? "review.match-chances" : "review.game-chances");
  const graph = svg(
    "svg",
    { class: "graph chances", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title, tabindex: 0, onclick, onkeydown },
    svg("polygon", { class: "area", points: `${x(0)},${y(0.5)} ${points} ${x(timeline.length - 1)},${y(0.5)}` }),
    svg("line", { class: "rule", x1: 0, x2: WIDTH, y1: y(0.5), y2: y(0.5) }),
    timeline.map(({ game }, index) => {
      const between = x(index - 0.5);
      return index > 0 && game !== timeline[index - 1].game && svg("line", { class: "rule", x1: between, x2: between, y1: 0, y2: HEIGHT });
    }),
    svg("polyline", { class: "line", points }),
    cursor,
    timeline.map(({ grade, chance }, index) => grade && svg("circle", { class: grade, cx: x(index), cy: y(chance), r: grade === "blunder" ? 4.5 : 2.5 })),
  );
  const [above, below] = players.map(({ name }) => html("small", {}, html("bdi", {}, t("review.ahead", { name }))));
  if (place.moment === undefined) fill(opened, html("small", {}, t("review.tap")));
  else open(place.moment);
  return html("section", { class: "card stack" }, html("h2", {}, title), html("div", {}, above, graph, below), opened);
}

function drawMoment(review, moment, step) {
  const isSame = (mistake) => mistake.game === moment.game && mistake.play === moment.play;
  const better = moment.action === "play" && review.worst.find(isSame)?.better_steps;
  const stepper = (id, name, by) =>
    button(id, icon(name), () => step(by), { class: "round", "aria-label": t(`game.${id}`), "data-repeats": true });
  const caption = html(
    "div",
    { class: "moment", role: "status" },
    token(moment.player),
    moment.dice && dice(moment.dice, moment.player),
    html("span", { class: "what" }, moment.steps ?? t(`review.did.${moment.action}`)),
  );
  const chances = review.players.map(({ name }, person) => `${name} ${percent(person ? 1 - moment.chance : moment.chance)}`);
  return [
    html("div", { class: "stepper" }, stepper("previous", "back", -1), caption, stepper("next", "forward", 1)),
    drawDecision(moment, review.uses_cube, moment.moves),
    html("p", {}, chances.join(" · ")),
    moment.grade &&
      html("p", {}, gradeOf(moment), " ", t("review.lost", { name: moment.name, loss: decimal(moment.loss, 3) }), better && `. ${t("review.better")}: ${better}`),
    linkToGame(moment),
  ];
}

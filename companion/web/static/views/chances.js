// The winning chances through a match. A tap on the graph opens that position.

import { useRemembered } from "../routing.js";
import { pointIn } from "../screen.js";
import { dice, token } from "../symbols.js";
import { h } from "../vendor.js";
import { card, isolated, stepper } from "../widgets.js";
import { decimal, t } from "../words.js";
import { drawDecision, gradeOf, linkToGame, percent } from "./mistakes.js";

const [WIDTH, HEIGHT, MARGIN] = [340, 140, 8];
const REACH = 10; // a tap this near a mistake's dot means that mistake

/** @param {{ review: Review }} props */
export function ChancesGraph({ review }) {
  const { timeline, players } = review;
  const [at, setAt] = useRemembered("moment", -1);
  /** @param {number} index */
  const x = (index) => MARGIN + (index * (WIDTH - 2 * MARGIN)) / (timeline.length - 1);
  /** @param {number} chance */
  const y = (chance) => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
  /** @param {number} by */
  const step = (by) => setAt(Math.min(Math.max(at + by, 0), timeline.length - 1));
  /** @param {number} across @param {string} kind */
  const upright = (across, kind) => h("line", { class: kind, x1: across, x2: across, y1: 0, y2: HEIGHT });

  /** @param {DOMPoint} tapped */
  function openNearest(tapped) {
    const distances = timeline.map(({ grade, chance }, index) => {
      const toDot = Math.hypot(x(index) - tapped.x, y(chance) - tapped.y);
      return grade && toDot < REACH ? toDot - REACH : Math.abs(x(index) - tapped.x);
    });
    setAt(distances.indexOf(Math.min(...distances)));
  }

  const title = t(review.length ? "review.match-chances" : "review.game-chances");
  const points = timeline.map(({ chance }, index) => `${x(index)},${y(chance)}`).join(" ");
  const graph = h(
    "svg",
    {
      ...{ class: "graph chances", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title, tabindex: 0 },
      onClick: (event) => openNearest(pointIn(event, event.currentTarget)),
      onKeyDown({ key }) {
        const by = { ArrowLeft: -1, ArrowRight: 1, Enter: 0 }[key];
        if (by !== undefined) step(by);
      },
    },
    h("polygon", { class: "area", points: `${x(0)},${y(0.5)} ${points} ${x(timeline.length - 1)},${y(0.5)}` }),
    h("line", { class: "rule", x1: 0, x2: WIDTH, y1: y(0.5), y2: y(0.5) }),
    timeline.map(({ game }, index) => index > 0 && game !== timeline[index - 1].game && upright(x(index - 0.5), "rule")),
    h("polyline", { class: "line", points }),
    at >= 0 && upright(x(at), "cursor"),
    timeline.map(
      ({ grade, chance }, index) => grade && h("circle", { class: grade, cx: x(index), cy: y(chance), r: grade === "blunder" ? 4.5 : 2.5 }),
    ),
  );
  const [above, below] = players.map(({ name }) => h("small", {}, isolated(t("review.ahead", { name }))));
  const opened = timeline[at] ? drawMoment(review, timeline[at], step) : h("small", {}, t("review.tap"));
  return card(title, h("div", {}, above, graph, below), h("div", { class: "stack opened" }, opened));
}

/** @param {Review} review @param {TimelinePoint} moment @param {(by: number) => void} step */
function drawMoment(review, moment, step) {
  const { action, player, name } = moment;
  const better = action === "play" && review.worst.find(({ game, play }) => game === moment.game && play === moment.play)?.better_steps;
  const caption = [
    token(player),
    moment.dice && dice(moment.dice, player),
    h("span", { class: "what" }, moment.steps ?? t(`review.did.${action}`)),
  ];
  const chances = review.players.map((each, person) => `${each.name} ${percent(person ? 1 - moment.chance : moment.chance)}`);
  const loss = t("review.lost", { name, loss: decimal(moment.loss, 3) });
  return [
    stepper(caption, step),
    drawDecision(moment, review.uses_cube, moment.moves),
    h("p", {}, chances.join(" · ")),
    moment.grade && h("p", {}, gradeOf(moment), " ", loss, better && `. ${t("review.better")}: ${better}`),
    linkToGame(moment, action),
  ];
}

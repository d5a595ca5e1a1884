// "The dice are rigged": each player's rolls beside what chance predicts.

import { get } from "../api.js";
import { html } from "../dom.js";
import { die } from "../symbols.js";
import { loaded } from "../widgets.js";
import { decimal, t } from "../words.js";
import { lookingBack } from "./games.js";

const UNUSUAL = 0.05;
const RARE = 0.001;

export function diceView() {
  const draw = ({ players }) => [
    players.map(drawPlayer),
    html("p", { class: "faint" }, t(players.length ? "dice.source" : "dice.no-rolls")),
  ];
  return { element: [lookingBack("dice"), loaded(() => get("/api/dice"), draw)] };
}

function meaning(chance) {
  if (chance === null) return t("dice.too-few");
  if (chance < RARE) return t("dice.rare");
  const times = Math.min(Math.max(Math.round(100 * chance), 1), 99);
  return t(chance < UNUSUAL ? "dice.unusual" : "dice.usual", { count: times });
}

function drawPlayer(player) {
  const { faces, rolls, doubles, expected_of_each: expected } = player;
  const percent = (count) => `${(100 * count) / Math.max(...faces, expected)}%`;
  const columns = faces.map((count, index) => {
    const [bar, level] = [html("i", { class: "bar" }), html("i", { class: "level" })];
    bar.style.height = percent(count);
    level.style.bottom = percent(expected);
    const label = t("dice.count", { face: index + 1, count });
    const column = html("div", { class: "column" }, bar, level);
    return html("div", { role: "img", "aria-label": label }, html("b", {}, count), column, die(index + 1));
  });
  return html(
    "section",
    { class: "card stack" },
    html("h2", {}, html("bdi", {}, player.name || t(`side.${player.side}`)), html("small", {}, t("dice.rolls", { count: rolls }))),
    html("div", { class: "chart" }, columns),
    html("small", {}, t("dice.expected", { expected: decimal(expected, 1) })),
    html("p", {}, t("dice.doubles", { count: doubles, expected: decimal(player.expected_doubles, 1) })),
    html("p", {}, meaning(player.chance)),
  );
}

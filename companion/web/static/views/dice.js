// "The dice are rigged": each player's rolls beside what chance predicts.

import { get } from "../api.js";
import { html } from "../dom.js";
import { die } from "../symbols.js";
import { loaded, remark } from "../widgets.js";
import { decimal, t } from "../words.js";
import { lookingBack } from "./games.js";

const UNUSUAL = 0.05;
const RARE = 0.001;

export function diceView() {
  const draw = ({ players }) => {
    const sources = [...new Set(players.map(({ source }) => source))];
    const group = (source) => [
      html("h2", {}, t(`source.${source}`), html("small", {}, t(`source.${source}-means`))),
      players.filter((player) => player.source === source).map(drawPlayer),
    ];
    return [sources.map(group), html("p", { class: "faint" }, t(players.length ? "dice.method" : "dice.no-rolls"))];
  };
  return { element: [lookingBack("dice"), loaded(() => get("/api/dice"), draw)] };
}

function meaning({ chance, oddest, commonest }) {
  if (chance === null) return html("p", {}, t("dice.too-few"));
  const count = Math.min(Math.max(Math.round(100 * chance), 1), 99);
  if (chance >= UNUSUAL) return html("p", {}, t("dice.usual"));
  const pattern = t(`pattern.${oddest}`, { roll: commonest.dice.join("-"), count: commonest.count });
  return chance < RARE ? remark(`${pattern} ${t("dice.rare")}`) : html("p", {}, `${pattern} ${t("dice.unusual", { count })}`);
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
    html("h3", {}, html("bdi", {}, player.name || t(`side.${player.side}`)), html("small", {}, t("dice.rolls", { count: rolls }))),
    html("div", { class: "chart" }, columns),
    html("small", {}, t("dice.expected", { expected: decimal(expected, 1) })),
    html("p", {}, t("dice.doubles", { count: doubles, expected: decimal(player.expected_doubles, 1) })),
    player.source !== "inferred" && meaning(player),
  );
}

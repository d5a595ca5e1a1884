// "The dice are rigged": each player's rolls beside what chance predicts.

import { get } from "../api.js";
import { useLoaded } from "../loading.js";
import { die } from "../symbols.js";
import { h } from "../vendor.js";
import { isolated, remark } from "../widgets.js";
import { decimal, t } from "../words.js";
import { historyTabs } from "./games.js";

const UNUSUAL = 0.05;
const RARE = 0.001;

export function DiceView() {
  const load = () => /** @type {Promise<{ players: DiceAccount[], is_complete: boolean }>} */ (get("/api/dice"));
  const { value, instead } = useLoaded(load, [], (counts) => counts.is_complete);
  if (!value?.is_complete) return [historyTabs("dice"), instead];
  const groups = [...new Set(value.players.map(({ source }) => source))].map((source) => [
    h("h2", {}, t(`source.${source}`), h("small", {}, t(`source.${source}-means`))),
    value.players.filter((player) => player.source === source).map(drawPlayer),
  ]);
  return [historyTabs("dice"), groups, h("p", { class: "faint" }, t(groups.length ? "dice.method" : "dice.no-rolls"))];
}

/** @param {DiceAccount} account */
function meaning({ chance, oddest, commonest }) {
  if (chance === null) return h("p", {}, t("dice.too-few"));
  const count = Math.min(Math.max(Math.round(100 * chance), 1), 99);
  if (chance >= UNUSUAL) return h("p", {}, t("dice.usual"));
  const pattern = t(`pattern.${oddest}`, { roll: commonest.dice.join("-"), count: commonest.count });
  return chance < RARE ? remark(`${pattern} ${t("dice.rare")}`) : h("p", {}, `${pattern} ${t("dice.unusual", { count })}`);
}

/** @param {DiceAccount} player */
function drawPlayer(player) {
  const { faces, rolls, doubles, expected_of_each: expected } = player;
  /** @param {number} count */
  const percent = (count) => `${(100 * count) / Math.max(...faces, expected)}%`;
  const columns = faces.map((count, index) => {
    const bar = h("i", { class: "bar", style: { height: percent(count) } });
    const level = h("i", { class: "level", style: { bottom: percent(expected) } });
    const label = t("dice.count", { face: index + 1, count });
    const column = h("div", { class: "column" }, bar, level);
    return h("div", { role: "img", "aria-label": label }, h("b", {}, count), column, die(index + 1));
  });
  return h(
    "section",
    { class: "card stack" },
    h("h3", {}, isolated(player.name || t(`side.${player.side}`)), h("small", {}, t("dice.rolls", { count: rolls }))),
    h("div", { class: "chart" }, columns),
    h("small", {}, t("dice.expected", { expected: decimal(expected, 1) })),
    h("p", {}, t("dice.doubles", { count: doubles, expected: decimal(player.expected_doubles, 1) })),
    player.source !== "inferred" && meaning(player),
  );
}

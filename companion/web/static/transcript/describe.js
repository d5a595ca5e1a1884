// One reading of a line of a transcript, in words and dice.

import { dice, token } from "../symbols.js";
import { h } from "../vendor.js";
import { isolated } from "../widgets.js";
import { nameOf, t } from "../words.js";

/** @param {Line} line @param {LineOption} option */
export function describe(line, option, note = "") {
  const { kind, player, cube, points, steps, fault, is_legal } = option;
  const words =
    kind === "play" ? steps || t("transcript.no-move") : t(`transcript.${kind}`, { name: nameOf(line, player), cube, count: points });
  const illegal =
    !is_legal && h("small", { class: "fault" }, fault ? t("transcript.illegal", { fault: t(`fault.${fault}`) }) : t("status.red"));
  return [
    token(player),
    option.dice && dice(option.dice, player),
    h("span", { class: "what" }, isolated(words), illegal, note && h("small", {}, note)),
  ];
}

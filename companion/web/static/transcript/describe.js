// One line of a transcript, in words and dice.

import { html } from "../dom.js";
import { dice, token } from "../symbols.js";
import { t } from "../words.js";

export function nameIn(line, side) {
  return line.names[side] || t(`side.${side}`);
}

export function describe(line, option) {
  const { kind, player, cube, points, steps, fault } = option;
  const words = kind === "play" ? steps || t("transcript.no-move") : t(`transcript.${kind}`, { name: nameIn(line, player), cube, count: points });
  const illegal = fault && html("small", { class: "fault" }, t("transcript.illegal", { fault: t(`fault.${fault}`) }));
  return [token(player), option.dice && dice(option.dice, player), html("span", { class: "what" }, html("bdi", {}, words), illegal)];
}

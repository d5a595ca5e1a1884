// Who is to play, and which dice: for a position that is set on the page.

import { html } from "../dom.js";
import { choice, field } from "../widgets.js";
import { t } from "../words.js";

/** `players` are [side or null, name]. `read` answers { side, dice }; one die alone is no roll. */
export function turnFields(players, side, dice) {
  const selects = [0, 1].map((index) => {
    const faces = ["", 1, 2, 3, 4, 5, 6].map((face) =>
      html("option", { value: face, selected: face === dice?.[index] }, face || t("dice.none")),
    );
    return html("select", { name: `die-${index}`, onchange: check }, faces);
  });
  let chosen = side;

  function check() {
    for (const select of selects) {
      select.disabled = chosen === null;
      select.required = selects.some((each) => each.value);
    }
  }

  function choose(player) {
    chosen = player;
    selects.forEach((select, index) => (select.value = (player === side && dice?.[index]) || ""));
    check();
  }

  check();
  const options = players.map(([value, name]) => [value, html("bdi", {}, name)]);
  return {
    element: [
      choice("player", t("turn.player"), options, side, choose),
      html("div", { class: "pair" }, field(t("dice.first"), selects[0]), field(t("dice.second"), selects[1])),
    ],
    read: () => ({ side: chosen, dice: chosen && selects[0].value ? selects.map((each) => Number(each.value)) : null }),
  };
}

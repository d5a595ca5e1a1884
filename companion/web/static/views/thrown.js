// Thrown dice: the choice on the start form, a play that the referee is unsure of, and a result to change.

import { act } from "../acting.js";
import { html, part } from "../dom.js";
import { live } from "../live.js";
import { SIDES } from "../position.js";
import { dice } from "../symbols.js";
import { button, sheet, tick } from "../widgets.js";
import { isPenaltyGame, shortNameOf, t } from "../words.js";

export function thrownDiceField() {
  const element = tick("thrown_dice", t("thrown.choice"), live.state.next.terms.thrown_dice);
  const box = element.querySelector("input");
  // The two kinds of own dice exclude each other.
  queueMicrotask(() => {
    const entered = box.form?.elements.own_dice;
    if (!entered) return;
    box.addEventListener("change", () => box.checked && (entered.checked = false));
    entered.addEventListener("change", () => entered.checked && (box.checked = false));
  });
  return { element, terms: () => ({ thrown_dice: box.checked }) };
}

export function thrownDiceQuestions() {
  const element = part({ class: "stack" }, ({ state, lying }) => [
    lying && html("p", { class: "last-play" }, dice(lying, "light")),
    state?.question && question(state),
    state?.acts.includes("change-result") && button("change-result", t("thrown.change-result"), () => changeResult(state)),
  ]);
  const update = ({ question, acts, game, revision, dice: roll, lying_dice: lying }) => {
    const hasNews = live.role === "player" && (question || acts.includes("change-result"));
    element.show({ state: hasNews ? { question, acts, game, revision } : null, lying: roll ? null : lying });
  };
  return { element, update };
}

function question(state) {
  const { side, choices } = state.question;
  const label = ({ dice: roll, notation, is_legal: isLegal }) =>
    [roll?.join("-"), notation || t("thrown.no-move"), !isLegal && t("thrown.illegal")].filter(Boolean).join(" · ");
  return html(
    "section",
    { class: "stack", "data-id": "question" },
    html("h3", {}, t("thrown.question", { name: shortNameOf(state.game, side) })),
    html("div", { class: "buttons" }, choices.map((choice, index) => button(`answer-${index + 1}`, label(choice), () => act(state, "answer", { number: index + 1 })))),
  );
}

function changeResult(state) {
  const isPenalty = isPenaltyGame(state.game);
  const values = Array.from({ length: isPenalty ? 15 : 3 }, (_, index) => index + 1);
  sheet(
    t("thrown.change-result"),
    (close) =>
      SIDES.map((side) => [
        html("h3", {}, t("thrown.wins", { name: shortNameOf(state.game, side) })),
        html("div", { class: "buttons" }, values.map((number) =>
          button(`${side}-${number}`, isPenalty ? String(number) : t(`thrown.level-${number}`), () => (close(), act(state, "change-result", { side, number }))),
        )),
      ]),
    t("close"),
  );
}

// With thrown dice: a play that the referee is unsure of, and the plays that it may have been.

import { act, isResting } from "../acting.js";
import { html, part } from "../dom.js";
import { live } from "../live.js";
import { dice } from "../symbols.js";
import { button } from "../widgets.js";
import { shortNameOf, t } from "../words.js";

export function questionPart() {
  const element = part({ class: "stack question" }, (question, name) => question && drawQuestion(question, name));
  const update = ({ question, game }) =>
    element.show(live.role === "player" && question, question && shortNameOf(game, question.side));
  return { element, update };
}

function drawQuestion({ side, choices }, name) {
  const answer = ({ dice: roll, notation, is_legal: isLegal }, index) => {
    const words = [notation || t("moment.no-move"), !isLegal && t("thrown.illegal")].filter(Boolean).join(" · ");
    const send = () => isResting() || act(live.state, "answer", { number: index + 1 });
    return button(`answer-${index + 1}`, [roll && dice(roll, side), words], send);
  };
  return [html("h3", {}, t("thrown.question", { name })), html("div", { class: "buttons" }, choices.map(answer))];
}

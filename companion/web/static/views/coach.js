// The opponent and the coach: the box's play or a hint on the Table tab, and their start fields.

import { html, part } from "../dom.js";
import { live } from "../live.js";
import { SIDES } from "../position.js";
import { choice, field, tick } from "../widgets.js";
import { t } from "../words.js";

const LEVELS = ["beginner", "casual", "intermediate", "advanced", "full"];
const COACHING = ["off", "hints", "tutor"];

/** Whether the referee plainly sees another play than the one that the box announced. */
export function isOtherPlay({ situation, guidance, objection, seen }) {
  return situation === "amber" && Boolean(guidance?.is_box_turn && guidance.steps && objection && seen);
}

export function guidancePart() {
  const element = part({ class: "stack" }, drawGuidance);
  const update = ({ guidance }) => element.show(guidance);
  return { element, update };
}

function drawGuidance(guidance) {
  if (!guidance) return null;
  const { is_box_turn, is_thinking, steps, cube } = guidance;
  const line = (label, advice) => html("p", { class: "guidance", role: "status" }, html("span", {}, label), advice && html("b", {}, advice));
  if (is_thinking) return line(t("coach.thinking"));
  if (steps) return line(t(is_box_turn ? "coach.box-plays" : "coach.best"), steps);
  return cube && line(t("coach.right"), t(`cube.${cube}`));
}

export function companyFields() {
  const { terms } = live.state.next;
  const level = html(
    "select",
    { name: "opponent" },
    html("option", { value: "" }, t("coach.two-people")),
    LEVELS.map((value) => html("option", { value, selected: value === terms.opponent }, t(`level.${value}`))),
  );
  const colour = choice("box_plays", t("coach.box-colour"), SIDES.map((side) => [side, t(`side.${side}`)]), terms.box_plays);
  const coaching = choice("coaching", t("coach.title"), COACHING.map((value) => [value, t(`coaching.${value}`)]), terms.coaching);
  const agreement = html("fieldset", {}, tick("both_agree", t("coach.agree"), false));
  const agrees = agreement.querySelector("input");
  const element = html("div", { class: "stack" }, field(t("coach.opponent"), level), colour, coaching, agreement);
  const chosen = (group) => group.querySelector(":checked").value;
  agrees.required = true;

  function showWhatApplies() {
    const values = new FormData(level.form);
    const isMatch = values.has("length") || Boolean(values.get("target"));
    colour.hidden = !level.value;
    agreement.hidden = agreement.disabled = !isMatch || Boolean(level.value) || chosen(coaching) === "off";
    for (const side of SIDES) level.form.elements[side].disabled = Boolean(level.value) && chosen(colour) === side;
  }

  let isListening = false;
  function update() {
    if (!isListening) for (const type of ["change", "input"]) level.form.addEventListener(type, showWhatApplies);
    isListening = true;
    showWhatApplies();
  }

  const chosenTerms = () => ({
    opponent: level.value || null,
    box_plays: chosen(colour),
    coaching: chosen(coaching),
    both_agree: !agreement.hidden && agrees.checked,
  });
  return { element, update, terms: chosenTerms };
}

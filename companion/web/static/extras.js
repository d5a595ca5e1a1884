// Optional parts of the views. Each is ({ signal }) => ({ element, update(state) }).

import { companyFields, guidancePart } from "./views/coach.js";
import { clockFaces, clockFields } from "./views/clock.js";
import { demoGuide } from "./views/demo.js";
import { questionPart } from "./views/question.js";

/** On the Table tab. Watchers get these two as well, so check `live.role` before offering a button. */
export const OVER_BOARD = [
  clockFaces,
];

export const UNDER_VERDICT = [
  guidancePart,
  questionPart,
  demoGuide,
];

/** On the Table tab, for players. */
export const UNDER_BUTTONS = [
];

export const SETTINGS_CARDS = [
];

/** On the form for a new game. One may also have `terms()`, which answers more of the terms. */
export const START_FIELDS = [
  companyFields,
  clockFields,
];

/** Buttons on a stored game. Each is (game) => element. */
export const GAME_ACTIONS = [
];

export function assemble(builders, context) {
  const parts = builders.map((build) => build(context));
  return {
    parts,
    element: parts.map((each) => each.element),
    update: (state) => parts.forEach((each) => each.update?.(state)),
  };
}

// The director's page: rulings, this game's warnings, and the table with all its verdicts.

import { act } from "../acting.js";
import { followAsDirector } from "../live.js";
import { useTask } from "../loading.js";
import { icon } from "../symbols.js";
import { h } from "../vendor.js";
import { button, card, confirmFirst, heading } from "../widgets.js";
import { inMyLanguage, t } from "../words.js";
import { makeRuling, rulingWords } from "./ruling.js";
import { takeBreak } from "./sheets.js";
import { StreamCard } from "./stream.js";
import { TableView } from "./table.js";

/** @param {ViewProps} props */
export function DirectorView({ state, args }) {
  useTask(followAsDirector);
  const { game, acts, warnings = [], rulings = [] } = state;
  const mayUndo = acts.includes("undo") && game?.would_undo?.kind === "ruled";
  const undo = () => confirmFirst(t("director.undo"), t("act.undo"), () => act(state, "undo"), rulings[0]?.reason);
  const warned = warnings.map(({ play, sentence }) =>
    h("li", {}, icon("red"), h("div", {}, h("small", {}, t("director.play", { number: play })), h("p", {}, inMyLanguage(sentence)))),
  );
  const ruled = game && rulings.map((ruling) => h("li", {}, h("div", {}, rulingWords(game, ruling))));
  return [
    heading(t("director.title"), "#/table"),
    state.record_only && h("p", { class: "faint" }, t("director.record-only")),
    h(
      "div",
      { class: "pair" },
      button("rule", t("director.rule"), () => makeRuling(state)),
      acts.includes("break") && button("break", t("act.break"), () => takeBreak(state)),
    ),
    warned.length > 0 && card(t("director.warnings"), h("ul", { class: "noted", "aria-live": "polite" }, warned)),
    rulings.length > 0 &&
      card(t("director.rulings"), h("ul", { class: "noted" }, ruled), mayUndo && button("undo-ruling", t("director.undo"), undo)),
    h("div", { class: "table-view stack" }, h(TableView, { state, args })),
    h(StreamCard, { isDirector: true }),
  ];
}

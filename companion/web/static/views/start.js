// The terms of a new game, match or series, and where it begins.

import { post } from "../api.js";
import { fill, html, part } from "../dom.js";
import { boardEditor } from "../editor.js";
import { START_FIELDS, assemble } from "../extras.js";
import { viewpoint } from "../layout.js";
import { live } from "../live.js";
import { SIDES, isSame, startOf } from "../position.js";
import { leaveFor } from "../routing.js";
import { attempt, button, choice, confirmFirst, field, form, heading, problemLine, remark, tick } from "../widgets.js";
import { scoreOf, t } from "../words.js";
import { turnFields } from "./turn.js";

const HOUSE_RULES = ["bear_off_as_backgammon", "never_lose_bonus", "enter_all_first", "one_point_win"];

export function startView({ signal }) {
  const { next, game, seating } = live.state;
  const { terms } = next;
  const series = game && !game.ends_series ? game : null;
  const hasScore = series !== null && (series.score.light > 0 || series.score.dark > 0);
  const continues = ({ variant, length, money, opponent, box_plays }) =>
    series !== null &&
    isSame(
      [variant ?? series.variant, length, money, opponent, opponent && box_plays],
      [series.variant, series.length, series.uses_cube && !series.length, series.opponent, series.box_side],
    );
  // A series knows its players in the order of its first game, though they may have swapped colours.
  const inPlayersOrder = (pair, chosen) => (continues(chosen) && series.first_plays === "dark" ? [pair[1], pair[0]] : pair);
  const options = (name, values) => values.map((value) => [value, t(`${name}.${value}`)]);
  const input = (name, attributes) => html("input", { name, autocomplete: "off", ...attributes });
  const names = SIDES.map((side, index) => {
    const value = live.state.situation === "game-over" ? game.names[side] : inPlayersOrder(terms.names, terms)[index];
    return field(t(`side.${side}`), input(side, { value, maxlength: 40, placeholder: t("start.name") }));
  });
  const stakes = terms.length ? "match" : terms.money ? "money" : "single";
  const diceKind = terms.thrown_dice ? "thrown" : terms.own_dice ? "entered" : "box";
  const points = (name, attributes) => input(name, { type: "number", min: 1, max: 999, ...attributes });
  const turn = turnFields([[null, t("turn.roll")], ...options("side", SIDES)], null, null);
  const editing = html("div", { class: "stack" });
  const variants = [["backgammon", "Backgammon"], ["acey-deucey", "Acey-Deucey"]];
  const warning = part({ class: "stack" }, (words, isLoss) => words && (isLoss ? remark(words) : html("p", { class: "faint" }, words)));
  const extras = assemble(START_FIELDS, { signal });
  const problem = problemLine();
  const conditions = [];
  let editor = null;

  /** What does not apply is hidden and disabled, so that it cannot hold up the form. */
  function when(applies, ...children) {
    const group = html("fieldset", { class: "stack" }, children);
    conditions.push((values) => (group.hidden = group.disabled = !applies(values)));
    return group;
  }

  const isBackgammon = ({ variant }) => variant === "backgammon";
  const fields = form(
    { onchange, oninput: () => update(live.state) },
    start,
    choice("variant", t("start.variant"), variants, terms.variant ?? game?.variant ?? "backgammon"),
    html("div", { class: "pair" }, names),
    when(
      isBackgammon,
      choice("stakes", t("start.stakes"), options("stakes", ["single", "match", "money"]), stakes),
      when(
        (values) => values.stakes === "match",
        field(t("start.length"), points("length", { value: terms.length || 5, required: true })),
        tick("crawford", t("start.crawford"), terms.crawford),
      ),
      when((values) => values.stakes === "money", tick("jacoby", t("start.jacoby"), terms.jacoby)),
    ),
    when(
      (values) => !isBackgammon(values),
      field(t("start.target"), points("target", { value: terms.variant === "acey-deucey" && (terms.length || null) })),
      HOUSE_RULES.map((rule) => tick(rule, t(`house-rule.${rule}`), terms[rule])),
    ),
    choice("dice", t("start.dice"), options("dice-kind", ["box", "thrown", "entered"]), diceKind),
    ["box", "thrown", "entered"].map((kind) => when((values) => values.dice === kind, html("small", {}, t(`dice-kind.${kind}-means`)))),
    when(
      (values) => isBackgammon(values) && values.dice !== "thrown",
      choice("opening", t("start.opening"), options("opening", ["auto", "play", "reroll"]), terms.opening),
    ),
    extras.element,
    choice("from", t("start.from"), options("from", ["usual", "position", "id"]), "usual"),
    when((values) => values.from === "position", editing, turn.element),
    when(
      (values) => values.from === "id",
      field(t("start.id"), html("textarea", { name: "position_id", class: "code", rows: 3, required: true, maxlength: 3000, spellcheck: "false", autocapitalize: "off" })),
    ),
    html("div", { class: "stack form-foot" }, warning, problem, html("button", { class: "primary" }, t("start.go"))),
  );

  function read() {
    const radios = [...fields.querySelectorAll("input[type=radio]:checked")].map(({ name, value }) => [name, value]);
    return Object.fromEntries([...radios, ...new FormData(fields)]);
  }

  function onchange(event) {
    const values = read();
    conditions.forEach((apply) => apply(values));
    fields.querySelector("[data-id=from-id]").disabled = !isBackgammon(values);
    if (!isBackgammon(values) && values.from === "id") fields.querySelector("[data-id=from-usual]").click();
    if (event) update(live.state);
    if (event && event.target.name !== "variant") return;
    editor = boardEditor(startOf(values.variant), { ...viewpoint(seating), hasWaiting: !isBackgammon(values) });
    const copySeen = () => live.state.seen && editor.set(live.state.seen);
    fill(editing, editor, isBackgammon(values) && button("seen", t("table.seen"), copySeen));
  }

  function request() {
    const values = read();
    const flags = ["crawford", "jacoby", ...HOUSE_RULES];
    const chosen = {
      ...Object.fromEntries(flags.map((name) => [name, fields.elements[name].checked])),
      variant: values.variant,
      length: Number(values.length ?? values.target ?? 0),
      money: isBackgammon(values) && values.stakes === "money",
      opening: values.opening,
      own_dice: values.dice === "entered",
      thrown_dice: values.dice === "thrown",
      ...Object.assign({}, ...extras.parts.map((each) => each.terms?.())),
    };
    const from = { position: { position: editor.position, ...turn.read() }, id: { id: values.position_id ?? "" } }[values.from];
    const pair = [values.light ?? "", values.dark ?? ""];
    chosen.names = values.from === "id" ? pair : inPlayersOrder(pair, chosen);
    return { act: "start", revision: live.state.revision, terms: chosen, ...from };
  }

  const losesScore = ({ terms: chosen, id }) => hasScore && (id !== undefined || !continues(chosen));

  async function start() {
    const send = async () => (await attempt(() => post("/api/action", request()), problem.say)) && leaveFor("#/table");
    if (losesScore(request())) confirmFirst(t("confirm.new-score"), t("start.new-score"), send, scoreOf(series));
    else await send();
  }

  function update(state) {
    extras.update(state);
    const isLoss = losesScore(request());
    if (!state.acts.includes("start")) warning.show(t("start.under-way"), true);
    else warning.show(hasScore && `${t(isLoss ? "start.loses-score" : "start.keeps-score")} ${scoreOf(series)}.`, isLoss);
  }

  onchange();
  return { element: [heading(t("start.heading"), "#/table"), fields], update };
}

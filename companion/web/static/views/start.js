// The terms of a new game, match or series, and where it begins.

import { post } from "../api.js";
import { BoardEditor } from "../editor.js";
import { choice, diceFields, field, form, submit, useFields, useProblem, worded } from "../forms.js";
import { viewpoint } from "../layout.js";
import { live, variantNamed } from "../live.js";
import { SIDES, isSame } from "../position.js";
import { leaveFor } from "../routing.js";
import { h } from "../vendor.js";
import { button, confirmFirst, heading, remark } from "../widgets.js";
import { scoreOf, t } from "../words.js";

const LEVELS = ["beginner", "casual", "intermediate", "advanced", "full"];
const POINTS = { type: "number", min: 1, max: 999 };

/** @typedef {ReturnType<typeof initialValues>} Values */
/** @typedef {ReturnType<typeof useFields<Values>>} Fields */

/** @param {State} state */
function initialValues({ next, game, situation, seen }) {
  const { terms } = next;
  const isSettled = game && !game.ends_series && (terms.length > 0 || terms.money);
  // Whoever fills in the form over an empty board has seldom chosen Acey-Deucey by that.
  const isSetUp = seen?.light.slice(1).some(Boolean);
  const name = terms.variant ?? (isSetUp && !isSettled ? null : variantNamed(game?.variant).name);
  const variant = variantNamed(name);
  const isSwapped = game && !game.ends_series && game.first_plays === "dark" && continues(game, terms);
  const [light, dark] = game && situation === "game-over" ? [game.names.light, game.names.dark] : inOrder(terms.names, isSwapped);
  return {
    ...terms, // the house rules too
    variant: name, // null leaves it to the set-up
    light: game?.box_side === "light" ? "" : light,
    dark: game?.box_side === "dark" ? "" : dark,
    stakes: terms.length ? "match" : terms.money ? "money" : "single",
    length: String(terms.length || 5),
    target: String((!variant.has_gammons && terms.length) || ""),
    automatic_doubles: String(terms.automatic_doubles),
    dice: terms.thrown_dice ? "thrown" : terms.own_dice ? "entered" : "box",
    both_agree: false,
    clock_delay: String(terms.clock_delay),
    clock_minutes: String(Number((terms.clock_reserve / 60).toFixed(2))),
    from: "usual",
    id: "",
    lightScore: "0",
    darkScore: "0",
    isCrawford: true,
    position: variant.start,
    player: /** @type {Side | null} */ (null),
    roll: /** @type {(number | null)[]} */ ([null, null]),
  };
}

/** @param {string[]} names @param {unknown} isSwapped */
const inOrder = (names, isSwapped) => (isSwapped ? [names[1], names[0]] : names);

/** Whether a game on these terms adds to the score of `series`. @param {Game} series @param {Partial<Terms>} terms */
function continues(series, { variant, length, money, opponent, box_plays }) {
  return isSame(
    [variant ?? series.variant, length, money, opponent, opponent && box_plays],
    [series.variant, series.length, series.uses_cube && !series.length, series.opponent, series.box_side],
  );
}

/** The terms that the form stands for. An ID brings its own stakes. @param {Values} values */
function termsOf(values) {
  const variant = variantNamed(values.variant);
  const stakes = values.from === "id" ? "id" : variant.has_gammons ? values.stakes : "series";
  const { crawford, opening, opponent, box_plays, coaching, clock } = values;
  const [isMatch, isMoney] = [stakes === "match", stakes === "money"];
  const length = Number(isMatch ? values.length : stakes === "series" ? values.target : 0);
  return {
    ...Object.fromEntries(live.variants.flatMap((each) => each.house_rules).map((rule) => [rule, Reflect.get(values, rule)])),
    ...{ variant: values.variant, length, crawford, opening, opponent, box_plays, coaching, clock },
    names: [values.light, values.dark].map((name, index) => (opponent && box_plays === SIDES[index] ? "" : name)),
    money: isMoney,
    cubeless: isMatch && values.cubeless,
    jacoby: stakes !== "id" && values.jacoby,
    beavers: isMoney && values.beavers,
    raccoons: isMoney && values.beavers && values.raccoons,
    automatic_doubles: isMoney ? Number(values.automatic_doubles) : 0,
    own_dice: values.dice === "entered",
    thrown_dice: values.dice === "thrown",
    both_agree: values.both_agree,
    practice: values.practice,
    record_only: values.record_only && !opponent && coaching === "off",
    ...(clock && { clock_delay: Number(values.clock_delay), clock_reserve: Math.round(60 * Number(values.clock_minutes)) }),
  };
}

/** @param {ViewProps} props */
export function StartView({ state }) {
  const fields = useFields(initialValues(state));
  const problem = useProblem();
  const [{ values }, terms] = [fields, termsOf(fields.values)];
  const variant = variantNamed(values.variant);
  const series = state.game && !state.game.ends_series ? state.game : null;
  const goesOn = series !== null && !["id", "score"].includes(values.from) && continues(series, terms);
  const score = series && (series.score.light > 0 || series.score.dark > 0) ? scoreOf(series) : "";
  const given = { light: Number(values.lightScore), dark: Number(values.darkScore) };
  const isAtMatchPoint = Object.values(given).filter((points) => points === terms.length - 1).length === 1;
  const mayBeCrawford = isAtMatchPoint && variant.has_cube && terms.crawford && !terms.cubeless;
  const isAgreed = goesOn && series.length > 0; // a match stays as it was begun

  async function send() {
    const { id, position, player, roll } = values;
    const from = {
      id: { id },
      position: { position, side: player, dice: player && roll[0] && roll },
      score: { score: given, crawford: mayBeCrawford && values.isCrawford },
    }[values.from];
    // A series knows its players in the order of its first game, though they may have swapped colours.
    const names = inOrder(terms.names, goesOn && series.first_plays === "dark");
    const request = { act: "start", revision: live.state?.revision, terms: { ...terms, names }, ...from };
    if (await problem.attempt(() => post("/api/action", request))) leaveFor("#/table");
  }

  /** Whatever that game does not have goes back to its default. @param {string | null} name */
  function chooseVariant(name) {
    const { start, has_waiting_checkers, has_cube, can_be_advised } = variantNamed(name);
    fields.set({
      ...{ variant: name, position: start },
      ...(has_waiting_checkers && values.from === "id" && { from: "usual" }),
      ...(!has_cube && values.stakes === "money" && { stakes: "single" }),
      ...(!can_be_advised && { opponent: null, coaching: "off" }),
    });
  }

  let warning =
    score && (goesOn ? h("p", { class: "faint" }, `${t("start.keeps-score")} ${score}.`) : remark(`${t("start.loses-score")} ${score}.`));
  if (!state.acts.includes("start")) warning = remark(t("start.under-way"));
  const names = SIDES.map((side) =>
    fields.input(side, t(`side.${side}`), {
      maxlength: 40,
      placeholder: t("start.name"),
      disabled: Boolean(values.opponent) && values.box_plays === side,
    }),
  );
  const mayBeRated = (terms.length > 0 || values.from === "id") && !values.opponent;
  const mayHaveAgreement = mayBeRated && !values.practice && values.coaching !== "off";
  const scores = SIDES.map((side) =>
    fields.input(`${side}Score`, t("start.score", { name: values[side] || t(`side.${side}`) }), { ...POINTS, min: 0, required: true }),
  );
  const content = form(
    () =>
      score && !goesOn
        ? confirmFirst(t("confirm.new-score"), t(values.from === "score" ? "start.go" : "start.new-score"), send, score)
        : send(),
    choice(
      t("start.variant"),
      [
        [null, t("start.by-set-up")],
        ...worded(
          "variant",
          live.variants.map(({ name }) => name),
        ),
      ],
      values.variant,
      chooseVariant,
    ),
    h("div", { class: "pair" }, names),
    values.from !== "id" && stakesFields(fields, variant),
    fields.choice("dice", t("start.dice"), worded("dice-kind", ["box", "thrown", "entered"])),
    h("small", {}, t(`dice-kind.${values.dice}-means`)),
    !variant.starter_rolls_again &&
      values.dice !== "thrown" &&
      fields.choice("opening", t("start.opening"), worded("opening", ["auto", "play", "reroll"])),
    variant.can_be_advised && fields.select("opponent", t("coach.opponent"), [[null, t("coach.two-people")], ...worded("level", LEVELS)]),
    values.opponent && fields.choice("box_plays", t("coach.box-colour"), worded("side", SIDES)),
    variant.can_be_advised && fields.choice("coaching", t("coach.title"), worded("coaching", ["off", "hints", "tutor"])),
    mayHaveAgreement && fields.tick("both_agree", t("coach.agree"), true),
    mayBeRated && !isAgreed && fields.tick("practice", t("start.practice")),
    !values.opponent && values.coaching === "off" && !isAgreed && fields.tick("record_only", t("start.record-only")),
    fields.tick("clock", t("clock.on")),
    values.clock && clockFields(fields),
    fields.choice("from", t("start.from"), worded("from", ["usual", "score", "position", ...(variant.has_waiting_checkers ? [] : ["id"])])),
    values.from === "score" && [h("div", { class: "pair" }, scores), mayBeCrawford && fields.tick("isCrawford", t("start.is-crawford"))],
    values.from === "position" && positionFields(fields, variant, state),
    values.from === "id" && idField(fields),
    h("div", { class: "stack form-foot" }, warning, problem.line, submit(t("start.go"))),
  );
  return [heading(t("start.heading"), "#/table"), content];
}

/** @param {Fields} fields @param {Variant} variant */
function stakesFields({ values, choice: row, input, tick }, variant) {
  const houseRules = variant.house_rules.map((rule) => tick(/** @type {keyof Values} */ (rule), t(`house-rule.${rule}`)));
  if (!variant.has_gammons) return [input("target", t("start.target"), POINTS), houseRules];
  /** @type {import("../forms.js").Options<string>} */
  const cubeless = [["single", t("stakes.games")], ...worded("stakes", ["match"])];
  return [
    row("stakes", t("start.stakes"), variant.has_cube ? worded("stakes", ["single", "match", "money"]) : cubeless),
    values.stakes === "match" && [
      input("length", t("start.length"), { ...POINTS, required: true }),
      variant.has_cube && !values.cubeless && tick("crawford", t("start.crawford")),
      variant.has_cube && tick("cubeless", t("start.cubeless")),
    ],
    values.stakes === "money" && [
      tick("jacoby", t("start.jacoby")),
      tick("beavers", t("start.beavers")),
      values.beavers && tick("raccoons", t("start.raccoons")),
      input("automatic_doubles", t("start.automatic-doubles"), { type: "number", min: 0, max: 6 }),
    ],
    houseRules,
  ];
}

/** @param {Fields} fields */
function clockFields({ input }) {
  const delay = input("clock_delay", t("clock.delay"), { type: "number", required: true, min: 0, max: 600 });
  const reserve = input("clock_minutes", t("clock.reserve"), { type: "number", required: true, min: 0.02, max: 60, step: "any" });
  return h("div", { class: "pair" }, delay, reserve);
}

/** @param {Fields} fields @param {Variant} variant @param {State} state */
function positionFields({ values, set, choice: row }, variant, { seating, seen }) {
  const view = { ...viewpoint(seating), hasWaiting: variant.has_waiting_checkers };
  return [
    h(BoardEditor, { position: values.position, view, onChange: (position) => set({ position }) }),
    !variant.has_waiting_checkers && button("seen", t("table.seen"), () => seen && set({ position: seen }), { disabled: !seen }),
    row("player", t("turn.player"), [[null, t("turn.roll")], ...worded("side", SIDES)]),
    values.player && diceFields(values.roll, (roll) => set({ roll })),
  ];
}

/** @param {Fields} fields */
function idField({ values, set }) {
  const text = h("textarea", {
    ...{ class: "code", rows: 3, required: true, maxlength: 3000, spellcheck: false, autocapitalize: "off" },
    value: values.id,
    onInput: (event) => set({ id: event.currentTarget.value }),
  });
  return [field(t("start.id"), text), h("small", {}, t("start.id-means"))];
}

// Forms and their fields. A field shows what it is given, so a choice that is refused does not stay.

import { redraw } from "./screen.js";
import { h, useState } from "./vendor.js";
import { attempt, oneAtATime, remark } from "./widgets.js";
import { t } from "./words.js";

/** @template T @typedef {[value: T, content: Content, label?: string][]} Options */

/**
 * Options whose words are under `table`.
 * @template {string | number} T @param {string} table @param {T[]} values @returns {Options<T>}
 */
export function worded(table, values) {
  return values.map((value) => [value, t(`${table}.${value}`)]);
}

/**
 * Radio buttons in a row.
 * @template T @param {string} legend @param {Options<T>} options @param {T} chosen @param {(value: T) => unknown} onChoose
 */
export function choice(legend, options, chosen, onChoose) {
  const radios = options.map(([value, content, label]) => {
    const onChange = () => (onChoose(value), redraw());
    const radio = h("input", { type: "radio", name: legend, "aria-label": label, checked: value === chosen, onChange });
    return h("label", {}, radio, h("span", {}, content));
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "segments" }, radios));
}

/** @param {string} label @param {Content} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @template T @param {string} label @param {Options<T>} options @param {T} chosen @param {(value: T) => unknown} onChoose
 * @param {Attributes<"select">} more
 */
export function select(label, options, chosen, onChoose, more = {}) {
  const items = options.map(([value, text]) => h("option", { value: String(value ?? "") }, text));
  const value = String(chosen ?? "");
  return field(label, h("select", { ...more, value, onChange: (event) => onChoose(options[event.currentTarget.selectedIndex][0]) }, items));
}

/** @param {string} label @param {boolean} checked @param {(isOn: boolean) => unknown} onTick */
export function tick(label, checked, onTick, required = false) {
  const box = h("input", { type: "checkbox", checked, required, onChange: (event) => onTick(event.currentTarget.checked) });
  return h("label", { class: "tick" }, box, label);
}

/** @param {string} label @param {string} value @param {(text: string) => unknown} onType @param {Attributes<"input">} more */
export function input(label, value, onType, more = {}) {
  return field(label, h("input", { ...more, autocomplete: "off", value, onInput: (event) => onType(event.currentTarget.value) }));
}

/**
 * Two dice, which are both given or both not.
 * @param {(number | null)[]} dice @param {(dice: (number | null)[]) => unknown} onChoose
 */
export function diceFields(dice, onChoose) {
  /** @type {Options<number | null>} */
  const faces = [null, 1, 2, 3, 4, 5, 6].map((face) => [face, face ?? t("dice.none")]);
  const selects = [t("dice.first"), t("dice.second")].map((label, index) =>
    select(label, faces, dice[index], (face) => onChoose(index ? [dice[0], face] : [face, dice[1]]), { required: dice.some(Boolean) }),
  );
  return h("div", { class: "pair" }, selects);
}

/** A form's values, and functions that make its fields. @template {object} Values @param {Values} initial */
export function useFields(initial) {
  const [values, setValues] = useState(initial);
  /** @param {Partial<Values>} change */
  const set = (change) => setValues((old) => ({ ...old, ...change }));
  /** @type {(name: keyof Values) => (value: unknown) => void} */
  const setter = (name) => (value) => setValues((old) => ({ ...old, [name]: value }));
  return {
    values,
    set,
    /** @template {keyof Values} Name @param {Name} name @param {string} label @param {Options<Values[Name]>} options */
    choice: (name, label, options) => choice(label, options, values[name], setter(name)),
    /** @template {keyof Values} Name @param {Name} name @param {string} label @param {Options<Values[Name]>} options */
    select: (name, label, options) => select(label, options, values[name], setter(name)),
    /** @param {keyof Values} name @param {string} label */
    tick: (name, label, required = false) => tick(label, Boolean(values[name]), setter(name), required),
    /** @param {keyof Values} name @param {string} label @param {Attributes<"input">} [more] */
    input: (name, label, more) => input(label, String(values[name]), setter(name), more),
  };
}

/** A place in a form for a refusal, where it covers nothing and stays until the next try. */
export function useProblem() {
  const [text, setText] = useState("");
  const shown = text && h("div", { key: text, ref: showOnce }, remark(text));
  return {
    line: h("div", { class: "stack", role: "alert" }, shown),
    /** @param {() => Promise<unknown>} work */
    attempt: (work) => attempt(work, setText),
  };
}

/** A `ref` that scrolls a new element into view. @param {Element | null} element */
export function showOnce(element) {
  element?.scrollIntoView({ block: "nearest" });
}

/** @param {() => unknown} onSubmit @param {Content[]} children */
export function form(onSubmit, ...children) {
  return h("form", { class: "stack", onSubmit: (event) => (event.preventDefault(), oneAtATime(event.currentTarget, onSubmit)) }, children);
}

/** @param {string} label */
export function submit(label, disabled = false) {
  return h("button", { class: "primary", disabled }, label);
}

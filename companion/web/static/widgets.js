// Buttons, remarks and sheets that the views share.

import { Refusal } from "./api.js";
import { leaveFor } from "./routing.js";
import { elementById } from "./screen.js";
import { icon } from "./symbols.js";
import { h, render, useRef, useState } from "./vendor.js";
import { t } from "./words.js";

const NOTICE_TIME = 7000; // milliseconds
const busy = new WeakSet();
let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  render(text && h("p", {}, icon("amber"), text), elementById("notice"));
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, NOTICE_TIME, "");
}

/** Says why, if the table refuses. Answers whether the work was done. @param {() => Promise<unknown>} work */
export async function attempt(work, complain = notify) {
  complain("");
  const refusal = await work().then(() => null, Refusal.only);
  if (refusal) complain(refusal.message);
  return !refusal;
}

/** Does nothing while the control's earlier work is under way. @param {Element} control @param {() => unknown} work */
export async function oneAtATime(control, work) {
  if (busy.has(control) || control.getAttribute("aria-disabled") === "true") return;
  busy.add(control);
  try {
    await work();
  } finally {
    busy.delete(control);
  }
}

/**
 * @param {string} id @param {Content} content @param {() => unknown} onTap
 * @param {Attributes<"button"> & { "data-repeats"?: true }} more
 */
export function button(id, content, onTap, more = {}) {
  return h(
    "button",
    { ...more, type: "button", key: id, "data-id": id, onClick: (event) => oneAtATime(event.currentTarget, onTap) },
    content,
  );
}

/** Buttons for the moment before and after `caption`. @param {Content} caption @param {(by: number) => unknown} step */
export function stepper(caption, step) {
  /** @type {(id: string, name: "back" | "forward", by: number) => Content} */
  const arrow = (id, name, by) =>
    button(id, icon(name), () => step(by), { class: "round", "aria-label": t(`game.${id}`), "data-repeats": true });
  const middle = h("div", { class: "moment", role: "status" }, caption);
  return h("div", { class: "stepper" }, arrow("previous", "back", -1), middle, arrow("next", "forward", 1));
}

/** @param {string} title @param {string} [back] */
export function heading(title, back) {
  /** @param {Event} event */
  const onClick = (event) => (event.preventDefault(), back && leaveFor(back));
  const link = back && h("a", { class: "button round", href: back, onClick, "aria-label": t("back") }, icon("back"));
  return h("header", {}, link, h("h1", { tabindex: -1 }, title));
}

/** @param {string} title @param {Content[]} children */
export function card(title, ...children) {
  return h("section", { class: "card stack" }, h("h2", {}, title), children);
}

/** @param {string} text */
export function remark(text) {
  return h("p", { class: "remark" }, icon("amber"), h("span", {}, text));
}

/** A name, kept apart from the text around it, which may run the other way. @param {string} text */
export function isolated(text) {
  return h("bdi", {}, text);
}

/**
 * Text to take elsewhere. A page without HTTPS has no clipboard, so it copies the old way.
 * @param {{ label: string, value: string }} props
 */
export function Copyable({ label, value }) {
  const [isCopied, setCopied] = useState(false);
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  const selectAll = () => ref.current?.select();
  const text = h("input", { ref, readonly: true, value, class: "code", onFocus: selectAll });
  const copy = button("copy", t(isCopied ? "copied" : "copy"), () => (selectAll(), setCopied(document.execCommand("copy"))));
  return h("div", { class: "copyable" }, h("label", { class: "field" }, h("span", {}, label), text), copy);
}

/** @param {Ids | null | undefined} ids */
export function positionIds(ids) {
  return ids && [h(Copyable, { label: "GNU Backgammon ID", value: ids.gnubg }), h(Copyable, { label: "XGID", value: ids.xgid })];
}

/** Opens a sheet over the page. @param {string} title @param {(close: () => void) => Content} build */
export function sheet(title, build, dismissal = t("cancel")) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  const close = () => dialog.close();
  dialog.setAttribute("aria-label", title);
  dialog.addEventListener("close", () => (render(null, dialog), dialog.remove()));
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  const content = h(() => build(close), {}); // a component, so that `build` may use hooks
  render(h("div", { class: "stack" }, h("h2", {}, title), content, button("dismiss", dismissal, close, { class: "quiet" })), dialog);
  dialog.showModal();
}

/** @param {string} question @param {string} answer @param {() => unknown} work */
export function confirmFirst(question, answer, work, detail = "") {
  sheet(question, (close) => [detail && h("p", {}, detail), button("confirm", answer, () => (close(), work()), { class: "primary" })]);
}

// Controls that the views share.

import { Refusal } from "./api.js";
import { fill, html } from "./dom.js";
import { leaveFor } from "./routing.js";
import { icon } from "./symbols.js";
import { t } from "./words.js";

const NOTICE_TIME = 7000;
let noticeTimer;

export function notify(text) {
  const notice = document.getElementById("notice");
  fill(notice, text && html("p", {}, icon("amber"), text));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(notice), NOTICE_TIME);
}

/** Says why, if the table refuses. Answers whether the work was done. */
export async function attempt(work, complain = notify) {
  complain("");
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    complain(error.message);
    return false;
  }
}

/** A place in a form for a refusal, where it covers nothing and stays until the next try. */
export function problemLine() {
  const element = html("div", { class: "stack", role: "alert" });
  element.say = (text) => {
    fill(element, text && remark(text));
    if (text) element.scrollIntoView({ block: "nearest" });
  };
  return element;
}

/** Further calls do nothing until the work is done. */
export function oneAtATime(work) {
  let isBusy = false;
  return async (...facts) => {
    if (isBusy) return;
    isBusy = true;
    try {
      await work(...facts);
    } finally {
      isBusy = false;
    }
  };
}

export function button(id, content, onTap, attributes = {}) {
  const work = "data-repeats" in attributes ? onTap : oneAtATime(onTap);
  const onclick = (event) => event.currentTarget.getAttribute("aria-disabled") !== "true" && work(event);
  return html("button", { type: "button", "data-id": id, onclick, ...attributes }, content);
}

export function form(attributes, onSubmit, ...children) {
  const work = oneAtATime(onSubmit);
  const onsubmit = (event) => (event.preventDefault(), work());
  return html("form", { class: "stack", onsubmit, ...attributes }, children);
}

export function heading(title, back) {
  const onclick = (event) => (event.preventDefault(), leaveFor(back));
  const link = back && html("a", { class: "button round", href: back, onclick, "aria-label": t("back") }, icon("back"));
  return html("header", {}, link, html("h1", { tabindex: -1 }, title));
}

export function remark(text) {
  return html("p", { class: "remark" }, icon("amber"), html("span", {}, text));
}

/** Radio buttons in a row. `options` are [value, content, label if the content has no words]. */
export function choice(name, legend, options, chosen, onChoose = () => {}) {
  const radio = ([value, content, label]) => {
    const attributes = { type: "radio", name, value, "aria-label": label, "data-id": `${name}-${value}` };
    const input = html("input", { ...attributes, checked: value === chosen, onchange: () => onChoose(value) });
    return html("label", {}, input, html("span", {}, content));
  };
  const row = html("div", { class: "segments" }, options.map(radio));
  return html("fieldset", {}, html("legend", {}, legend), row);
}

export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

export function tick(name, label, checked) {
  return html("label", { class: "tick" }, html("input", { type: "checkbox", name, checked }), label);
}

/** Text to take elsewhere. A page without HTTPS has no clipboard, so it copies the old way. */
export function copyable(label, value) {
  const input = html("input", { readonly: true, value, class: "code", onfocus: () => input.select() });
  const copy = button(null, t("copy"), () => {
    input.select();
    if (document.execCommand("copy")) fill(copy, t("copied"));
  });
  return html("div", { class: "copyable" }, field(label, input), copy);
}

export function positionIds(ids) {
  return ids && [copyable("GNU Backgammon ID", ids.gnubg), copyable("XGID", ids.xgid)];
}

/** A sheet over the page. `build` gets the function that closes it. */
export function sheet(title, build, dismissal = t("cancel")) {
  const dialog = html("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = () => dialog.close();
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  const dismiss = button("dismiss", dismissal, close, { class: "quiet" });
  fill(dialog, html("div", { class: "stack" }, html("h2", {}, title), build(close), dismiss));
  document.body.append(dialog);
  dialog.showModal();
}

export function confirmFirst(question, answer, work, detail = null) {
  sheet(question, (close) => [
    detail && html("p", {}, detail),
    button("confirm", answer, () => (close(), work()), { class: "primary" }),
  ]);
}

/** Shows what `load` answers, or why it could not. */
export function loaded(load, build) {
  const element = html("div", { class: "stack" }, html("p", { class: "faint" }, t("loading")));
  const run = () =>
    load().then(
      (content) => {
        fill(element, build(content));
        element.dispatchEvent(new Event("loaded", { bubbles: true }));
      },
      (error) => fill(element, remark(error.message), button("retry", t("retry"), run)),
    );
  run();
  return element;
}

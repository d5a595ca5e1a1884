// This phone's language and looks, links for other phones, and the box itself.

import { download, get, post } from "../api.js";
import { html, part, svg } from "../dom.js";
import { SETTINGS_CARDS, assemble } from "../extras.js";
import { tryKey } from "../keys.js";
import { live, reconnect } from "../live.js";
import { recall, remember } from "../prefs.js";
import { attempt, button, choice, confirmFirst, copyable, heading, loaded, remark, sheet } from "../widgets.js";
import { inMyLanguage, language, languages, t } from "../words.js";

const BACKUP_PATIENCE = 300_000; // milliseconds

export function moreView({ signal }) {
  const themes = ["auto", "light", "dark"].map((theme) => [theme, t(`theme.${theme}`)]);
  const phone = card("more.phone", languageChoice(), choice("theme", t("more.theme"), themes, recall("theme") ?? "auto", prefer("theme")));
  if (live.role !== "player") return { element: [heading(t("tab.more")), phone, watchingCard()] };
  const sharing = card("more.share", ["watch", "pair"].map((kind) => button(kind, t(`share.${kind}`), () => share(kind))));
  const box = part({ class: "stack" }, drawBox);
  const extras = assemble(SETTINGS_CARDS, { signal });
  const update = (state) => {
    box.show(state.language, state.volume, Object.values(state.faults).map(inMyLanguage));
    extras.update(state);
  };
  return { element: [heading(t("tab.more")), phone, sharing, extras.element, !live.isDemo && backupCard(), card("more.box", box)], update };
}

/** A phone that is paired already only has to stop using the watch-only link. */
function watchingCard() {
  const pair = () => {
    location.hash = "#/pair";
    tryKey(null);
    reconnect();
  };
  return card("more.watching", html("p", {}, t("more.watching-means")), button("pair", t("more.pair"), pair));
}

function backupCard() {
  const fetchBackup = () =>
    download("/api/backup", BACKUP_PATIENCE).catch((error) => {
      if (error.reason === "not-found") error.message = t("more.nothing-stored");
      throw error;
    });
  return card("more.stored", html("small", {}, t("more.backup-means")), button("backup", t("more.backup"), () => attempt(fetchBackup)));
}

export function languageChoice() {
  return choice("language", t("more.language"), Object.entries(languages), language, prefer("language"));
}

export function card(title, ...children) {
  return html("section", { class: "card stack" }, html("h2", {}, t(title)), children);
}

function prefer(name) {
  return (value) => {
    remember(name, value);
    dispatchEvent(new Event("preferences"));
  };
}

function drawBox(spoken, volume, faults) {
  const ask = (act, fields) => attempt(() => post("/api/action", { act, ...fields }));
  const steps = [1, 2, 3, 4, 5].map((step) => [step, step]);
  return [
    faults.map(remark),
    choice("spoken", t("more.spoken"), Object.entries(languages), spoken, (text) => ask("language", { text })),
    choice("volume", t("more.volume"), steps, volume, (number) => ask("volume", { number })),
    button("switch-off", t("act.switch-off"), () => confirmFirst(t("confirm.switch-off"), t("act.switch-off"), () => ask("switch-off"))),
  ];
}

function share(kind) {
  const draw = (links) => [
    html("p", {}, t(`share.${kind}-means`)),
    links.is_local ? remark(t("share.local")) : qrCode(links[kind].qr),
    copyable(t("share.link"), links[kind].link),
  ];
  sheet(t(`share.${kind}`), () => loaded(() => get("/api/links"), draw), t("close"));
}

function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 8;
  const attributes = { class: "qr", viewBox: `-4 -4 ${side} ${side}`, role: "img", "aria-label": t("share.qr") };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}

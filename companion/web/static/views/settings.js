// This phone's language and looks, links for other phones, and the box itself.

import { getFile, post, saveFile, unreachable } from "../api.js";
import { choice, worded } from "../forms.js";
import { tryKey } from "../keys.js";
import { live, reconnect } from "../live.js";
import { recall, remember } from "../prefs.js";
import { redraw } from "../screen.js";
import { h } from "../vendor.js";
import { attempt, button, card, confirmFirst, heading, remark } from "../widgets.js";
import { inMyLanguage, language, languages, loadWords, t, unchecked } from "../words.js";
import { share } from "./share.js";
import { StreamCard } from "./stream.js";

const BACKUP_PATIENCE = 300_000; // milliseconds

/** @param {ViewProps} props */
export function SettingsView({ state }) {
  const theme = choice(t("more.theme"), worded("theme", ["auto", "light", "dark"]), recall("theme") ?? "auto", (name) =>
    remember("theme", name),
  );
  const phone = [heading(t("tab.more")), card(t("more.phone"), languageChoice(), theme)];
  if (live.role !== "player") return [phone, watchingCard(), h(StreamCard, { isDirector: false })];
  const links = [button("watch", t("share.watch"), () => share("watch")), button("pair", t("share.pair"), () => share("pair"))];
  const { isDirector } = live;
  const directing = card(
    t("director.title"),
    h("a", { class: "button", href: "#/director" }, t("director.open")),
    button("players", t("share.players"), () => share("players")),
  );
  return [
    phone,
    card(t("more.share"), links),
    isDirector && directing,
    h(StreamCard, { isDirector }),
    !live.isDemo && backupCard(),
    boxCard(state),
  ];
}

export function languageChoice() {
  return amongLanguages(t("more.language"), language, async (code) => {
    if (await attempt(() => loadWords(code).catch(unreachable))) remember("language", code);
    redraw();
  });
}

/**
 * Each language goes by its own name, so that anyone can find theirs.
 * @param {string} legend @param {string} chosen @param {(code: string) => unknown} onChoose
 */
function amongLanguages(legend, chosen, onChoose) {
  /** @type {import("../forms.js").Options<string>} */
  const options = Object.entries(languages).map(([code, name]) => [
    code,
    h("data", { value: code, lang: code }, name, unchecked.includes(code) && "*"),
  ]);
  return h("div", {}, choice(legend, options, chosen, onChoose), h("small", {}, `* ${t("more.unchecked")}`));
}

/** A phone that is paired already only has to stop using the watch-only link. */
function watchingCard() {
  const pair = () => {
    location.hash = "#/pair";
    tryKey(null);
    reconnect();
  };
  return card(t("more.watching"), h("p", {}, t("more.watching-means")), button("pair", t("more.pair"), pair));
}

function backupCard() {
  const download = () =>
    getFile("/api/backup", { signal: AbortSignal.timeout(BACKUP_PATIENCE) }).then(saveFile, (error) => {
      if (error.reason === "not-found") error.message = t("more.nothing-stored");
      throw error;
    });
  return card(
    t("more.stored"),
    h("small", {}, t("more.backup-means")),
    button("backup", t("more.backup"), () => attempt(download)),
  );
}

/** @param {State} state */
function boxCard(state) {
  /** @param {string} act */
  const ask = (act, fields = {}) => attempt(() => post("/api/action", { act, ...fields }));
  return card(
    t("more.box"),
    Object.values(state.faults).map(inMyLanguage).map(remark),
    amongLanguages(t("more.spoken"), state.language, (text) => ask("language", { text })),
    choice(
      t("more.volume"),
      [1, 2, 3, 4, 5].map((step) => [step, step]),
      state.volume,
      (number) => ask("volume", { number }),
    ),
    button("switch-off", t("act.switch-off"), () => confirmFirst(t("confirm.switch-off"), t("act.switch-off"), () => ask("switch-off"))),
  );
}

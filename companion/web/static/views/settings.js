// This phone's language and looks, links for other phones, and the box itself.

import { get, getFile, post, saveFile, unreachable } from "../api.js";
import { choice, worded } from "../forms.js";
import { tryKey } from "../keys.js";
import { live, reconnect } from "../live.js";
import { useLoaded } from "../loading.js";
import { recall, remember } from "../prefs.js";
import { redraw } from "../screen.js";
import { h } from "../vendor.js";
import { Copyable, attempt, button, card, confirmFirst, heading, remark, sheet } from "../widgets.js";
import { inMyLanguage, language, languages, loadWords, t } from "../words.js";

const BACKUP_PATIENCE = 300_000; // milliseconds

/** @param {ViewProps} props */
export function SettingsView({ state }) {
  const theme = choice(t("more.theme"), worded("theme", ["auto", "light", "dark"]), recall("theme") ?? "auto", (name) =>
    remember("theme", name),
  );
  const phone = [heading(t("tab.more")), card(t("more.phone"), languageChoice(), theme)];
  if (live.role !== "player") return [phone, watchingCard()];
  const links = [button("watch", t("share.watch"), () => share("watch")), button("pair", t("share.pair"), () => share("pair"))];
  return [phone, card(t("more.share"), links), !live.isDemo && backupCard(), boxCard(state)];
}

export function languageChoice() {
  return choice(t("more.language"), Object.entries(languages), language, async (code) => {
    if (await attempt(() => loadWords(code).catch(unreachable))) remember("language", code);
    redraw();
  });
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
    choice(t("more.spoken"), Object.entries(languages), state.language, (text) => ask("language", { text })),
    choice(
      t("more.volume"),
      [1, 2, 3, 4, 5].map((step) => [step, step]),
      state.volume,
      (number) => ask("volume", { number }),
    ),
    button("switch-off", t("act.switch-off"), () => confirmFirst(t("confirm.switch-off"), t("act.switch-off"), () => ask("switch-off"))),
  );
}

/** @typedef {Record<"watch" | "pair", { link: string, qr: string[] }> & { is_local: boolean }} Links */

/** @param {"watch" | "pair"} kind */
function share(kind) {
  const draw = () => {
    const { value: links, instead } = useLoaded(() => /** @type {Promise<Links>} */ (get("/api/links")));
    if (!links) return instead;
    const code = links.is_local ? remark(t("share.local")) : qrCode(links[kind].qr);
    return [h("p", {}, t(`share.${kind}-means`)), code, h(Copyable, { label: t("share.link"), value: links[kind].link })];
  };
  sheet(t(`share.${kind}`), draw, t("close"));
}

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  return h("svg", { class: "qr", viewBox, role: "img", "aria-label": t("share.qr") }, h("path", { d: squares.join("") }));
}

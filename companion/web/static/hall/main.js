// The hall's page: every table, those that need attention first, and then the results.

import { getFile, saveFile } from "../api.js";
import { httpsPort, takeKeyFromLink } from "../keys.js";
import { follow, live, reconnect } from "../live.js";
import { classes, mount, redraw, stayAwake } from "../screen.js";
import { h } from "../vendor.js";
import { SecureView } from "../views/secure.js";
import { share } from "../views/share.js";
import { attempt, button, isolated, remark } from "../widgets.js";
import { loadWords, t } from "../words.js";
import { Card, tableName } from "./card.js";

// For fitting every table on a wall screen, in pixels.
const ABOVE = 76;
const GAP = 8;
const NARROWEST = 120;
const WIDEST = 620;
const CARD_SHAPE = 1.27; // its height over its width, as in hall.css

/** By name: "hall", "table/N" and "result/UID". @type {Record<string, unknown>} */
let items = {};

/** @template T @param {string} kind @returns {T[]} */
function itemsOf(kind) {
  return Object.entries(items).flatMap(([name, item]) => (name.split("/")[0] === kind ? [/** @type {T} */ (item)] : []));
}

function Page() {
  if (live.status === "unpaired")
    return h("main", {}, httpsPort === null || !hasDirectorsLink() ? remark(t("hall.no-key")) : h(SecureView, {}));
  const [hall] = /** @type {Hall[]} */ (itemsOf("hall"));
  if (!hall) return h("div", { id: "offline" }, live.status === "offline" && t("hall.offline"));
  const tables = /** @type {HallTable[]} */ (itemsOf("table")).sort((one, other) => one.rank - other.rank || one.number - other.number);
  const cards = tables.map((table) => h(Card, { key: table.number, table }));
  return [
    h("div", { id: "offline", role: "status" }, live.status === "offline" && t("hall.offline")),
    h(
      "main",
      { class: classes("hall", live.status === "offline" && "stale") },
      drawHeader(hall, tables),
      hall.is_unsaved && remark(t("hall.unsaved")),
      h("div", { class: "tables", style: { "--card-width": `${cardWidth(tables.length)}px` } }, cards),
      drawResults(itemsOf("result")),
    ),
  ];
}

const hasDirectorsLink = () => new URLSearchParams(location.hash.slice(1)).has("key");

/** @param {Hall} hall @param {HallTable[]} tables */
function drawHeader(hall, tables) {
  const count = tables.filter((table) => table.level).length;
  /** @param {string} name @param {string} words */
  const download = (name, words) => button(name, words, () => attempt(() => getFile(`/api/director/${name}`).then(saveFile)));
  const tools = hall.is_director && [
    download("results.csv", t("hall.sheet")),
    download("matches.zip", t("hall.files")),
    button("room", t("share.room"), () => share("watch", "room")),
  ];
  return h(
    "header",
    {},
    h("h1", {}, isolated(hall.title || t("hall.title"))),
    h("p", { role: "status" }, count > 0 && t("hall.attention", { count })),
    hall.is_director && h("small", {}, t("hall.directing")),
    h("div", { class: "buttons" }, tools),
  );
}

/** The widest card with which every table is on the screen; or else the narrowest that can be read. @param {number} count */
function cardWidth(count) {
  const [width, height] = [document.documentElement.clientWidth - 3 * GAP, innerHeight - ABOVE];
  const widths = Array.from({ length: count }, (_, index) =>
    Math.min(width / (index + 1) - GAP, (height / Math.ceil(count / (index + 1)) - GAP) / CARD_SHAPE),
  );
  return Math.floor(Math.min(Math.max(NARROWEST, ...widths), WIDEST));
}

/** @param {HallResult[]} results */
function drawResults(results) {
  const ended = results.filter(({ status }) => status !== "playing").sort((one, other) => other.began.localeCompare(one.began));
  const rows = ended.map(({ uid, table, names, score, length, winner, status }) => {
    const [first, second] = names.map((name, person) => h("td", { class: classes(person === winner && "winner") }, isolated(name)));
    const kind = length ? t(status === "finished" ? "hall.to" : "hall.unfinished", { length }) : "";
    return h(
      "tr",
      { key: uid },
      h("th", { scope: "row" }, isolated(tableName(table))),
      first,
      h("td", {}, score.join("–")),
      second,
      h("td", {}, kind),
    );
  });
  return rows.length > 0 && h("section", { class: "results card" }, h("h2", {}, t("hall.results")), h("table", {}, rows));
}

/** @param {unknown} [content] */
function onNews(content) {
  const news = /** @type {HallNews | undefined} */ (content);
  if (news) items = news.is_whole ? news.items : { ...items, ...news.items };
  redraw();
}

takeKeyFromLink();
await loadWords();
addEventListener("hashchange", () => takeKeyFromLink() && reconnect());
addEventListener("resize", redraw);
stayAwake();
mount(Page);
follow(onNews);

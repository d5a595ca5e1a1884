// Chooses the view from the address, and passes each new state on to it.

import { fill, html } from "./dom.js";
import { takeKeyFromLink } from "./keys.js";
import { follow, live, reconnect } from "./live.js";
import { recall } from "./prefs.js";
import { arrive } from "./routing.js";
import { icon } from "./symbols.js";
import { ignoreDoubleTaps } from "./taps.js";
import { cameraView } from "./views/camera.js";
import { correctView } from "./views/correct.js";
import { diceView } from "./views/dice.js";
import { gameView } from "./views/game.js";
import { gamesView } from "./views/games.js";
import { moreView } from "./views/more.js";
import { pairView } from "./views/pair.js";
import { progressView } from "./views/progress.js";
import { quizView } from "./views/quiz.js";
import { reviewView } from "./views/review.js";
import { startView } from "./views/start.js";
import { tableView } from "./views/table.js";
import { notify } from "./widgets.js";
import { inMyLanguage, loadWords, t } from "./words.js";

// A view takes { id, play, signal, place }, and answers { element, update }. Each is listed with its tab.
// What it keeps in `place` is there again when Back returns to it.
const VIEWS = new Map([
  ["table", [tableView, "table"]],
  ["start", [startView, "table"]],
  ["correct", [correctView, "table"]],
  ["camera", [cameraView, "camera"]],
  ["games", [gamesView, "games"]],
  ["dice", [diceView, "games"]],
  ["game", [gameView, "games"]],
  ["review", [reviewView, "games"]],
  ["progress", [progressView, "games"]],
  ["quiz", [quizView, "games"]],
  ["more", [moreView, "more"]],
]);
const TABS = { player: ["table", "camera", "games", "more"], watcher: ["table", "more"] };

const main = document.querySelector("main");
const nav = document.querySelector("nav");
const darkness = matchMedia("(prefers-color-scheme: dark)");
let shown = null;
let place = null;

function wanted() {
  if (live.status === "unpaired") return { name: "pair", build: pairView, tabs: [] };
  if (!live.state) return { name: "none", build: () => ({ element: "" }), tabs: [] };
  const [, asked, id, play] = location.hash.split("/");
  const tabs = TABS[live.role];
  if (asked === "pair" && live.role === "watcher") return { name: "pair", build: pairView, tab: "more", tabs };
  const name = VIEWS.has(asked) && (live.role === "player" || tabs.includes(asked)) ? asked : "table";
  const [build, tab] = VIEWS.get(name);
  return { name, id: Number(id), play: Number(play), build, tab, tabs };
}

function open({ name, id, play, build, tab, tabs }, key) {
  const hadView = shown?.view.element;
  shown?.leaving.abort();
  document.querySelector("dialog")?.close();
  const leaving = new AbortController();
  shown = { key, leaving, view: build({ id, play, signal: leaving.signal, place }) };
  main.className = `${name}-view`;
  fill(main, shown.view.element);
  nav.hidden = tabs.length === 0;
  const link = (each) =>
    html("a", { href: `#/${each}`, "aria-current": each === tab && "page" }, icon(each), t(`tab.${each}`));
  fill(nav, tabs.map(link));
  if (hadView) main.querySelector("h1")?.focus({ preventScroll: true });
}

function setText(id, text) {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
}

function show() {
  const view = wanted();
  const key = `${view.name} ${view.id} ${view.play} ${live.role}`;
  const isNew = key !== shown?.key;
  if (isNew) open(view, key);
  shown.view.update?.(live.state);
  if (isNew) scrollTo(0, place.scroll);
  if (live.hadBadLink && live.status === "online") notify(t(`pair.bad-link-${live.role}`));
  if (live.status === "online") live.hadBadLink = false;
  setText("offline", live.status === "offline" ? t("offline") : "");
  setText("announcer", live.state ? inMyLanguage(live.state.sentence) : "");
}

function applyTheme() {
  const theme = recall("theme") ?? "auto";
  document.documentElement.dataset.theme = theme === "auto" ? (darkness.matches ? "dark" : "light") : theme;
}

async function applyPreferences() {
  applyTheme();
  await loadWords();
}

function stayAwake() {
  // Browsers allow this only over HTTPS and on this computer.
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

function onAddressChange() {
  const hasKey = takeKeyFromLink();
  place = arrive();
  notify("");
  show();
  if (hasKey) reconnect();
}

takeKeyFromLink();
place = arrive();
ignoreDoubleTaps();
await applyPreferences();
addEventListener("hashchange", onAddressChange);
main.addEventListener("loaded", () => place.scroll && scrollTo(0, place.scroll));
addEventListener("preferences", async () => {
  const focused = document.activeElement.dataset.id;
  await applyPreferences();
  open(wanted(), shown.key);
  show();
  main.querySelector(`[data-id="${focused}"]`)?.focus();
});
darkness.addEventListener("change", applyTheme);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
follow(show);

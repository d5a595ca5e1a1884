// The table's page: chooses the view from the address, and draws it for each new state.

import { httpsPort, takeKeyFromLink } from "./keys.js";
import { follow, live, reconnect } from "./live.js";
import { useTask } from "./loading.js";
import { arrive, restoreScroll } from "./routing.js";
import { mount, redraw, stayAwake } from "./screen.js";
import { icon } from "./symbols.js";
import { ignoreDoubleTaps } from "./taps.js";
import { h } from "./vendor.js";
import { CameraView } from "./views/camera.js";
import { runningClock } from "./views/clock.js";
import { CorrectView } from "./views/correct.js";
import { DiceView } from "./views/dice.js";
import { DirectorView } from "./views/director.js";
import { FilmingView } from "./views/filming.js";
import { GameView } from "./views/game.js";
import { GamesView } from "./views/games.js";
import { PairView } from "./views/pair.js";
import { ProgressView } from "./views/progress.js";
import { QuizView } from "./views/quiz.js";
import { ReviewView } from "./views/review.js";
import { SecureView } from "./views/secure.js";
import { SettingsView } from "./views/settings.js";
import { StartView } from "./views/start.js";
import { TableView } from "./views/table.js";
import { VideoView } from "./views/video.js";
import { notify } from "./widgets.js";
import { inMyLanguage, loadWords, t } from "./words.js";

/** @typedef {"table" | "camera" | "games" | "more"} Tab */

/**
 * Each view by its name in the address, with the tab that it is under.
 * @type {Record<string, [(props: ViewProps) => Content, Tab]>}
 */
const VIEWS = {
  table: [TableView, "table"],
  start: [StartView, "table"],
  correct: [CorrectView, "table"],
  director: [DirectorView, "table"],
  camera: [CameraView, "camera"],
  filming: [FilmingView, "camera"],
  games: [GamesView, "games"],
  dice: [DiceView, "games"],
  game: [GameView, "games"],
  review: [ReviewView, "games"],
  progress: [ProgressView, "games"],
  quiz: [QuizView, "games"],
  video: [VideoView, "games"],
  more: [SettingsView, "more"],
};
/** @type {Record<string, Tab[]>} */
const TABS = { player: ["table", "camera", "games", "more"], watcher: ["table", "more"] };

let address = "";

function Page() {
  const { state, role, status } = live;
  const [, asked, ...args] = address.split("/");
  const tabs = state && status !== "unpaired" ? TABS[role] : [];
  const isPairing = status === "unpaired" || (asked === "pair" && role === "watcher");
  const mayOpen = asked === "director" ? live.isDirector : role === "player" || tabs.some((each) => each === asked);
  const isOpen = Object.hasOwn(VIEWS, asked) && mayOpen;
  const name = isPairing ? "pair" : isOpen ? asked : "table";
  const [view, tab] = isPairing ? [null, "more"] : VIEWS[name];
  const key = [name, role, ...args].join("/");

  useTask(() => {
    document.querySelector("dialog")?.close();
    restoreScroll(true);
    if (history.state?.from) document.querySelector("h1")?.focus({ preventScroll: true });
  }, [key]);

  const links = tabs.map((each) =>
    h("a", { href: `#/${each}`, "aria-current": each === tab ? "page" : undefined }, icon(each), t(`tab.${each}`)),
  );
  return [
    state && status === "online" && !["table", "director"].includes(name) && runningClock(state),
    h("div", { id: "offline", role: "status" }, status === "offline" && t("offline")),
    h("main", { class: `${name}-view` }, view ? state && h(view, { key, args, state }) : h(httpsPort === null ? PairView : SecureView, {})),
    h("div", { id: "announcer", class: "unseen", "aria-live": "polite" }, state && inMyLanguage(state.sentence)),
    h("nav", { hidden: tabs.length === 0 }, links),
  ];
}

function onNews() {
  if (live.hadBadLink && live.status === "online") notify(t(`pair.bad-link-${live.role}`));
  if (live.status === "online") live.hadBadLink = false;
  redraw();
}

function readAddress() {
  const hasKey = takeKeyFromLink();
  arrive();
  address = location.hash;
  return hasKey;
}

readAddress();
ignoreDoubleTaps();
await loadWords();
addEventListener("hashchange", () => {
  if (readAddress()) reconnect();
  notify("");
  redraw();
});
stayAwake();
mount(Page);
follow(onNews);

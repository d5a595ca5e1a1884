// The game as it is now: the players, the board, the verdict and what can be done.

import { get } from "../api.js";
import { drawBoard } from "../board.js";
import { fill, html, part } from "../dom.js";
import { viewpoint } from "../layout.js";
import { live } from "../live.js";
import { fetchPicture, judgedPicture } from "../picture.js";
import { differences, isSame, opponent, pips } from "../position.js";
import { recall, remember } from "../prefs.js";
import { dice, icon, token } from "../symbols.js";
import { button, choice, remark } from "../widgets.js";
import { inMyLanguage, kindOf, nameOf, outcomeOf, t } from "../words.js";
import { controls } from "./controls.js";

const PLAYING = ["unfinished", "owes-double", "camera-down"];
const LONG_SENTENCE = 100; // characters

export function tableView({ signal }) {
  const isPlayer = live.role === "player";
  const players = part({ class: "players" }, drawPlayers);
  const board = part({ class: "board-place" }, drawBoard);
  const verdict = part({ class: "verdict-place" }, drawVerdict);
  const lamp = part({ class: "unseen", role: "status" }, (title) => title); // a light comes without speech
  const remarks = part({ class: "stack" }, (sentences) => sentences.map(remark));
  const buttons = isPlayer && controls();
  const judged = isPlayer && judgedPart(signal);
  const viewing = part({ class: "viewing" }, drawViewing);
  let seen = null; // kept while a hand hides the board
  let revision = null;
  let showsRecord = false;

  function drawViewing(isRecord) {
    const options = [false, true].map((value) => [value, t(value ? "table.record" : "table.seen")]);
    const choose = (value) => {
      showsRecord = value;
      update(live.state);
    };
    const turn = () => {
      remember("seat", recall("seat") === "far" ? "near" : "far");
      update(live.state);
    };
    return [
      choice("showing", t("table.showing"), options, isRecord, choose),
      button("turn", [icon("turn"), t("table.turn")], turn),
    ];
  }

  function update(state) {
    const { game, objection } = state;
    const isOn = game !== null && game.phase !== "over";
    const record = isOn || state.situation === "game-over" ? state.position : state.next.position;
    if (state.revision !== revision) {
      // After an undo or a correction, the players need to see what to set up.
      const wasSet = isOn && ["undone", "corrected"].includes(game.last_entry) && !objection;
      showsRecord = wasSet || state.situation === "differs" || (state.situation === "no-game" && state.next.is_given);
      [revision, seen] = [state.revision, null];
    }
    if (state.seen && !isSame(state.seen, seen) && differences(state.seen, record).length === 0) showsRecord = false;
    seen = state.faults.camera ? null : (state.seen ?? seen);

    const position = showsRecord ? record : (seen ?? objection?.position ?? record);
    const ruling = isSame(position, objection?.position) ? objection.ruling : null;
    const view = viewpoint(state.seating);
    const variant = isOn ? game.variant : (state.next.terms.variant ?? game?.variant);
    const names = state.situation === "no-game" ? null : game;
    players.show([view.near, opponent(view.near)].map((side) => playerFacts(state, names, side, position)));
    board.show(position, {
      ...view,
      hasWaiting: variant === "acey-deucey" || position.waiting.some(Boolean),
      cube: names?.uses_cube && !game.is_crawford ? cubeOf(game) : null,
      marks: ruling && !ruling.is_unfinished ? ruling.checkers : [],
      arrows: ruling?.put_back ?? [],
      doubts: showsRecord && seen ? differences(seen, record) : (objection?.doubts ?? []),
    });
    const facts = verdictFacts(state);
    verdict.show(facts);
    lamp.show(state.light !== "off" && facts.title);
    viewing.show(showsRecord);
    // A laptop has neither pins nor, often, a speaker; the settings list those.
    const faults = Object.entries(state.faults).filter(([name]) => !["pins", "speaker"].includes(name));
    remarks.show([...faults.map(([, words]) => words), ...(isOn ? [] : state.advice)].map(inMyLanguage));
    if (isPlayer) {
      buttons.update(state);
      judged.update(state);
    }
  }

  const element = [
    html("h1", { class: "unseen", tabindex: -1 }, t("tab.table")),
    html("div", { class: "seeing" }, players, board),
    html("div", { class: "saying" }, verdict, lamp, buttons?.main, buttons?.others, remarks, judged?.element, viewing),
  ];
  return { element, update };
}

/** A cube that is on offer lies in the middle, already turned. */
function cubeOf({ phase, cube, cube_owner }) {
  return phase === "doubled" ? { value: 2 * cube, owner: null } : { value: cube, owner: cube_owner };
}

function playerFacts(state, game, side, position) {
  const isPenalty = game?.variant === "acey-deucey";
  return {
    side,
    name: game ? nameOf(game, side) : state.next.terms.names[Number(side === "dark")] || t(`side.${side}`),
    pips: pips(position, side),
    score: game?.score[isPenalty ? opponent(side) : side] ?? 0,
    unit: isPenalty ? t("table.penalty") : game?.length ? t("table.of", { length: game.length }) : t("table.points"),
    isToAct: game !== null && game.phase !== "over" && game.actor === side,
  };
}

function drawPlayers(players) {
  return players.map(({ side, name, pips, score, unit, isToAct }) =>
    html(
      "div",
      { class: "player", "data-side": side, "aria-current": isToAct && "true" },
      token(side),
      html("div", { class: "who" }, html("bdi", {}, name), html("small", {}, t("table.pips", { count: pips }))),
      html("div", { class: "score" }, html("b", {}, score), html("small", {}, unit)),
    ),
  );
}

function verdictFacts(state) {
  const { game, objection, situation } = state;
  const name = game && nameOf(game, game.actor);
  const toPlay = t("status.to-play", { name });
  let title = PLAYING.includes(situation) ? toPlay : t(`status.${situation}`, { name });
  if (situation === "game-over") title = outcomeOf(game);
  if (situation === "no-game" && state.light === "green") title = t("status.ready");
  if (state.is_deciding) title = t("status.deciding");
  const isVerdict = ["green", "red", "amber"].includes(situation) || (state.is_deciding && state.dice);
  const ruling = situation === "red" && !state.is_menu_open ? objection?.ruling : null;
  const said = inMyLanguage(state.sentence);
  const ruled = ruling && inMyLanguage(ruling.sentence);
  let sentence = ruled && !said.includes(ruled) ? ruled : said;
  if (situation === "red" && !objection && !state.is_menu_open) sentence = t("status.press-to-hear");
  return {
    light: state.light,
    title,
    subtitle: isVerdict ? toPlay : game && situation !== "no-game" && kindOf(game),
    roll: state.dice,
    player: state.player,
    sentence,
    lastPlay: state.light === "off" && situation !== "no-game" && lastPlayFacts(state),
  };
}

/** Quick players press before anyone has seen green, so the accepted play stays on show. */
function lastPlayFacts({ game, last_play: play }) {
  if (!play) return null;
  const words = t(play.notation ? "table.played" : "table.passed", { name: nameOf(game, play.side), play: play.notation });
  const isLegal = play.acceptance === "legal";
  return { isLegal, words: isLegal ? words : `${words} · ${t(`acceptance.${play.acceptance}`)}` };
}

function drawVerdict({ light, title, subtitle, roll, player, sentence, lastPlay }) {
  return html(
    "section",
    { class: `verdict ${light}` },
    html(
      "div",
      { class: "call" },
      light !== "off" && icon(light),
      html("div", { class: "title" }, html("h2", {}, title), subtitle && html("small", {}, subtitle)),
      roll && dice(roll, player),
    ),
    sentence && html("p", { class: sentence.length > LONG_SENTENCE ? "sentence long" : "sentence" }, sentence),
    lastPlay && html("p", { class: "last-play" }, icon(lastPlay.isLegal ? "green" : "amber"), lastPlay.words),
  );
}

function judgedPart(signal) {
  const element = html("figure", { class: "judged", hidden: true });
  let [shown, url] = [null, null];
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));

  async function update({ objection, revision }) {
    const wanted = objection && !objection.ruling?.is_unfinished ? revision : null;
    if (wanted === shown) return;
    shown = wanted;
    element.hidden = true;
    URL.revokeObjectURL(url);
    if (wanted === null) return;
    const answers = await Promise.all([fetchPicture("/api/judged.jpg"), get("/api/judged")]).catch(() => null);
    if (shown !== wanted || signal.aborted) return URL.revokeObjectURL(answers?.[0]);
    if (answers === null) return void (shown = null); // tried again at the next change
    url = answers[0];
    fill(element, judgedPicture(...answers, t("table.judged")), html("figcaption", {}, t("table.judged")));
    element.hidden = false;
  }

  return { element, update };
}

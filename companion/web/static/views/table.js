// The game as it is now: the players, the board, the verdict and what can be done.

import { drawBoard } from "../board.js";
import { html, part } from "../dom.js";
import { OVER_BOARD, UNDER_BUTTONS, UNDER_VERDICT, assemble } from "../extras.js";
import { viewpoint } from "../layout.js";
import { live } from "../live.js";
import { differences, isSame, opponent, pips } from "../position.js";
import { recall, remember } from "../prefs.js";
import { icon, token } from "../symbols.js";
import { button, choice, remark } from "../widgets.js";
import { inMyLanguage, isPenaltyGame, nameOf, pointsOf, t } from "../words.js";
import { controls } from "./controls.js";
import { judgedPart } from "./judged.js";
import { verdictPart } from "./verdict.js";

export function tableView({ signal }) {
  const isPlayer = live.role === "player";
  const players = part({ class: "players" }, drawPlayers);
  const board = part({ class: "board-place" }, drawLabelledBoard);
  const judged = isPlayer ? judgedPart(signal) : null;
  const verdict = verdictPart(judged?.enlarge);
  const [urgent, remarks] = [0, 1].map(() => part({ class: "stack remarks" }, (sentences) => sentences.map(remark)));
  const buttons = isPlayer ? controls(signal) : null;
  const viewing = part({ class: "viewing" }, drawViewing);
  const [overBoard, underVerdict, underButtons] = [OVER_BOARD, UNDER_VERDICT, isPlayer ? UNDER_BUTTONS : []].map((builders) =>
    assemble(builders, { signal }),
  );
  let seen = null; // kept while a hand hides the board
  let revision = null;
  let showsRecord = false;

  function drawViewing(isRecord, isBlind) {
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
      !isBlind && choice("showing", t("table.showing"), options, isRecord, choose),
      button("turn", [icon("turn"), t("table.turn")], turn),
    ];
  }

  function updateBoard(state) {
    const { game, objection, faults } = state;
    const isOn = game !== null && game.phase !== "over";
    const record = isOn || state.situation === "game-over" ? state.position : state.next.position;
    if (state.revision !== revision) {
      // After an undo or a correction, the players need to see what to set up.
      const wasSet = isOn && ["undone", "corrected"].includes(game.last_entry) && !objection;
      showsRecord = wasSet || state.situation === "differs" || (state.situation === "no-game" && state.next.is_given);
      [revision, seen] = [state.revision, null];
    }
    const isInOrder = state.seen && (state.light === "green" || differences(state.seen, record).length === 0);
    if (isInOrder && !isSame(state.seen, seen)) showsRecord = false;
    const hasNoView = Boolean(faults.camera || faults.eyes) || (!state.seen && state.advice.length > 0);
    seen = hasNoView ? null : (state.seen ?? seen);
    const isBlind = hasNoView || (!seen && state.situation === "no-game");

    // The box's play and a hint are drawn from the position before the play.
    const advised = state.light === "green" && state.guidance?.is_box_turn ? [] : (state.guidance?.moves ?? []);
    const isAdvising = advised.length > 0 && !objection?.ruling;
    const position = showsRecord || isBlind || isAdvising ? record : (seen ?? objection?.position ?? record);
    const ruling = isSame(position, objection?.position) ? objection.ruling : null;
    const view = viewpoint(state.seating);
    const variant = state.situation === "no-game" ? state.next.terms.variant : game.variant;
    const current = state.situation === "no-game" ? null : game;
    let label = (isBlind || showsRecord) && `label.${isBlind ? "unseen-" : ""}${current ? "record" : "set-up"}`;
    if (label && current?.position_unknown) label = "label.last-known";
    players.show([view.near, opponent(view.near)].map((side) => playerFacts(state, current, side, position)));
    board.show(position, label, isBlind, {
      ...view,
      numbering: state.player ?? view.near,
      hasWaiting: variant === "acey-deucey" || position.waiting.some(Boolean),
      cube: current?.uses_cube && !game.is_crawford ? cubeOf(game) : null,
      marks: ruling && !ruling.is_unfinished ? ruling.checkers : [],
      arrows: ruling?.put_back ?? (isAdvising ? advised : []),
      doubts: showsRecord && seen ? differences(seen, record) : (objection?.doubts ?? []),
    });
    viewing.show(showsRecord, isBlind);
  }

  function update(state) {
    updateBoard(state);
    // A laptop has neither pins nor, often, a speaker; the settings list those.
    const { camera, eyes, pins, speaker, ...others } = state.faults;
    urgent.show(Object.values(others).map(inMyLanguage));
    const isOn = state.situation !== "no-game"; // before a game, the verdict says these
    remarks.show((isOn ? [camera, eyes, ...(state.seen ? [] : state.advice)] : []).filter(Boolean).map(inMyLanguage));
    for (const each of [verdict, buttons, judged, overBoard, underVerdict, underButtons]) each?.update(state);
  }

  const element = [
    html("h1", { class: "unseen", tabindex: -1 }, t("tab.table")),
    html(
      "div",
      { class: "first-screen" },
      html("div", { class: "seeing" }, players, overBoard.element, board),
      html("div", { class: "saying" }, verdict.element, underVerdict.element, urgent, buttons?.element),
    ),
    html("div", { class: "below stack" }, underButtons.element, remarks, viewing, judged?.element),
  ];
  return { element, update };
}

/** A board that is not what the camera sees says so. */
function drawLabelledBoard(position, label, isBlind, options) {
  const board = drawBoard(position, options);
  board.classList.toggle("not-seen", isBlind);
  return [board, label && html("p", { class: "board-label" }, t(label))];
}

/** A cube that is on offer lies in the middle, already turned. */
function cubeOf({ phase, cube, cube_owner }) {
  return phase === "doubled" ? { value: 2 * cube, owner: null } : { value: cube, owner: cube_owner };
}

function playerFacts(state, game, side, position) {
  return {
    side,
    name: game ? nameOf(game, side) : state.next.terms.names[Number(side === "dark")] || t(`side.${side}`),
    pips: pips(position, side),
    score: game ? pointsOf(game, side) : 0,
    unit: isPenaltyGame(game) ? t("table.penalty") : game?.length ? t("table.of", { length: game.length }) : t("table.points"),
    isToAct: game !== null && !["over", "to-open"].includes(game.phase) && game.actor === side,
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

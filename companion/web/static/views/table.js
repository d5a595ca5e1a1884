// The game as it is now: the players, the board, the verdict and what can be done.

import { drawBoard } from "../board.js";
import { choice } from "../forms.js";
import { viewpoint } from "../layout.js";
import { live, variantNamed } from "../live.js";
import { SIDES, differences, isSame, opponent, pips } from "../position.js";
import { recall, remember } from "../prefs.js";
import { redraw } from "../screen.js";
import { cubeIn } from "../small-board.js";
import { icon, token } from "../symbols.js";
import { h, useRef } from "../vendor.js";
import { button, isolated, remark } from "../widgets.js";
import { inMyLanguage, nameOf, pointsOf, t } from "../words.js";
import { offersWithoutCamera } from "./camera.js";
import { clockFaces } from "./clock.js";
import { Controls } from "./controls.js";
import { DemoGuide } from "./demo.js";
import { drawGuidance, drawQuestion } from "./guidance.js";
import { useJudgedPicture } from "./judged.js";
import { drawVerdict } from "./verdict.js";

/** @param {ViewProps} props */
export function TableView({ state }) {
  const isPlayer = live.role === "player";
  const judged = useJudgedPicture(state, isPlayer);
  const { board, position, viewing } = useBoard(state);
  const { near } = viewpoint(state.seating);
  // A laptop has neither pins nor, often, a speaker; the settings list those.
  const { camera, eyes, pins, speaker, ...urgent } = state.faults;
  const isOn = state.situation !== "no-game"; // before a game, the verdict says these
  const unseen = isOn ? [camera, eyes, ...(state.seen ? [] : state.advice)].filter(Boolean) : [];
  /** @param {Sentence[]} sentences */
  const remarks = (sentences) => h("div", { class: "stack remarks" }, sentences.map(inMyLanguage).map(remark));
  const players = h(
    "div",
    { class: "players" },
    [near, opponent(near)].map((side) => drawPlayer(state, side, position)),
  );
  const saying = [
    drawVerdict(state, isPlayer ? judged.enlarge : null),
    drawGuidance(state),
    isPlayer && drawQuestion(state),
    isPlayer && h(DemoGuide, { state }),
    remarks(Object.values(urgent)),
    isPlayer && h(Controls, { state }),
  ];
  return [
    h("h1", { class: "unseen", tabindex: -1 }, t("tab.table")),
    h(
      "div",
      { class: "first-screen" },
      h("div", { class: "seeing" }, players, clockFaces(state), board),
      h("div", { class: "saying" }, saying),
    ),
    h("div", { class: "below stack" }, remarks(unseen), isPlayer && offersWithoutCamera(state), viewing, judged.figure),
  ];
}

/** The game that the table shows; none while the next is being set up. @param {State} state */
const currentGame = ({ situation, game }) => (situation === "no-game" ? null : game);

/** The board as seen or as recorded, and the buttons that choose. @param {State} state */
function useBoard(state) {
  const { objection, faults, guidance } = state;
  const game = currentGame(state);
  const record = game ? state.position : state.next.position;
  // What was seen is kept while a hand hides the board.
  const memory = useRef({ revision: -1, seen: state.seen, showsRecord: false }).current;
  if (state.revision !== memory.revision) {
    // After an undo or a correction, the players need to see what to set up.
    const wasSet = game && game.phase !== "over" && ["undone", "redone", "corrected"].includes(game.last_entry) && !objection;
    const showsRecord = wasSet || state.situation === "differs" || (!game && state.next.is_given);
    Object.assign(memory, { revision: state.revision, seen: null, showsRecord });
  }
  const isInOrder = state.seen && (state.light === "green" || differences(state.seen, record).length === 0);
  if (isInOrder && !isSame(state.seen, memory.seen)) memory.showsRecord = false;
  const hasNoView = Boolean(faults.camera || faults.eyes) || (!state.seen && state.advice.length > 0);
  memory.seen = hasNoView ? null : (state.seen ?? memory.seen);
  const { seen, showsRecord } = memory;
  const isUnseen = hasNoView || (!seen && !game);

  // The box's play and a hint are drawn from the position before the play.
  const advised = state.light === "green" && guidance?.is_box_turn ? [] : (guidance?.moves ?? []);
  const isAdvising = advised.length > 0 && !objection?.ruling;
  const position = showsRecord || isUnseen || isAdvising ? record : (seen ?? objection?.position ?? record);
  const ruling = isSame(position, objection?.position) ? objection?.ruling : null;
  const view = viewpoint(state.seating);
  let label = (isUnseen || showsRecord) && `${isUnseen ? "unseen-" : ""}${game ? "record" : "set-up"}`;
  if (label && game?.position_unknown) label = "last-known";
  if (isAdvising && !isUnseen) label = guidance?.is_box_turn ? "box-play" : "hint";

  const drawing = drawBoard(position, {
    ...view,
    isUnseen,
    numbering: state.player ?? view.near,
    hasWaiting: variantNamed(game ? game.variant : state.next.terms.variant).has_waiting_checkers || position.waiting.some(Boolean),
    cube: cubeOf(state),
    marks: ruling && !ruling.is_unfinished ? ruling.checkers : [],
    arrows: ruling?.put_back ?? (isAdvising ? advised : []),
    doubts: showsRecord && seen ? differences(seen, record) : (objection?.doubts ?? []),
  });
  /** @type {import("../forms.js").Options<boolean>} */
  const options = [
    [false, t("table.seen")],
    [true, t("table.record")],
  ];
  const changeSeat = () => (remember("seat", recall("seat") === "far" ? "near" : "far"), redraw());
  const viewing = h(
    "div",
    { class: "viewing" },
    !isUnseen && choice(t("table.showing"), options, showsRecord, (value) => (memory.showsRecord = value)),
    button("turn", [icon("turn"), t("table.turn")], changeSeat),
  );
  const caption = label && h("p", { class: isAdvising ? "board-label advice" : "board-label" }, t(`label.${label}`));
  return { position, viewing, board: h("div", { class: "board-place" }, drawing, caption) };
}

/** The cube. One that is on offer lies in the middle, already turned. @param {State} state */
function cubeOf(state) {
  const [game, { start }] = [currentGame(state), state.next];
  if (!game) return start?.score ? { value: start.cube, owner: start.cube_owner } : null;
  return cubeIn(game);
}

/** @param {State} state @param {Side} side @param {Position} position */
function drawPlayer(state, side, position) {
  const [game, { start, terms }] = [currentGame(state), state.next];
  const isToAct = game ? !["over", "to-open"].includes(game.phase) && game.actor === side : start?.player === side;
  const score = game ? pointsOf(game, side) : (start?.score?.[SIDES.indexOf(side)] ?? 0);
  const length = game ? game.length : start?.score && terms.length;
  const unit = game?.scores_penalties ? t("table.penalty") : length ? t("table.of", { length }) : t("table.points");
  return h(
    "div",
    { class: "player", "data-side": side, "aria-current": isToAct || undefined },
    token(side),
    h(
      "div",
      { class: "who" },
      isolated(nameOf(game ?? state.next, side)),
      state.pips && h("small", {}, t("table.pips", { count: pips(position, side) })),
    ),
    h("div", { class: "score" }, h("b", {}, score), h("small", {}, unit)),
  );
}

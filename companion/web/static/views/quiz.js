// A player's own blunders, asked again. One that was answered wrongly comes back sooner.

import { get } from "../api.js";
import { fill, html } from "../dom.js";
import { recall, remember } from "../prefs.js";
import { dice, icon } from "../symbols.js";
import { button, field, loaded, remark } from "../widgets.js";
import { decimal, t } from "../words.js";
import { lookingBack } from "./games.js";
import { drawCubeFacts, drawDecision, linkToGame, stakesOf } from "./mistakes.js";

const ERROR = 0.02;
const FIRST_WAIT = 3; // questions; each right answer in a row makes the wait four times as long

export function quizView({ place }) {
  return { element: [lookingBack("quiz"), loaded(() => get("/api/quiz"), ({ blunders }) => drawQuiz(blunders, place))] };
}

const keyOf = ({ game_id, play, kind }) => `${game_id} ${play} ${kind ?? "play"}`;

/** For each question: how many right answers in a row, and at which answer it is next due. */
function recallAnswers() {
  try {
    return { count: 0, questions: {}, ...JSON.parse(recall("quiz")) };
  } catch {
    return { count: 0, questions: {} };
  }
}

function rememberAnswer(blunder, isRight) {
  const { count, questions } = recallAnswers();
  const streak = isRight ? (questions[keyOf(blunder)]?.streak ?? 0) + 1 : 0;
  questions[keyOf(blunder)] = { streak, due: count + FIRST_WAIT * 4 ** streak };
  remember("quiz", JSON.stringify({ count: count + 1, questions }));
}

function nextQuestion(blunders, last) {
  const { count, questions } = recallAnswers();
  const due = (blunder) => (keyOf(blunder) === last ? Infinity : (questions[keyOf(blunder)]?.due ?? count));
  return blunders.reduce((best, blunder) => (due(blunder) < due(best) ? blunder : best));
}

function optionsOf({ kind, choices, equities }) {
  if (!kind) return choices.map((choice) => ({ ...choice, label: choice.steps })).sort((one, other) => one.label.localeCompare(other.label));
  const [take, drop] = [equities["double-take"], equities["double-pass"]];
  const isAnswer = ["wrong-take", "wrong-drop"].includes(kind);
  const worth = isAnswer ? { take: -take, drop: -drop } : { "no-double": equities["no-double"], double: Math.min(take, drop) };
  const best = Math.max(...Object.values(worth));
  return Object.entries(worth).map(([action, equity]) => ({ label: t(`cube.${action}`), loss: best - equity }));
}

function drawQuiz(blunders, place) {
  const names = [...new Set(blunders.map(({ name }) => name))];
  if (names.length === 0) return [html("p", { class: "faint" }, t("quiz.none")), html("a", { class: "button", href: "#/progress" }, t("quiz.to-progress"))];
  const card = html("section", { class: "stack quiz" });
  const onchange = () => (remember("quiz-player", player.value), askNext());
  const player = html("select", { onchange }, names.map((name) => html("option", { value: name, selected: name === recall("quiz-player") }, name)));

  function ask(blunder, chosen) {
    Object.assign(place, { question: keyOf(blunder), chosen });
    const answer = (index, isRight) => {
      rememberAnswer(blunder, isRight);
      ask(blunder, index);
      card.querySelector(".primary").scrollIntoView({ block: "nearest" });
    };
    fill(card, drawQuestion(blunder, chosen, answer, askNext));
  }

  function askNext() {
    ask(nextQuestion(blunders.filter(({ name }) => name === player.value), place.question));
    scrollTo(0, 0);
  }

  const left = blunders.find((blunder) => keyOf(blunder) === place.question);
  if (left) ask(left, place.chosen);
  else askNext();
  return [card, names.length > 1 && field(t("quiz.player"), player)];
}

function drawQuestion(blunder, chosen, answer, askNext) {
  const options = optionsOf(blunder);
  const isAnswered = chosen !== undefined;
  const best = options.reduce((one, other) => (other.loss < one.loss ? other : one));
  const drawOption = (option, index) => {
    const isRight = option.loss < ERROR;
    const loss = isAnswered && html("small", {}, option === best ? t("quiz.best") : decimal(-option.loss, 3));
    const attributes = { class: isAnswered && isRight && "right", "aria-disabled": isAnswered && "true", "aria-pressed": String(index === chosen) };
    return button(`option-${index}`, [option.label, loss], () => answer(index, isRight), attributes);
  };
  const question = blunder.kind ? t(["wrong-take", "wrong-drop"].includes(blunder.kind) ? "quiz.answer" : "quiz.cube", blunder) : t("quiz.play", blunder);
  const words = html("div", { class: "what" }, html("b", {}, question), blunder.uses_cube && html("small", {}, stakesOf(blunder)));
  const verdict =
    isAnswered &&
    (options[chosen].loss < ERROR ? html("p", { class: "remark good" }, icon("green"), t("quiz.right")) : remark(t("quiz.wrong", { best: best.label })));
  return [
    html("div", { class: "moment" }, words, blunder.dice && dice(blunder.dice, blunder.player)),
    drawDecision(blunder, blunder.uses_cube, isAnswered ? best.moves : []),
    html("div", { class: "pair options" }, options.map(drawOption)),
    isAnswered && [
      html("div", { role: "status" }, verdict),
      button("next-question", t("quiz.next"), askNext, { class: "primary" }),
      blunder.kind ? drawCubeFacts(blunder) : html("p", {}, t("quiz.then", { play: blunder.played_steps })),
      linkToGame(blunder),
    ],
  ];
}

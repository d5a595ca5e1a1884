// A player's own blunders, asked again. The table chooses each question, and keeps the results.

import { get, post } from "../api.js";
import { showOnce } from "../forms.js";
import { useLoaded } from "../loading.js";
import { recall, remember } from "../prefs.js";
import { useRemembered } from "../routing.js";
import { classes } from "../screen.js";
import { dice, icon } from "../symbols.js";
import { h } from "../vendor.js";
import { attempt, button, heading, isolated, remark } from "../widgets.js";
import { decimal, t } from "../words.js";
import { historyTabs } from "./games.js";
import { actionOf, drawCubeFacts, drawDecision, linkToGame, stakesOf } from "./mistakes.js";

const ERROR = 0.02;
const STREAKS_AT_A_TIME = 200;

/** The address is `#/quiz`, and then the player's name. @param {ViewProps} props */
export function QuizView({ args: [name] }) {
  const player = new URLSearchParams(`name=${name ?? ""}`).get("name");
  return player ? [heading(t("quiz.tab"), "#/quiz"), h(Questions, { player })] : [historyTabs("quiz"), h(Players, {})];
}

function Players() {
  const { value, instead } = useLoaded(() =>
    handOverStreaks().then(() => /** @type {Promise<{ players: string[] }>} */ (get("/api/quiz"))),
  );
  if (!value) return instead;
  const links = value.players.map((name) => h("a", { class: "button", href: `#/quiz/${encodeURIComponent(name)}` }, isolated(name)));
  if (links.length) return [h("h2", {}, t("quiz.player")), h("div", { class: "buttons" }, links)];
  return [h("p", { class: "faint" }, t("quiz.none")), h("a", { class: "button", href: "#/progress" }, t("quiz.to-progress"))];
}

/** Gives the table the results that earlier releases kept on the phone. */
async function handOverStreaks() {
  const kept = [...(recall("quiz") ?? "").matchAll(/"(\d+ \d+ [a-z-]+)":\{"streak":(\d+)/g)].map(([, key, streak]) => [
    key,
    Number(streak),
  ]);
  while (kept.length) await post("/api/quiz/streaks", { streaks: Object.fromEntries(kept.splice(0, STREAKS_AT_A_TIME)) });
  if (recall("quiz")) remember("quiz", "");
}

/** @param {{ player: string }} props */
function Questions({ player }) {
  const [answered, setAnswered] = useRemembered("answered", /** @type {{ question: Blunder, chosen: number } | null} */ (null));
  const { value, instead } = useLoaded(async () => {
    const { question } = answered ?? /** @type {{ question: Blunder | null }} */ (await get("/api/quiz/next", { player }));
    return { question, answered };
  }, [answered]);
  const question = answered?.question ?? value?.question;
  if (!answered && (!value || value.answered)) return instead;
  if (!question) return h("p", { class: "faint" }, t("quiz.none"));

  const options = optionsOf(question);
  const best = options.reduce((one, other) => (other.loss < one.loss ? other : one));
  const buttons = options.map((option, index) => {
    const isRight = option.loss < ERROR;
    const answer = async () =>
      (await attempt(() => post("/api/quiz/answer", { key: question.key, is_right: isRight }))) && setAnswered({ question, chosen: index });
    const loss = answered && h("small", {}, option === best ? t("quiz.best") : decimal(-option.loss, 3));
    const attributes = {
      class: classes(answered && isRight && "right"),
      "aria-disabled": Boolean(answered),
      "aria-pressed": index === answered?.chosen,
    };
    return button(`option-${index}`, [option.label, loss], answer, attributes);
  });
  const asking = t(!question.kind ? "quiz.play" : isAnswerToDouble(question) ? "quiz.answer" : "quiz.cube", { name: question.name });
  const words = h("div", { class: "what" }, h("b", {}, asking), question.uses_cube && h("small", {}, stakesOf(question)));
  const right = h("p", { class: "remark good" }, icon("green"), t("quiz.right"));
  return h(
    "section",
    { class: "stack quiz" },
    h("div", { class: "moment" }, words, !question.kind && dice(question.dice, question.player)),
    drawDecision(question, question.uses_cube, answered ? best.moves : []),
    h("div", { class: "pair options" }, buttons),
    answered && [
      h("div", { role: "status" }, options[answered.chosen].loss < ERROR ? right : remark(t("quiz.wrong", { best: best.label }))),
      button("next-question", t("quiz.next"), () => (setAnswered(null), scrollTo(0, 0)), { class: "primary", ref: showOnce }),
      question.kind ? drawCubeFacts(question) : h("p", {}, t("quiz.then", { play: question.played_steps })),
      linkToGame(question, actionOf(question)),
    ],
  );
}

/** @param {CubeMistake} mistake */
const isAnswerToDouble = ({ kind }) => !kind.endsWith("-double");

/** @param {Blunder} blunder @returns {{ label: string, loss: number, moves?: Move[] }[]} */
function optionsOf(blunder) {
  if (!blunder.kind) return blunder.choices.map((each) => ({ ...each, label: each.steps })).sort((a, b) => a.label.localeCompare(b.label));
  const { "no-double": noDouble, "double-take": take, "double-pass": drop, "double-beaver": beaver } = blunder.equities;
  const answers = { take: -take, drop: -drop, ...(beaver !== undefined && { beaver: -beaver }) };
  const double = -Math.max(...Object.values(answers));
  const worth = Object.entries(isAnswerToDouble(blunder) ? answers : { "no-double": noDouble, double });
  const best = Math.max(...worth.map(([, equity]) => equity));
  return worth.map(([action, equity]) => ({ label: t(`cube.${action}`), loss: best - equity }));
}

// Takes a person through the doubtful lines of a transcript, one key each.

import { get, post, request } from "../api.js";
import { drawBoard } from "../board.js";
import { fill, html, part } from "../dom.js";
import { currentKey, keepKey, takeKeyFromLink } from "../keys.js";
import { viewpoint } from "../layout.js";
import { opponent, startOf } from "../position.js";
import { recall } from "../prefs.js";
import { icon } from "../symbols.js";
import { ignoreDoubleTaps } from "../taps.js";
import { attempt, button, notify, remark } from "../widgets.js";
import { loadWords, t } from "../words.js";
import { amend } from "./amend.js";
import { clipPlayer } from "./clip.js";
import { describe } from "./describe.js";

const TOO_SOON = 450; // milliseconds; a key that is struck twice must not answer the next doubt

takeKeyFromLink();
ignoreDoubleTaps();
await loadWords();
const theme = recall("theme") ?? "auto";
const isDark = theme === "dark" || (theme === "auto" && matchMedia("(prefers-color-scheme: dark)").matches);
document.documentElement.dataset.theme = isDark ? "dark" : "light";

const main = document.querySelector("main");
const [header, question, board, options, actions] = ["header", "h2", "div", "div", "div"].map((tag) => html(tag));
const player = clipPlayer();
const turns = part({ class: "turns card" }, listTurns);
options.className = "options";
actions.className = "buttons";

let state = null;
let index = 0;
let isBusy = false;
let answeredAt = -Infinity;

const current = () => state.lines[index];

function nextDoubt(from) {
  const order = state.lines.map((_, step) => (from + step) % state.lines.length);
  return order.find((each) => !state.lines[each].sure);
}

function nearest(time) {
  const apart = state.lines.map((line) => Math.abs(line.t - time));
  return Math.max(apart.indexOf(Math.min(...apart)), 0);
}

function goTo(wanted) {
  index = Math.max(Math.min(wanted ?? index, state.lines.length - 1), 0);
  draw();
}

async function change(path, body, complain = notify) {
  if (isBusy || performance.now() - answeredAt < TOO_SOON) return false;
  isBusy = true;
  main.setAttribute("aria-busy", "true");
  const wasInDoubt = path === "answer" && !current().sure;
  // No time limit: after an early answer, the rest of a long match is worked out again.
  const sending = { body: { ...body, revision: state.revision }, signal: null };
  const isTaken = await attempt(async () => (state = await (await request(`/api/transcript/${path}`, sending)).json()), complain);
  if (!isTaken) state = await get("/api/transcript").catch(() => state);
  const changed = isTaken && state.changed !== null ? nearest(state.changed) : index;
  goTo((isTaken && wasInDoubt ? nextDoubt(changed) : null) ?? changed);
  isBusy = false;
  answeredAt = isTaken ? performance.now() : -Infinity;
  setTimeout(() => main.setAttribute("aria-busy", String(isBusy)), isTaken ? TOO_SOON : 0);
  return isTaken;
}

const sendAnswer = (answer, complain) => change("answer", answer, complain);

function choose({ kind, player, dice, position, points }) {
  const details = kind === "play" ? { dice, position } : kind === "end" ? { points } : {};
  return sendAnswer({ t: current().t, kind, player, ...details });
}

function addMissing() {
  const [line, earlier] = [current(), state.lines[index - 1]];
  const [option] = line.options;
  const before = option.before ?? earlier?.options[0].position;
  const draft = { t: ((earlier?.t ?? 0) + line.began) / 2, kind: "play", player: opponent(option.player), before };
  amend(t("transcript.missing"), line, draft, sendAnswer);
}

async function finish() {
  if (!(await attempt(() => post("/api/transcript/finish")))) return;
  state = null;
  fill(main, html("h1", {}, t("transcript.finished")), html("p", {}, t("transcript.close")));
}

// Each is [key, words, what it does].
const ACTIONS = [
  ["e", "other", () => amend(t("transcript.other"), current(), current().options[0], sendAnswer)],
  ["x", "never", () => change("answer", { ...current().options[0], happened: false })],
  ["m", "missing", addMissing],
  ["u", "undo", () => change("undo", {})],
  ["n", "next", () => goTo(nextDoubt(index + 1))],
];

function showOption(shown) {
  const line = current();
  const { before, position, arrows, player: numbering } = line.options[shown];
  const lastSeen = state.lines.slice(0, index).findLast((each) => each.options[0].position)?.options[0].position;
  const drawn = (arrows.length ? before : position) ?? before ?? lastSeen ?? startOf("backgammon");
  fill(board, drawBoard(drawn, { ...viewpoint(line.seating), arrows, numbering }));
  [...options.children].forEach((each, number) => each.classList.toggle("shown", number === shown));
}

function listTurns(lines) {
  return lines.map((line, number) => {
    const mark = !line.sure ? ["amber", "doubt"] : line.answered ? ["green", "answered"] : null;
    const content = [
      html("time", {}, line.moment),
      describe(line, line.options[0]),
      mark && [icon(mark[0]), html("span", { class: "unseen" }, t(`transcript.${mark[1]}`))],
    ];
    return [
      line.game !== lines[number - 1]?.game && html("h2", {}, t("transcript.game", { number: line.game })),
      button(`line-${number}`, content, () => goTo(number), { class: !line.sure && "in-doubt" }),
    ];
  });
}

function drawLine(line) {
  const asking = line.sure ? (line.answered ? "answered" : "sure") : "doubt";
  fill(question, `${t("transcript.game", { number: line.game })}, ${line.moment}: ${t(`transcript.${asking}`)}`);
  const offered = line.options.map((option, number) => {
    const preview = () => showOption(number);
    const content = [html("kbd", {}, number + 1), describe(line, option)];
    return button(`option-${number + 1}`, content, () => choose(option), { onpointerenter: preview, onfocus: preview });
  });
  fill(options, offered);
  showOption(0);
  player.show(line, state.lines[nextDoubt(index + 1)]);
  sessionStorage.setItem("bgref.transcript", `${line.t} ${state.title}`);
}

function draw() {
  const count = state.lines.filter((line) => !line.sure).length;
  const left = count ? t("transcript.left", { count }) : t("transcript.none-left");
  fill(
    header,
    html("h1", {}, html("bdi", {}, state.title)),
    html("p", { class: count ? "count" : "count none", role: "status" }, left),
    button("finish", t("transcript.finish"), finish),
  );
  const isOff = { undo: !state.answers, next: !count };
  fill(actions, ACTIONS.map(([key, name, act]) =>
    button(name, [html("kbd", {}, key.toUpperCase()), t(`transcript.${name}`)], act, { disabled: isOff[name] ?? !current() }),
  ));
  turns.show(state.lines);
  if (!current()) return fill(options);
  drawLine(current());
  turns.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = turns.querySelector(`[data-id="line-${index}"]`);
  row.setAttribute("aria-current", "true");
  const isInSight = row.offsetTop >= turns.scrollTop && row.offsetTop + row.offsetHeight <= turns.scrollTop + turns.clientHeight;
  if (!isInSight) turns.scrollTop = row.offsetTop - turns.clientHeight / 2;
}

function onkeydown(event) {
  if (!state || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
  const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
  const action = ACTIONS.find(([key]) => key === event.key.toLowerCase());
  const id = /^[1-9]$/.test(event.key) ? `option-${event.key}` : action?.[1];
  if (step && event.target.tagName !== "VIDEO") goTo(index + step);
  else if (event.key === " " && event.target === document.body) player.toggle();
  else if (id) event.repeat || main.querySelector(`[data-id="${id}"]`)?.click();
  else return;
  event.preventDefault();
}

async function open() {
  try {
    state = await get("/api/transcript");
  } catch (error) {
    const words = error.reason === "no-key" ? t("transcript.no-key") : t("transcript.gone");
    return fill(main, remark(words), button("retry", t("retry"), open));
  }
  keepKey(currentKey(), "player");
  const work = html("div", { class: "stack" }, question, html("div", { class: "views" }, player, board), options, actions, html("small", {}, t("transcript.keys")));
  fill(main, header, html("div", { class: "desk" }, work, turns));
  const [, time, title] = /^(\S+) (.*)$/.exec(sessionStorage.getItem("bgref.transcript") ?? "") ?? [];
  goTo(title === state.title ? nearest(Number(time)) : nextDoubt(0));
}

addEventListener("keydown", onkeydown);
addEventListener("hashchange", () => takeKeyFromLink() && open());
await open();

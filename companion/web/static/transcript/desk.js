// Takes a person through the doubtful lines of a transcript, one key each.

import { Refusal, get, getFile, post, saveFile } from "../api.js";
import { drawBoard } from "../board.js";
import { viewpoint } from "../layout.js";
import { useTask } from "../loading.js";
import { opponent } from "../position.js";
import { classes } from "../screen.js";
import { icon } from "../symbols.js";
import { h, useRef, useState } from "../vendor.js";
import { attempt, button, confirmFirst, isolated } from "../widgets.js";
import { t } from "../words.js";
import { Clip } from "./clip.js";
import { describe } from "./describe.js";
import { amend, editDetails } from "./sheets.js";

const TOO_SOON = 450; // milliseconds; a key that is struck twice must not answer the next doubt
export const PATH = "/api/transcript";
const BOOKMARK = "bgref.transcript";
/** @type {Record<string, number>} */
const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/** @param {Line[]} lines @param {number} from */
function nextDoubt(lines, from) {
  return lines.map((_, step) => (from + step) % lines.length).find((index) => !lines[index].sure);
}

/** @param {Line[]} lines @param {number} time */
function nearest(lines, time) {
  const apart = lines.map((line) => Math.abs(line.t - time));
  return Math.max(apart.indexOf(Math.min(...apart)), 0);
}

/** @param {Transcript} transcript */
function fetchMatchFiles({ matches }) {
  return Promise.all(Array.from({ length: matches }, (_, index) => getFile(`${PATH}/file?match=${index + 1}`)));
}

/** The transcript, the line that is shown, and the function that changes them. @param {Transcript} first */
function useTranscript(first) {
  const [transcript, setTranscript] = useState(first);
  const [wanted, setIndex] = useState(() => {
    const [, time, title] = /^(\S+) (.*)$/.exec(sessionStorage.getItem(BOOKMARK) ?? "") ?? [];
    return title === first.title ? nearest(first.lines, Number(time)) : (nextDoubt(first.lines, 0) ?? 0);
  });
  const [isBusy, setBusy] = useState(false);
  const revision = useRef(0); // a sheet outlives the drawing that opened it
  revision.current = transcript.revision;
  const index = Math.max(Math.min(wanted, transcript.lines.length - 1), 0);
  const line = transcript.lines.at(index);
  useTask(() => line && sessionStorage.setItem(BOOKMARK, `${line.t} ${transcript.title}`), [line]);

  const catchUp = async () => setTranscript(await /** @type {Promise<Transcript>} */ (get(PATH)).catch(() => transcript));

  /** @param {string} route @param {object} body */
  async function change(route, body) {
    setBusy(true);
    // No time limit: after an early answer, the rest of a long match is worked out again.
    const answer = await /** @type {Promise<Transcript>} */ (post(`${PATH}/${route}`, { ...body, revision: revision.current }, null)).catch(
      Refusal.only,
    );
    if (answer instanceof Refusal) {
      await catchUp();
      setBusy(false);
      throw answer;
    }
    const changed = typeof answer.changed === "number" ? nearest(answer.lines, answer.changed) : index;
    const hasNewDoubt = answer.lines.some((each) => !each.sure && transcript.lines[nearest(transcript.lines, each.t)]?.sure);
    const goesOn = route === "answer" && (!line?.sure || hasNewDoubt);
    setTranscript(answer);
    setIndex((goesOn ? nextDoubt(answer.lines, changed) : null) ?? changed);
    setTimeout(setBusy, TOO_SOON, false);
  }

  return { transcript, index, line, isBusy, setIndex, change, catchUp };
}

/** Buttons that download the match files once more. @param {Finished} finished */
export function downloads({ files }) {
  return files.map((file, index) => button(`file-${index}`, t("transcript.download-file", { name: file.name }), () => saveFile(file)));
}

/** `removesVideo` if finishing does. @param {{ first: Transcript, onFinish: (finished: Finished) => void, removesVideo?: boolean }} props */
export function Desk({ first, onFinish, removesVideo }) {
  const { transcript, index, line, isBusy, setIndex, change, catchUp } = useTranscript(first);
  const { lines, variant } = transcript;
  const count = lines.filter((each) => !each.sure).length;
  /** @param {object} body */
  const answer = (body) => change("answer", body);
  /** @param {() => Promise<unknown>} work */
  const unlessBusy = (work) => isBusy || attempt(work);
  useKeys((by) => setIndex(Math.max(index + by, 0)), [index]);

  async function finish() {
    const files = await fetchMatchFiles(transcript);
    const finishing = /** @type {Promise<{ games?: number[] }>} */ (post(`${PATH}/finish`, { revision: transcript.revision }, null));
    const { games = [] } = await finishing.catch((error) => catchUp().then(() => Promise.reject(error)));
    files.forEach(saveFile);
    onFinish({ files, games });
  }

  function finishIfSure() {
    if (!removesVideo || !count) return attempt(finish);
    confirmFirst(t("transcript.left", { count }), t("video.finish-anyway"), () => attempt(finish), t("video.finish-means"));
  }

  /** @param {Line} before */
  function addBefore(before) {
    const [[option], earlier] = [before.options, lines[index - 1]];
    const facts = { t: ((earlier?.t ?? 0) + before.began) / 2, kind: "play", player: opponent(option.player), dice: null, position: null };
    amend(t("transcript.missing"), variant, before, { ...option, ...facts, before: option.before ?? earlier?.options[0].position }, answer);
  }

  /** @type {(key: string, name: string, work: (() => unknown) | undefined | false) => Content} */
  const action = (key, name, work) =>
    button(`key-${key}`, [h("kbd", {}, key.toUpperCase()), t(`transcript.${name}`)], () => work && work(), { disabled: !work });
  const actions = [
    action("e", "other", line && (() => amend(t("transcript.other"), variant, line, line.options[0], answer))),
    action("x", "never", line && (() => unlessBusy(() => answer({ ...answerOf(line, line.options[0]), happened: false })))),
    action("m", "missing", line && (() => addBefore(line))),
    action("u", "undo", transcript.answers > 0 && (() => unlessBusy(() => change("undo", {})))),
    action("n", "next", count > 0 && (() => setIndex(nextDoubt(lines, index + 1) ?? index))),
  ];
  const header = h(
    "header",
    {},
    h("h1", {}, isolated(transcript.title)),
    h(
      "p",
      { class: classes("count", !count && "none"), role: "status" },
      count ? t("transcript.left", { count }) : t("transcript.none-left"),
    ),
    button("details", t("transcript.details"), () => editDetails(transcript.details, (body) => change("details", body))),
    button("download", t("transcript.download"), () => attempt(async () => (await fetchMatchFiles(transcript)).forEach(saveFile))),
    button("finish", t("transcript.finish"), finishIfSure),
  );
  const question = line && h(Question, { transcript, index, onChoose: (option) => unlessBusy(() => answer(answerOf(line, option))) });
  const work = h(
    "div",
    { class: "stack" },
    question,
    h("div", { class: "buttons" }, actions),
    h("small", { class: "keys" }, t("transcript.keys")),
  );
  const turns = h(Turns, { lines, index, onChoose: setIndex });
  return h("div", { class: "transcript stack", "aria-busy": isBusy }, header, h("div", { class: "desk" }, work, turns));
}

/** @param {Line} line @param {LineOption} option */
function answerOf(line, { kind, player, dice, position, points }) {
  return { t: line.t, kind, player, ...{ play: { dice, position }, end: { points } }[kind] };
}

/**
 * The arrows step, the space bar stops the clip, and any other key taps its button.
 * @param {(by: number) => void} step @param {unknown[]} inputs
 */
function useKeys(step, inputs) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
    const [video, control] = [
      document.querySelector("video"),
      document.querySelector(`[data-id="key-${CSS.escape(event.key.toLowerCase())}"]`),
    ];
    if (event.key in STEPS && event.target !== video) step(STEPS[event.key]);
    else if (event.key === " " && event.target === document.body) video?.paused ? video.play().catch(() => {}) : video?.pause();
    else if (control instanceof HTMLElement) event.repeat || control.click();
    else return;
    event.preventDefault();
  }
  useTask((signal) => addEventListener("keydown", onKey, { signal }), inputs);
}

/**
 * One line, with its clip and its options.
 * @param {{ transcript: Transcript, index: number, onChoose: (option: LineOption) => unknown }} props
 */
function Question({ transcript: { lines, variant }, index, onChoose }) {
  const line = lines[index];
  const [preview, setPreview] = useState({ line, number: 0 });
  const shown = preview.line === line ? preview.number : 0;
  const { before, position, arrows, player: numbering } = line.options[shown];
  const lastSeen = lines.slice(0, index).findLast((each) => each.options[0].position)?.options[0].position;
  const view = { ...viewpoint(line.seating), hasWaiting: variant.has_waiting_checkers, arrows, numbering };
  const board = drawBoard((arrows.length ? before : position) ?? before ?? lastSeen ?? variant.start, view);
  const options = line.options.map((option, number) => {
    const show = () => setPreview({ line, number });
    const note =
      line.answered && !number ? t("transcript.yours") : line.answered && option.is_first_reading ? t("transcript.first-reading") : "";
    const attributes = { class: classes(number === shown && "shown"), onPointerEnter: show, onFocus: show };
    return button(`key-${number + 1}`, [h("kbd", {}, number + 1), describe(line, option, note)], () => onChoose(option), attributes);
  });
  const standing = t(`transcript.${line.answered ? "answered" : line.sure ? "sure" : "doubt"}`);
  return [
    h("h2", {}, `${t("transcript.game", { number: line.game })}, ${line.moment}: ${standing}`),
    h("div", { class: "views" }, h(Clip, { line, next: lines[nextDoubt(lines, index + 1) ?? -1] }), h("div", {}, board)),
    h("div", { class: "options" }, options),
  ];
}

/** @param {{ lines: Line[], index: number, onChoose: (index: number) => void }} props */
function Turns({ lines, index, onChoose }) {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  useTask(() => {
    const [list, row] = [ref.current, ref.current?.querySelector("[aria-current]")];
    if (!list || !(row instanceof HTMLElement)) return;
    const isInSight = row.offsetTop >= list.scrollTop && row.offsetTop + row.offsetHeight <= list.scrollTop + list.clientHeight;
    if (!isInSight) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }, [index]);
  const rows = lines.map((line, number) => {
    const words = h("span", { class: "unseen" }, t(line.sure ? "transcript.answered" : "transcript.doubt"));
    const mark = (!line.sure || line.answered) && [icon(line.sure ? "green" : "amber"), words];
    const attributes = { class: classes(!line.sure && "in-doubt"), "aria-current": number === index || undefined };
    return [
      line.game !== lines[number - 1]?.game && h("h2", {}, t("transcript.game", { number: line.game })),
      button(`line-${number}`, [h("time", {}, line.moment), describe(line, line.options[0]), mark], () => onChoose(number), attributes),
    ];
  });
  return h("div", { class: "turns card", ref }, rows);
}

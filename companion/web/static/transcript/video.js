// A video's way to a match file: it is chosen, sent, read, checked and kept.

import { Refusal, get } from "../api.js";
import { useProblem } from "../forms.js";
import { useLoaded, useTask } from "../loading.js";
import { redraw } from "../screen.js";
import { h, useState } from "../vendor.js";
import { attempt, button, confirmFirst, heading, isolated, remark } from "../widgets.js";
import { inMyLanguage, t } from "../words.js";
import { Choosing, fileChooser, megabytes } from "./choosing.js";
import { Desk, PATH, downloads } from "./desk.js";
import { change, isSending, nextPart, sending, watch } from "./sending.js";

/** `isAlone` where there is no table's page around it. @param {{ isAlone: boolean }} props */
export function VideoFlow({ isAlone }) {
  const [finished, setFinished] = useState(/** @type {Finished | null} */ (null));
  useTask(watch);
  const { upload, trouble } = sending;
  const title = heading(t("video.title"), isAlone ? undefined : "#/games");
  if (finished) return [title, drawFinished(finished, isAlone, () => setFinished(null))];
  if (!upload) return [title, trouble ? remark(trouble.message) : h("p", { class: "faint" }, t("loading"))];

  const { id, stage } = upload;
  const isCutOff = trouble?.reason === "unreachable";
  const words = isCutOff && isSending() ? t("video.cut-off") : isCutOff && isAlone ? t("video.gone") : trouble?.message;
  const remarks = h("div", { class: "stack", role: "alert" }, [words ?? [], upload.faults.map(inMyLanguage)].flat().map(remark));
  if (stage === "none" || upload.may_retry === false) return [title, h(Choosing, { key: id, variants: upload.variants, remarks })];

  const discard = () => attempt(() => change("/discard", { id }));
  const askFirst = () => confirmFirst(t("video.discard-question"), t("video.discard"), discard, t("video.discard-means"));
  const retry = button("retry", t("retry"), () => attempt(() => change("/retry", { id })), { class: "primary" });
  return [
    stage !== "checking" && title,
    remarks,
    stage === "checking" ? h(Checking, { key: id, onFinish: setFinished }) : stage === "failed" ? retry : h(Working, { upload }),
    button("discard", t("video.discard"), askFirst, { class: "quiet" }),
  ];
}

/** @param {{ upload: Upload }} props */
function Working({ upload: { stage, parts, share, seconds_left, is_game_on } }) {
  const problem = useProblem();
  const wanted = isSending() ? undefined : nextPart();
  /** @param {"size" | "received"} count */
  const total = (count) => parts.reduce((sum, part) => sum + part[count], 0);

  /** @param {import("./choosing.js").Marked} files */
  function goOn(files) {
    const known = files.filter(([mark]) => parts.some((part) => part.mark === mark && part.received < part.size));
    if (known.length === 0) throw new Refusal({ reason: "other-file" });
    sending.files = new Map([...sending.files, ...known]);
    redraw();
  }

  const isComing = stage === "sending";
  const value = isComing ? total("received") / total("size") : share;
  const step = t(`video.stage.${wanted ? "stopped" : stage}`);
  const left = typeof seconds_left === "number" && t("video.left", { count: Math.max(Math.round(seconds_left / 60), 1) });
  const detail = isComing ? t("video.sent", { sent: megabytes(total("received")), size: megabytes(total("size")) }) : left;
  const advice = t(!isComing ? "video.may-leave" : is_game_on ? "video.slowly" : "video.stay");
  return [
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, isolated(parts.map((part) => part.name).join(", "))),
      h("p", { role: "status" }, step),
      // A bar that has had a value cannot go back to having none.
      h("progress", { key: value === undefined, max: 1, "aria-label": step, ...(value === undefined ? {} : { value }) }),
      detail && h("small", {}, detail),
    ),
    h("p", { class: wanted ? undefined : "faint" }, wanted ? t("video.choose-again", { name: wanted.name }) : advice),
    wanted && [problem.line, fileChooser(t("video.go-on"), true, problem, goOn)],
  ];
}

/** @param {{ onFinish: (finished: Finished) => void }} props */
function Checking({ onFinish }) {
  const { value: first, instead } = useLoaded(() => /** @type {Promise<Transcript>} */ (get(PATH)));
  return first ? h(Desk, { first, onFinish, removesVideo: true }) : instead;
}

/** @param {Finished} finished @param {boolean} isAlone @param {() => void} onNext */
function drawFinished(finished, isAlone, onNext) {
  return [
    h("h2", {}, t("video.finished", { count: finished.games.length })),
    h("p", {}, t("video.finished-means")),
    isAlone ? h("p", {}, t("video.where")) : h("a", { class: "button primary", href: `#/game/${finished.games[0]}` }, t("video.open")),
    h("div", { class: "buttons" }, downloads(finished), button("next", t("video.another"), onNext)),
  ];
}

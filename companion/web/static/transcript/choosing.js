// Choosing the files of a video, and saying who played for what.

import { Refusal } from "../api.js";
import { form, select, submit, useProblem, worded } from "../forms.js";
import { classes } from "../screen.js";
import { icon } from "../symbols.js";
import { h, useState } from "../vendor.js";
import { button, isolated } from "../widgets.js";
import { language, t } from "../words.js";
import { change, markOf, sending } from "./sending.js";
import { useDetails } from "./sheets.js";

const VIDEOS = "video/*,.mkv,.mts,.m2ts"; // some systems do not know the last three
const NO_DETAILS = { names: ["", ""], length: 0, score: [0, 0], is_crawford: false, event: "", date: "" };

/** @typedef {[mark: string, file: File][]} Marked */

/** @param {number} bytes */
export function megabytes(bytes) {
  return (bytes && Math.max(bytes / 1e6, 0.1)).toLocaleString(language, {
    style: "unit",
    unit: "megabyte",
    maximumFractionDigits: bytes < 1e7 ? 1 : 0,
  });
}

/**
 * A button that opens the system's chooser. A camera numbers its parts, so they come in the order of their names.
 * @param {string} label @param {boolean} isPrimary @param {ReturnType<typeof useProblem>} problem @param {(files: Marked) => void} onChoose
 */
export function fileChooser(label, isPrimary, problem, onChoose) {
  /** @param {HTMLInputElement} input */
  async function take(input) {
    const files = [...(input.files ?? [])].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    input.value = "";
    const marks = await Promise.all(files.map(markOf)).catch(() => Promise.reject(new Refusal({ reason: "unreadable-file" })));
    onChoose(files.map((file, index) => [marks[index], file]));
  }
  const input = h("input", {
    type: "file",
    accept: VIDEOS,
    multiple: true,
    onChange: ({ currentTarget }) => problem.attempt(() => take(currentTarget)),
  });
  return h("label", { class: classes("button choosing", isPrimary && "primary") }, label, input);
}

/** `remarks` are about the last video, and go when another is chosen. @param {{ variants: string[], remarks: Content }} props */
export function Choosing({ variants, remarks }) {
  const [variant, setVariant] = useState(/** @type {string | null} */ (null));
  const [files, setFiles] = useState(/** @type {Marked} */ ([]));
  const [{ chosen, basic }, problem] = [useDetails(NO_DETAILS), useProblem()];

  function begin() {
    sending.files = new Map(files);
    return change("", { parts: files.map(([mark, { name, size }]) => ({ name, size, mark })), details: chosen, variant });
  }

  const rows = files.map(([mark, { name, size }], index) => {
    const others = files.filter((_, each) => each !== index);
    const moveUp = () => setFiles([...others.slice(0, index - 1), files[index], ...others.slice(index - 1)]);
    return h(
      "li",
      { key: mark },
      h("span", {}, isolated(name), h("small", {}, megabytes(size))),
      index > 0 && button(`earlier-${index}`, icon("back"), moveUp, { class: "round", "aria-label": t("video.earlier", { name }) }),
      button(`remove-${index}`, "×", () => setFiles(others), { class: "round", "aria-label": t("video.remove", { name }) }),
    );
  });
  /** @type {import("../forms.js").Options<string | null>} */
  const games = [[null, t("start.by-set-up")], ...worded("variant", variants)];
  const isChosen = files.length > 0;
  return form(
    () => problem.attempt(begin),
    isChosen ? h("ol", { class: "parts card stack" }, rows) : [remarks, h("p", {}, t("video.about"))],
    fileChooser(t(isChosen ? "video.add" : "video.choose"), !isChosen, problem, (more) =>
      setFiles((old) => [...new Map([...old, ...more])]),
    ),
    isChosen && [basic, h("small", {}, t("video.colours")), select(t("video.game"), games, variant, setVariant)],
    problem.line,
    isChosen && submit(t("video.go")),
  );
}

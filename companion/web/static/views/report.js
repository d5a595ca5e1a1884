// "That was wrong": saves the last few turns in a file, which the players may send to whoever mends the referee.

import { getFile, saveFile } from "../api.js";
import { attempt, button, notify } from "../widgets.js";
import { t } from "../words.js";

/** @param {() => void} [closeSheet] */
export function reportButton(closeSheet) {
  const save = async () => {
    const file = await getFile("/api/report", { body: {} });
    saveFile(file);
    notify(t("report.saved", { name: file.name }));
  };
  return button("report", t("report.button"), () => (closeSheet?.(), attempt(save)), { class: closeSheet ? "" : "report" });
}

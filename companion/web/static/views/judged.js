// The picture behind the referee's present objection.

import { get } from "../api.js";
import { fill, html } from "../dom.js";
import { fetchPicture, judgedPicture } from "../picture.js";
import { sheet } from "../widgets.js";
import { inMyLanguage, t } from "../words.js";

/** A mere reminder that the play is not finished needs none. */
export function hasJudgedPicture({ objection, light }) {
  return Boolean(objection) && (light === "red" || !objection.ruling?.is_unfinished);
}

export function judgedPart(signal) {
  const element = html("figure", { class: "judged", hidden: true });
  let [shown, url, ruling] = [null, null, null];
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));

  async function update(state) {
    const wanted = hasJudgedPicture(state) ? state.revision : null;
    if (wanted === shown) return;
    [shown, ruling] = [wanted, state.objection?.ruling];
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

  const enlarge = () => {
    const picture = !element.hidden && element.firstChild.cloneNode(true);
    const explanation = ruling && html("p", {}, inMyLanguage(ruling.sentence));
    sheet(t("table.judged"), () => [picture || html("p", {}, t("game.picture-failed")), explanation], t("close"));
  };
  return { element, update, enlarge };
}

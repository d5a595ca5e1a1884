// The picture behind the referee's present objection.

import { get } from "../api.js";
import { useLoaded, useObjectUrl } from "../loading.js";
import { fetchPicture, judgedPicture } from "../picture.js";
import { h } from "../vendor.js";
import { sheet } from "../widgets.js";
import { inMyLanguage, t } from "../words.js";

/** A mere reminder that the play is not finished needs no picture. @param {State} state */
export function hasJudgedPicture({ objection, light }) {
  return objection !== null && (light === "red" || !objection.ruling?.is_unfinished);
}

/** @param {State} state @param {boolean} maySee */
export function useJudgedPicture(state, maySee) {
  const wanted = maySee && hasJudgedPicture(state) ? `${state.revision} ${state.objection?.ruling?.sentence.en}` : null;
  const { value } = useLoaded(async () => {
    if (wanted === null) return null;
    const [url, reading] = await Promise.all([fetchPicture("/api/judged.jpg"), /** @type {Promise<Reading>} */ (get("/api/judged"))]);
    return { wanted, url, reading };
  }, [wanted]);
  useObjectUrl(value?.url);
  const picture = () => value?.wanted === wanted && judgedPicture(value.url, value.reading, t("table.judged"));
  const ruling = state.objection?.ruling;
  const explained = () => [picture() || h("p", {}, t("game.picture-failed")), ruling && h("p", {}, inMyLanguage(ruling.sentence))];
  return {
    figure: picture() && h("figure", { class: "judged" }, picture(), h("figcaption", {}, t("table.judged"))),
    enlarge: () => sheet(t("table.judged"), explained, t("close")),
  };
}

// The page of `bgref transcribe --review`.

import { h, useState } from "../vendor.js";
import { t } from "../words.js";
import { Desk, PATH, downloads } from "./desk.js";
import { openLonePage } from "./lone-page.js";

/** @param {{ first: Transcript }} props */
function Review({ first }) {
  const [finished, onFinish] = useState(/** @type {Finished | null} */ (null));
  if (!finished) return h(Desk, { first, onFinish });
  return [h("h1", {}, t("transcript.finished")), h("p", {}, t("transcript.close")), h("div", { class: "buttons" }, downloads(finished))];
}

await openLonePage(PATH, Review, "transcript.gone");

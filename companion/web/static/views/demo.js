// The demo's guide.

import { post } from "../api.js";
import { part } from "../dom.js";
import { live } from "../live.js";
import { attempt, button } from "../widgets.js";
import { t } from "../words.js";

export function demoGuide() {
  const rewind = () => button("rewind", t("table.rewind"), () => attempt(() => post("/api/rewind")));
  const element = part({ class: "stack" }, (isDemo) => isDemo && rewind());
  return { element, update: () => element.show(live.isDemo && live.role === "player") };
}

// For a phone that has no key.

import { post } from "../api.js";
import { useProblem } from "../forms.js";
import { keepKey, tryKey } from "../keys.js";
import { live, reconnect } from "../live.js";
import { leaveFor } from "../routing.js";
import { h, useRef } from "../vendor.js";
import { button, heading, remark } from "../widgets.js";
import { t } from "../words.js";
import { languageChoice } from "./settings.js";

export function PairView() {
  const problem = useProblem();
  const key = useRef(""); // the table lets one phone in, so a second request would be refused
  const pair = async () => {
    key.current ||= /** @type {{ key: string }} */ (await post("/api/pair")).key;
    keepKey(key.current, "player");
    live.hadBadLink = false;
    tryKey(null);
    leaveFor("/");
    reconnect();
  };
  return [
    h("img", { src: "/static/icon.svg", alt: "", width: 72, height: 72 }),
    heading(t("pair.title")),
    h("div", { class: "stack", role: "status" }, live.hadBadLink && remark(t("pair.bad-link"))),
    h(
      "ol",
      { class: "steps" },
      ["hold", "pick", "tap"].map((step) => h("li", {}, t(`pair.${step}`))),
    ),
    button("pair", t("pair.go"), () => problem.attempt(pair), { class: "primary" }),
    problem.line,
    h("p", { class: "faint" }, t("pair.or")),
    languageChoice(),
  ];
}

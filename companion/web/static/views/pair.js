// For a phone that has no key.

import { post } from "../api.js";
import { html, part } from "../dom.js";
import { keepKey, tryKey } from "../keys.js";
import { live, reconnect } from "../live.js";
import { attempt, button, heading, problemLine, remark } from "../widgets.js";
import { t } from "../words.js";
import { languageChoice } from "./more.js";

export function pairView() {
  const problem = problemLine();
  const badLink = part({ class: "stack", role: "status" }, (isBad) => isBad && remark(t("pair.bad-link")));
  let isPaired = false; // the table lets one phone in, so a second request would be refused
  const pair = async () => {
    if (!isPaired) keepKey((await post("/api/pair")).key, "player");
    [isPaired, live.hadBadLink] = [true, false];
    tryKey(null);
    history.replaceState(null, "", "/");
    reconnect();
  };
  const steps = ["hold", "pick", "tap"].map((step) => html("li", {}, t(`pair.${step}`)));
  const element = [
    html("img", { src: "/static/icon.svg", alt: "", width: 72, height: 72 }),
    heading(t("pair.title")),
    badLink,
    html("ol", { class: "steps" }, steps),
    button("pair", t("pair.go"), () => attempt(pair, problem.say), { class: "primary" }),
    problem,
    html("p", { class: "faint" }, t("pair.or")),
    languageChoice(),
  ];
  return { element, update: () => badLink.show(live.hadBadLink) };
}

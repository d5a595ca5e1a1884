// For a phone that has no key.

import { post, useKey } from "../api.js";
import { html } from "../dom.js";
import { reconnect } from "../live.js";
import { attempt, button, heading } from "../widgets.js";
import { t } from "../words.js";
import { languageChoice } from "./more.js";

export function pairView() {
  const pair = async () => {
    useKey((await post("/api/pair")).key);
    history.replaceState(null, "", "/");
    reconnect();
  };
  const steps = ["hold", "pick", "tap"].map((step) => html("li", {}, t(`pair.${step}`)));
  const element = [
    html("img", { src: "/static/icon.svg", alt: "", width: 72, height: 72 }),
    heading(t("pair.title")),
    html("ol", { class: "steps" }, steps),
    button("pair", t("pair.go"), () => attempt(pair), { class: "primary" }),
    html("p", { class: "faint" }, t("pair.or")),
    languageChoice(),
  ];
  return { element };
}

// For a phone that came by plain HTTP: what its browser will ask on the way to HTTPS, and why.

import { secureLink } from "../keys.js";
import { h } from "../vendor.js";
import { heading } from "../widgets.js";
import { t } from "../words.js";
import { languageChoice } from "./settings.js";

export function SecureView() {
  const steps = ["warning", "android", "iphone"].map((step) => h("p", {}, t(`secure.${step}`)));
  return [
    heading(t("secure.title")),
    steps,
    h("a", { class: "button primary", href: secureLink() }, t("secure.go")),
    h("p", { class: "faint" }, t("secure.why", { host: location.hostname })),
    languageChoice(),
  ];
}

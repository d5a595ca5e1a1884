// A sheet with one of the page's links, to scan or to copy.

import { get } from "../api.js";
import { useLoaded } from "../loading.js";
import { h } from "../vendor.js";
import { Copyable, remark, sheet } from "../widgets.js";
import { t } from "../words.js";

/** @typedef {Record<"watch" | "pair" | "players" | "overlay", { link: string, qr: string[] }> & { is_local: boolean }} Links */

/** @param {Exclude<keyof Links, "is_local">} kind @param {string} words the name of its title */
export function share(kind, words = kind) {
  const draw = () => {
    const { value: links, instead } = useLoaded(() => /** @type {Promise<Links>} */ (get("/api/links")));
    if (!links) return instead;
    const code = kind !== "overlay" && (links.is_local ? remark(t("share.local")) : qrCode(links[kind].qr));
    return [h("p", {}, t(`share.${words}-means`)), code, h(Copyable, { label: t("share.link"), value: links[kind].link })];
  };
  sheet(t(`share.${words}`), draw, t("close"));
}

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  return h("svg", { class: "qr", viewBox, role: "img", "aria-label": t("share.qr") }, h("path", { d: squares.join("") }));
}

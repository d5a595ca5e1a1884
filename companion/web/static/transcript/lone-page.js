// Opens a page that `bgref transcribe` serves, with no table behind it.

import { get } from "../api.js";
import { currentKey, httpsPort, keepKey, takeKeyFromLink } from "../keys.js";
import { useLoaded, useTask } from "../loading.js";
import { mount, redraw, stayAwake } from "../screen.js";
import { ignoreDoubleTaps } from "../taps.js";
import { h } from "../vendor.js";
import { SecureView } from "../views/secure.js";
import { button, remark } from "../widgets.js";
import { loadWords, t } from "../words.js";

/**
 * Shows `view` once the key has opened `path`. `gone` names the words for a command that has ended.
 * @template T @param {string} path @param {(props: { first: T }) => Content} view @param {string} gone
 */
export async function openLonePage(path, view, gone) {
  function Opened() {
    const key = currentKey();
    const { value: first, refusal, reload, instead } = useLoaded(() => /** @type {Promise<T>} */ (get(path)), [key]);
    useTask(() => first && key && keepKey(key, "player"), [first]);
    if (refusal) return [remark(t(refusal.reason === "no-key" ? "transcript.no-key" : gone)), button("retry", t("retry"), reload)];
    return first ? h(view, { first }) : instead;
  }

  takeKeyFromLink();
  ignoreDoubleTaps();
  await loadWords();
  addEventListener("hashchange", () => takeKeyFromLink() && redraw());
  stayAwake();
  mount(() => h("main", { class: "video-view" }, h(httpsPort === null ? Opened : SecureView, {})));
}

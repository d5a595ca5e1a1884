// Hooks for what a view fetches, or does for as long as it is shown.

import { Refusal } from "./api.js";
import { restoreScroll } from "./routing.js";
import { sleep } from "./screen.js";
import { h, useLayoutEffect, useState } from "./vendor.js";
import { button, remark } from "./widgets.js";
import { t } from "./words.js";

const POLL = 500; // milliseconds

/** Runs `task` now, and whenever `inputs` change. @param {(signal: AbortSignal) => unknown} task @param {unknown[]} inputs */
export function useTask(task, inputs = []) {
  useLayoutEffect(() => {
    const leaving = new AbortController();
    task(leaving.signal);
    return () => leaving.abort();
  }, inputs);
}

/**
 * What `load` answers, asked for again until it `isFinal`. `instead` is what to show while there is no `value`.
 * @template T
 * @param {(isFirst: boolean, signal: AbortSignal) => Promise<T>} load
 * @param {unknown[]} inputs
 * @param {(value: T) => boolean} isFinal
 */
export function useLoaded(load, inputs = [], isFinal = () => true) {
  const [{ value, refusal }, setFound] = useState(/** @type {{ value?: T, refusal?: Refusal }} */ ({}));
  const [tries, setTries] = useState(0);
  useTask(
    async (signal) => {
      for (let isFirst = true; !signal.aborted; isFirst = false) {
        const found = await load(isFirst, signal).catch(Refusal.only);
        if (signal.aborted) return;
        if (!(found instanceof Refusal)) {
          setFound({ value: found });
          if (isFinal(found)) return;
        } else if (isFirst || found.reason !== "unreachable") return setFound({ refusal: found });
        await sleep(POLL);
      }
    },
    [...inputs, tries],
  );
  const isLoaded = value !== undefined && isFinal(value);
  useTask(() => isLoaded && restoreScroll(), [isLoaded]);
  const reload = () => setTries((count) => count + 1);
  const instead = refusal ? [remark(refusal.message), button("retry", t("retry"), reload)] : h("p", { class: "faint" }, t("loading"));
  return { value, refusal, reload, instead };
}

/** Frees an object URL once it is no longer shown. @param {string | null | undefined} url */
export function useObjectUrl(url) {
  useLayoutEffect(() => () => URL.revokeObjectURL(url ?? ""), [url]);
}

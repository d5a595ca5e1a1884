// A camera picture with what was read drawn over it, in the pixels of the camera's frame.

import { Refusal, getFile } from "./api.js";
import { h } from "./vendor.js";

/** A picture's object URL. It needs the key, which an <img> cannot send. @param {string} path */
export async function fetchPicture(path) {
  const image = new Image();
  image.src = URL.createObjectURL(await getFile(path));
  await image.decode().catch(() => {
    URL.revokeObjectURL(image.src);
    throw new Refusal({ reason: "failed" });
  });
  return image.src;
}

/** @param {string} url @param {number[]} size */
export function photo(url, [width, height]) {
  return h("image", { href: url, width, height, preserveAspectRatio: "none" });
}

/**
 * A shape with a halo, which shows on any picture.
 * @param {"circle" | "path" | "polygon"} tag @param {string} kind @param {object} attributes
 */
export function outlined(tag, kind, attributes) {
  return ["halo", "line"].map((layer) => h(tag, { class: `${kind} ${layer}`, ...attributes }));
}

/** A ring on each light checker and a cross on each dark one. @param {Reading} reading */
export function readingMarks({ outline, checkers }) {
  const marks = checkers.map(({ centre: [x, y], radius, side }) => {
    const r = radius * 0.42;
    if (side === "light") return outlined("circle", "seen-light", { cx: x, cy: y, r: r * 1.15 });
    return outlined("path", "seen-dark", { d: `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}` });
  });
  return [outline && outlined("polygon", "outline", { points: outline.join(" ") }), marks];
}

/**
 * The picture behind a verdict, cut to the board, with the checkers involved ringed.
 * @param {string} url @param {Reading} reading @param {string} label
 */
export function judgedPicture(url, { size, outline, checkers }, label) {
  const [[left, width], [top, height]] = size.map((length, axis) => {
    const along = outline?.map((corner) => corner[axis]) ?? [0, length];
    const margin = (Math.max(...along) - Math.min(...along)) * 0.08;
    const start = Math.max(Math.min(...along) - margin, 0);
    return [start, Math.min(Math.max(...along) + margin, length) - start];
  });
  const rings = checkers
    .filter((each) => each.is_involved)
    .map(({ centre: [cx, cy], radius }) => outlined("circle", "involved", { cx, cy, r: radius * 1.35 }));
  const viewBox = `${left} ${top} ${width} ${height}`;
  return h("svg", { class: "picture", viewBox, role: "img", "aria-label": label }, photo(url, size), rings);
}

// A camera picture with what was read drawn over it, in the pixels of the camera's frame.

import { getBlob } from "./api.js";
import { svg } from "./dom.js";

/** A picture needs the key, which an <img> cannot send. Revoke the answer when it is done with. */
export async function fetchPicture(path) {
  const image = new Image();
  image.src = URL.createObjectURL(await getBlob(path));
  await image.decode().catch((error) => {
    URL.revokeObjectURL(image.src);
    throw error;
  });
  return image.src;
}

export function photo(url, [width, height]) {
  return svg("image", { href: url, width, height, preserveAspectRatio: "none" });
}

export function outlined(tag, kind, attributes) {
  return ["halo", "line"].map((layer) => svg(tag, { class: `${kind} ${layer}`, ...attributes }));
}

/** A ring on each light checker and a cross on each dark one. */
export function readingMarks({ outline, checkers }) {
  const marks = checkers.map(({ centre: [x, y], radius, side }) => {
    const r = radius * 0.42;
    if (side === "light") return outlined("circle", "seen-light", { cx: x, cy: y, r: r * 1.15 });
    return outlined("path", "seen-dark", { d: `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}` });
  });
  return [outline && outlined("polygon", "outline", { points: outline.join(" ") }), marks];
}

/** The picture behind a verdict, cut to the board, with the checkers involved ringed. */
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
  const attributes = { class: "picture", viewBox: `${left} ${top} ${width} ${height}`, role: "img", "aria-label": label };
  return svg("svg", attributes, photo(url, size), rings);
}

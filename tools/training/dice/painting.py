"""Paints dice and cubes, with their shadows, into a generated scene."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from training.dice.solids import Solid
from training.dice.tracing import hit, shade
from training.pictures.chance import Array
from training.pictures.checkers import Checker
from training.pictures.scene import Scene
from training.pictures.sheet import Sheet, blend, hull, oval

_RAYS_ALONG_AN_EDGE = 30
_CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], np.float64)
_EDGES = np.array([np.roll((x, y, 0), k) for x in (-1, 1) for y in (-1, 1) for k in range(3)])


class _Ground(NamedTuple):
    sheet: Sheet
    gloss: Array  # how much glare each pixel catches
    heights: Array


def top_centre(scene: Scene, solid: Solid) -> Array:
    """Where the middle of the top face appears on the board's plane."""
    centre = solid.top_centre()
    return scene.view.lift(centre[:2], centre[2])


def _heights(sheet: Sheet, scene: Scene, checkers: Sequence[Checker]) -> Array:
    """For each pixel, the height of the rim or the checker that shows there."""
    build = scene.build
    heights = (scene.case.rim_alpha > 0.5) * np.float32(build.bar_height)
    for checker in sorted(checkers, key=lambda checker: checker.foot(build)):
        x, y = scene.face_centre(checker)
        face = sheet.to_pixels(oval(x, y, build.diameter / 2)).round().astype(np.int32)
        cv2.fillConvexPoly(heights, face, (checker.foot(build) + build.thickness,))
    return np.asarray(heights)


def _hull_points(solid: Solid, pose: Array) -> Array:
    """x, y and height of points that span the solid."""
    corner = min(solid.style.ball / 3**0.5, 1 - 0.42 * solid.style.bevel)
    own = np.vstack([_CORNERS * corner, _EDGES * (1 - 0.3 * solid.style.bevel)])
    return np.asarray(own @ pose.T * solid.size / 2 + (*solid.place, solid.middle_height))


def _cast_shadow(ground: _Ground, scene: Scene, solid: Solid, points: Array) -> None:
    sheet, gloss, heights = ground
    base = scene.view.lift(points[:, :2], solid.foot)
    above = points[:, 2:] - solid.foot
    shadows = [(base, 0.16, scene.ambient * scene.occlusion)] + [
        (base + lamp.cast(1) * above, 0.35 * lamp.softness, lamp.share) for lamp in scene.lamps
    ]
    window = sheet.window(np.vstack([shadow[0] for shadow in shadows]), 0.6 * solid.size)
    if window is None:
        return
    under = sheet.pixels[window]
    shrink = max(solid.size * sheet.scale / 12, 1)
    shape = np.maximum(np.array(under.shape[:2]) / shrink, 2).round().astype(int)
    zoom = (shape / under.shape[:2])[::-1]
    darkness = np.zeros(shape, np.float32)
    for outline, softness, share in shadows:
        pixels = (sheet.to_pixels(outline) - (window[1].start, window[0].start) + 0.5) * zoom - 0.5
        mask = np.zeros(shape, np.float32)
        cv2.fillConvexPoly(mask, (hull(pixels) * 16).astype(np.int32), (share,), cv2.LINE_8, 4)
        darkness += cv2.GaussianBlur(
            mask, (0, 0), 0.5 + softness * solid.size * sheet.scale / shrink
        )
    full = cv2.resize(darkness, under.shape[1::-1]) * (heights[window] < solid.middle_height)
    colour = solid.style.body.colour
    stopped = 1 - solid.style.clearness * 0.7 * colour / max(colour.max(), 0.3)
    under *= cv2.merge([1 - full * float(part) for part in stopped])
    gloss[window] *= np.maximum(1 - 1.5 * full, 0)


def _paint(ground: _Ground, scene: Scene, solid: Solid, pose: Array) -> None:
    sheet, gloss, heights = ground
    view, points = scene.view, _hull_points(solid, pose)
    outline = view.foot + (points[:, :2] - view.foot) * view.height / (view.height - points[:, 2:])
    window = sheet.window(outline, 0.06 * solid.size)
    if window is None:
        return
    under = sheet.pixels[window]
    fine = min(max(_RAYS_ALONG_AN_EDGE / (solid.size * sheet.scale), 1), 2.5)
    rows, columns = (round(side * fine) for side in under.shape[:2])
    x, y = (cv2.resize(axis, (columns, rows)).ravel() for axis in sheet.grid(window))
    # Each ray starts level with the solid's middle, where the plane's picture is a little larger.
    middle, half = view.lift(solid.place, solid.middle_height), solid.size / 2
    level = np.stack([x - float(middle[0]), y - float(middle[1])])
    level /= np.float32(half * view.growth(solid.middle_height))
    ray = -view.direction_from(middle).astype(np.float32) @ pose
    rays, hits, normals = hit(solid.style, pose[:2].T @ level, ray)
    if not len(rays):
        return
    in_front = cv2.resize(heights[window], (columns, rows)).ravel()[rays]
    shown = solid.middle_height + half * (pose[2] @ hits) > in_front - 0.02
    layer = np.zeros((rows * columns, 4), np.float32)
    layer[rays, :3] = (shade(solid, pose, hits, normals, ray, scene.lamps) * shown).T
    layer[rays, 3] = shown
    small = cv2.resize(
        layer.reshape(rows, columns, 4), under.shape[1::-1], None, 0, 0, cv2.INTER_AREA
    )
    alpha = np.ascontiguousarray(small[..., 3])
    under *= cv2.merge([1 - alpha] * 3)
    under += small[..., :3]
    # Only the level top mirrors what makes the board glare.
    level_top = np.zeros(rows * columns, np.float32)
    level_top[rays] = (pose[2] @ normals > 0.97) * min(0.3 + solid.style.gloss, 1.5)
    blend(gloss[window], cv2.resize(level_top.reshape(rows, columns), alpha.shape[::-1]), alpha)


def paint_solids(
    pixels: Array,
    scene: Scene,
    solids: Sequence[Solid],
    checkers: Sequence[Checker] = (),
    gloss: Array | None = None,
) -> None:
    """Paints on the `pixels` and `gloss` that `Scene.paint` gave.

    The rim and `checkers` hide what lies behind them.
    """
    sheet = Sheet(pixels, scene.scale, scene.chance)
    heights = _heights(sheet, scene, checkers)
    ground = _Ground(sheet, np.zeros_like(heights) if gloss is None else gloss, heights)
    ordered = sorted(solids, key=lambda solid: -np.linalg.norm(solid.place - scene.view.foot))
    poses = [solid.pose().astype(np.float32) for solid in ordered]
    for solid, pose in zip(ordered, poses, strict=True):
        _cast_shadow(ground, scene, solid, _hull_points(solid, pose))
    for solid, pose in zip(ordered, poses, strict=True):
        _paint(ground, scene, solid, pose)

"""What is printed on the six faces of a die or a cube.

A print is six squares, one above the other, for 1 to 6 or for 2 to 64. Its four channels are the
ink, the slope of a drilled pip across and down, and a panel of a second colour.
"""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from training.dice.lettering import glyphs, logo, random_font, stamp
from training.pictures.chance import Array, Chance
from vision.dice.pieces import CUBE_FACES

SIDE = 48
_SIXES = {(1.0, 1.0): 3, (0.9, 1.05): 1, (0.8, 1.1): 1, (1.0, 0.9): 1}
_Y, _X = (np.indices((SIDE, SIDE), np.float32) + 0.5) / (SIDE / 2) - 1


@cache
def _from_nearest_pip(
    spacing: float, narrowing: float, length: float, upright_two: bool = False
) -> tuple[Array, Array]:
    """For each pixel of the six faces: the step from the nearest pip's centre, and its length.

    The six's pips stand `narrowing` and `length` times as far from the middle as the five's.
    """
    corners = [(-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0)]
    six = [(x * narrowing, y * length) for x in (-1, 1) for y in (-1, 0, 1)]
    middle = [(0.0, 0.0)]
    two = [(0.0, -1.1), (0.0, 1.1)] if upright_two else corners[:2]
    faces = []
    for pips in (middle, two, corners[:2] + middle, corners, corners + middle, six):
        steps = np.stack([np.dstack([_X - x * spacing, _Y - y * spacing]) for x, y in pips])
        nearest = (steps**2).sum(-1).argmin(0)
        faces.append(np.take_along_axis(steps, nearest[None, ..., None], 0)[0])
    stacked = np.vstack(faces)
    return stacked, np.linalg.norm(stacked, axis=-1)


def pip_print(chance: Chance, flat: float) -> Array:
    """`flat` is how far the flat part of a face reaches along its diagonal, in half edges."""
    radius = chance.between(0.135, 0.26)
    widest = min((flat - radius) / 2**0.5, 0.6)
    spacing = round(50 * chance.between(min(0.43, widest), widest)) / 50
    radius = min(radius, spacing * 0.485)
    steps, distance = _from_nearest_pip(spacing, *chance.pick(_SIXES))
    radii = np.full((6 * SIDE, 1), radius, np.float32)
    radii[:SIDE] *= chance.between(1.2, 2.1) if chance.odds(0.25) else 1
    ink = np.clip((radii - distance) * (SIDE / 2) + 0.5, 0, 1)
    if chance.odds(0.04):  # rings, as on bone and casino dice
        ink *= np.clip(np.abs(distance - radii * 0.5) * SIDE / 2 - 0.2, 0, 1)
    depth = ink / radii * (chance.between(0.2, 1) * chance.odds(0.65))
    if chance.odds(0.07):
        ink[:SIDE], depth[:SIDE] = logo(chance, SIDE, chance.between(0.35, 0.65)), 0
    return cv2.merge([ink, steps[..., 0] * depth, steps[..., 1] * depth, ink * 0])


def asian_pip_print(chance: Chance) -> Array:
    """As on Chinese and Japanese dice: a very large one, and the other pips close together."""
    spacing = chance.whole(16, 22) / 50
    steps, distance = _from_nearest_pip(spacing, 0.9, 1.25, chance.odds(0.6))
    radii = np.full((6 * SIDE, 1), spacing * chance.between(0.42, 0.58), np.float32)
    radii[:SIDE] = chance.between(0.3, 0.52)
    radii[SIDE : 2 * SIDE] *= chance.between(1, 1.3)
    radii[3 * SIDE : 4 * SIDE] *= chance.between(1, 1.3)
    ink = np.clip((radii - distance) * (SIDE / 2) + 0.5, 0, 1)
    depth = ink / radii * chance.between(0.1, 0.9)
    return cv2.merge([ink, steps[..., 0] * depth, steps[..., 1] * depth, ink * 0])


def number_print(chance: Chance, with_logo: bool, numbers: Sequence[int] = CUBE_FACES) -> Array:
    """The logo takes the place of the last number."""
    font, stretch = random_font(chance), chance.scale(0.75, 1.2)
    height = chance.between(0.26, 0.45) if chance.odds(0.28) else chance.between(0.42, 0.72)
    widest, underlined = chance.between(0.6, 0.84), chance.odds(0.08)
    ink = np.zeros((6, SIDE, SIDE), np.float32)
    for face, number in zip(ink, numbers, strict=True):
        mask = glyphs(str(number), font)
        across = height * stretch * mask.shape[1] / len(mask)
        squeeze = min(widest / across, 1)
        stamp(face, mask, across * squeeze, height * squeeze**0.4, chance.spread(0.015))
        if underlined:
            stamp(face, np.ones((2, 2), np.float32), across * squeeze, 0.04, height / 2 + 0.05)
    if with_logo:
        ink[5] = logo(chance, SIDE, chance.between(0.45, 0.8))
    flat = np.minimum(ink.reshape(-1, SIDE) * chance.between(1, 1.6), 1)
    if chance.odds(0.25):
        flat = np.maximum(flat, np.minimum(cv2.blur(flat, (3, 3)) * chance.between(1, 1.8), 1))
    reach = np.hypot(_X, _Y) if chance.odds(0.35) else np.maximum(np.abs(_X), np.abs(_Y))
    edge = chance.between(0.74, 0.97)
    inside = {"none": reach * 0 - 1, "panel": edge - reach, "line": 0.04 - np.abs(edge - reach)}
    panel = inside[chance.pick({"none": 6, "panel": 3.5, "line": 0.7})] * (SIDE / 2) + 0.5
    return cv2.merge([flat, flat * 0, flat * 0, np.tile(np.clip(panel, 0, 1), (6, 1))])

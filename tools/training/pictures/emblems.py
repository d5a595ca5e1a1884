"""Makers' marks of about a checker's size: embossed, branded or printed on the field."""

import cv2
import numpy as np

from training.pictures.chance import Array
from training.pictures.design import Build
from training.pictures.sheet import Sheet, box, oval

_ONE = np.array(1, np.float32)
_LETTERS = "OOCGQDBS08@adeo&MW"


def _stamp(mask: Sheet, x: float, y: float, radius: float) -> None:
    chance = mask.chance
    kind = chance.pick({"ring": 3, "seal": 3, "letter": 3, "wreath": 1, "blot": 1.5})
    line = chance.scale(0.04, 0.16)
    letter = _LETTERS[chance.whole(0, len(_LETTERS) - 1)]
    if kind == "letter":
        mask.write(_ONE, letter, x, y, 2.2 * radius)
    elif kind == "blot":  # a crest or an animal, from afar
        for dx, dy in chance.rng.normal(0, 0.45 * radius, (chance.whole(3, 7), 2)):
            across, down = (radius * chance.between(0.15, 0.6) for _ in range(2))
            mask.draw(_ONE, oval(x + dx, y + dy, across, down, chance.whole(3, 12)))
    elif kind == "wreath":
        beads = oval(x, y, radius, corners=chance.whole(9, 20))
        mask.draw(_ONE, *(oval(bx, by, radius * 0.12, corners=6) for bx, by in beads))
    elif kind == "seal":
        mask.draw(_ONE, oval(x, y, radius))
    else:
        mask.draw(_ONE, oval(x, y, radius, radius * chance.pick({1.0: 3, 0.7: 1})), line=line)
        if chance.odds(0.4):
            mask.draw(_ONE, oval(x, y, radius * chance.between(0.55, 0.8)), line=line / 2)
    if kind == "seal" or (kind in ("ring", "wreath") and chance.odds(0.65)):
        mask.write(_ONE * (kind != "seal"), letter, x, y, radius * chance.between(1, 1.5))


def paint_emblems(sheet: Sheet, build: Build) -> None:
    """A few marks side by side between the rows of points, on one half or on both."""
    chance, mask = sheet.chance, sheet.blank()
    radius, count = chance.scale(0.33, 0.9), chance.pick({1: 4, 2: 3, 3: 1, 5: 1})
    step = min(radius * chance.between(1.3, 2.4), 4.6 / count)
    way = np.array((1, 0) if count > 3 or chance.odds(0.7) else (0, 1))
    for side in (-1, 1) if chance.odds(0.7) else (chance.sign(),):
        middle = np.array([side * (build.gap + 3), 0]) + chance.rng.normal(0, (0.4, 0.3))
        for index in range(count):
            x, y = middle + way * step * (index - (count - 1) / 2)
            _stamp(mask, x, y, radius)
    window = sheet.window(box(-build.width, -3.5, build.width, 3.5), 0)
    assert window, "the middle of the board is on the sheet"
    marked, pixels = mask.pixels[window], sheet.pixels[window]
    if chance.odds(0.3):
        ink = chance.colour("yellow", "black", "white", "dark wood", "any")
        pixels += (ink - pixels) * marked[..., None] * chance.between(0.4, 1)
    else:
        pixels *= _relief(sheet, marked)[..., None]


def _relief(sheet: Sheet, marked: Array) -> Array:
    """How much light a stamp that is pressed into the field, or raised from it, gives back."""
    chance = sheet.chance
    softness = chance.scale(0.02, 0.08) * sheet.scale
    height = cv2.GaussianBlur(marked, (0, 0), softness) * (softness / 3)
    east, south, bearing = cv2.Sobel(height, -1, 1, 0), cv2.Sobel(height, -1, 0, 1), chance.angle()
    lit = (east * float(np.cos(bearing)) + south * float(np.sin(bearing))) * chance.scale(0.2, 1.1)
    creases = np.hypot(east, south) * chance.between(0, 0.6)
    return np.asarray(np.exp(lit - creases + marked * chance.between(-0.7, 0.2)))

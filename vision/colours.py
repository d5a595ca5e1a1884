"""Which of a set's two colours each checker has. Colour is relative to this board and light."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.checkers import Marks
from vision.layers import Array, Picture

_LEAST_DIFFERENCE = 3.0  # squared distance between two shades that are not one colour
_SUREST = 10.0
_HABIT = 3  # how many checkers' worth of weight the remembered shades have in a new view
_FACE = (13, 13)


def grey_levels(canvas: Picture, places: Array) -> Array:
    grey = cv2.cvtColor(canvas, cv2.COLOR_BGR2GRAY)
    return np.array(
        [cv2.getRectSubPix(grey, _FACE, (float(x), float(y))).mean() for x, y in places]
    )


@dataclass(frozen=True, eq=False)
class Shades:
    light: Array
    dark: Array

    def dark_odds(self, shades: Array) -> Array:
        step = self.dark - self.light
        along = (shades - (self.light + self.dark) / 2) @ step
        # Shades that lie far apart are no surer halfway between than shades that lie close.
        return np.asarray(np.clip(along * min(2, 24 / (step @ step + 1e-6)), -_SUREST, _SUREST))

    def under_this_light(self, shades: Array) -> "Shades":
        """Moved towards the shades of the checkers that are plain to see now."""
        moved = self
        for _ in range(2):
            dark = moved.dark_odds(shades) > 0
            light_now, dark_now = (
                (shades[chosen].sum(0) + _HABIT * known) / (chosen.sum() + _HABIT)
                for chosen, known in ((~dark, self.light), (dark, self.dark))
            )
            moved = Shades(light_now, dark_now)
        return moved

    def swapped(self) -> "Shades":
        return Shades(self.dark, self.light)


def _two_groups(shades: Array) -> Array:
    centred = shades - shades.mean(0)
    along = centred @ np.linalg.svd(centred, full_matrices=False)[2][0]
    splits = [along > cut for cut in np.sort(along)[:-1]]

    def spread(second: Array) -> float:
        return float(
            sum(((shades[part] - shades[part].mean(0)) ** 2).sum() for part in (second, ~second))
        )

    return min((split for split in splits if split.any()), key=spread, default=along > np.inf)


def learn_shades(canvas: Picture, marks: Marks, counted: Array) -> Shades | None:
    """The two colours among the `counted` marks; None if they show only one."""
    shades = marks.shades[counted]
    if len(shades) < 2 or not (second := _two_groups(shades)).any():
        return None
    found = Shades(np.median(shades[~second], 0), np.median(shades[second], 0))
    if np.sum((found.dark - found.light) ** 2) < _LEAST_DIFFERENCE:
        return None
    grey = grey_levels(canvas, marks.places[counted])
    return found if np.median(grey[~second]) >= np.median(grey[second]) else found.swapped()

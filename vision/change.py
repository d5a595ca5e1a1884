"""Where a board looks different from an earlier picture of it, whatever the light does."""

import cv2
import numpy as np

from vision.layers import Array, Picture, brightening

_DARKEST = 10  # keeps ratios of black pixels calm
_SLIP = 0.25  # how much of an edge's contrast a slight misalignment may explain
_LEAST_LEVELS = 3.0
_TIMES_THE_NOISE = 2.5


def _halved(canvas: Picture) -> Array:
    small = cv2.resize(canvas, None, None, 0.5, 0.5, cv2.INTER_AREA)
    return small * np.float32(brightening(canvas)) + _DARKEST


def _relighting(then: Array, now: Array) -> Array:
    """The ratio of the light, by a median that checkers are too small to sway."""
    then, now = (cv2.resize(p, None, None, 0.25, 0.25, cv2.INTER_AREA) for p in (then, now))
    coded = np.clip(cv2.log(now / then) * 100 + 128.5, 0, 255).astype(np.uint8)
    ratio = cv2.exp((cv2.medianBlur(coded, 11).astype(np.float32) - 128) / 100)
    return cv2.resize(ratio, None, None, 4, 4)


class Appearance:
    def __init__(self, canvas: Picture) -> None:
        self._pixels = _halved(canvas)
        self._edges = cv2.morphologyEx(self._pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))

    def change(self, canvas: Picture) -> Array:
        """For each cell of the reader's maps: above 1 where something changed."""
        now = _halved(canvas)
        relit = now / _relighting(self._pixels, now)
        blue, green, red = cv2.split(
            cv2.absdiff(relit, self._pixels) / (1 + self._edges * np.float32(_SLIP / 20))
        )
        spread = cv2.blur(cv2.max(cv2.max(blue, green), red), (5, 5))
        cells = cv2.resize(spread, None, None, 0.5, 0.5, cv2.INTER_AREA)
        return np.asarray(cells / (_LEAST_LEVELS + _TIMES_THE_NOISE * np.median(cells[::3, ::3])))

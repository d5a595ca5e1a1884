"""Where a board looks different from an earlier picture of it, whatever the light does."""

from copy import copy

import cv2
import numpy as np

from vision.layers import Array, Picture, brightening, brightest_channel, quantile

_DARKEST = 10  # keeps ratios of black pixels calm
_SHARP_EDGE = 80  # levels; a difference counts half here, since a slight misalignment makes one
_LEAST_LEVELS = 1.0
_TIMES_THE_NOISE = 1.8
_MOST_NOISE = 4.0  # more than this is not noise: the whole picture has changed
_BROADER_THAN_A_CHECKER = np.ones((9, 9), np.uint8)
_MOST_OF_AN_ARM = 0.3  # of the canvas
_PATTERNED = 0.1  # mean squared slope; nothing can show through where there was nothing
_SHOWS_THROUGH = 0.35
_OF_THE_LIGHT = 0.035  # what the correction for the light may get wrong


def _halved(canvas: Picture) -> Array:
    small = cv2.resize(canvas, None, None, 0.5, 0.5, cv2.INTER_AREA)
    return np.asarray(small * np.float32(brightening(canvas)) + _DARKEST)


def _relighting(then: Array, now: Array) -> Array:
    """The ratio of the light, by a median that checkers are too small to sway."""
    then, now = (cv2.resize(p, None, None, 0.25, 0.25, cv2.INTER_AREA) for p in (then, now))
    coded = np.clip(cv2.log(cv2.divide(now, then)) * 100 + 128.5, 0, 255).astype(np.uint8)
    ratio = cv2.exp((cv2.medianBlur(coded, 11).astype(np.float32) - 128) / 100)
    return np.asarray(cv2.resize(ratio, None, None, 4, 4))


def _slopes(pixels: Array) -> Array:
    cells = cv2.log(cv2.resize(pixels, None, None, 0.5, 0.5, cv2.INTER_AREA))
    return np.dstack([cv2.Sobel(cells, -1, 1, 0), cv2.Sobel(cells, -1, 0, 1)])


class Appearance:
    def __init__(self, canvas: Picture) -> None:
        self._hold(_halved(canvas))

    def renewed(self, canvas: Picture, kept: Array) -> "Appearance":
        """That of a later picture, in which the `kept` cells look as they did here."""
        now, renewed = _halved(canvas), copy(self)
        light = np.median((now[::8, ::8] / self._pixels[::8, ::8]).reshape(-1, 3), 0)
        mask = cv2.resize(kept.astype(np.uint8), now.shape[1::-1], None, 0, 0, cv2.INTER_NEAREST)
        renewed._hold(cv2.copyTo(cv2.transform(self._pixels, np.diag(light)), mask, now))
        return renewed

    def _hold(self, pixels: Array) -> None:
        self._pixels = pixels
        edges = cv2.morphologyEx(self._pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        self._trust = 1 / (1 + edges / np.float32(_SHARP_EDGE))
        brightness = cv2.blur(brightest_channel(self._pixels), (5, 5))
        self._brightness = cv2.resize(brightness, None, None, 0.5, 0.5, cv2.INTER_AREA)

    def intrusion(self, canvas: Picture, change: Array) -> Array:
        """Cells under something broad that reaches in from outside, whatever it may be.

        A shadow does that too, but the board's pattern still shows through a shadow.
        """
        broad = cv2.morphologyEx(
            (change > 1.3).astype(np.uint8),
            cv2.MORPH_OPEN,
            _BROADER_THAN_A_CHECKER,
            borderValue=(0,),
        )
        found = np.zeros(change.shape, bool)
        if not broad.any() or broad.mean() > _MOST_OF_AN_ARM:
            return found
        _, blobs = cv2.connectedComponents(broad)
        then, now = _slopes(self._pixels), _slopes(_halved(canvas))
        for blob in set(np.concatenate([blobs[0], blobs[-1], blobs[:, 0], blobs[:, -1]])) - {0}:
            inside = cv2.erode((blobs == blob).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
            old, new = then[inside].ravel(), now[inside].ravel()
            if old @ old > _PATTERNED * len(old) and old @ new < _SHOWS_THROUGH * np.sqrt(
                (old @ old) * (new @ new)
            ):
                found |= blobs == blob
        # It also covers the checkers that were there, which were left out of the search.
        return np.asarray(cv2.dilate(found.astype(np.uint8), np.ones((5, 5), np.uint8)) > 0)

    def change(self, canvas: Picture) -> Array:
        """For each cell of the reader's maps: above 1 where something changed."""
        now = _halved(canvas)
        relit = now / _relighting(self._pixels, now)
        difference = cv2.absdiff(relit, self._pixels) * self._trust
        spread = cv2.blur(brightest_channel(difference), (5, 5))
        cells = cv2.resize(spread, None, None, 0.5, 0.5, cv2.INTER_AREA)
        noise = _TIMES_THE_NOISE * min(quantile(cells[::3, ::3], 0.5), _MOST_NOISE)
        return np.asarray(cells / (_LEAST_LEVELS + noise + _OF_THE_LIGHT * self._brightness))

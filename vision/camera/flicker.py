"""Takes out the dark bands that mains flicker rolls down a picture."""

import cv2
import numpy as np

from vision.layers import Array, Picture, quantile

_ROWS, _COLUMNS = 120, 20
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 6)
_FORGETTING = 0.08  # for each frame, of the usual picture
_VISIBLE = 0.012  # of the light
_ANOTHER_SCENE = 0.25  # this much change that is no band means another view, or another lamp
_EDGE = 0.09  # from one row to the next
_LASTS = 30  # frames for which bands are looked for, once they were seen
_LOOK_EVERY = 7  # frames otherwise; two in a row, since bands can repeat at any one interval


def _ranked(change: Array) -> Array:
    return np.sort(change - change.mean(0), axis=1)


def _has_bands(change: Array) -> bool:
    """An arm darkens a part of a row, and a shake changes a few rows. Bands change most, whole."""
    low, high = _ranked(change)[:, (_COLUMNS // 5, _COLUMNS * 7 // 10)].T
    return quantile(np.abs(np.clip(0, low, high)), 0.6) > _VISIBLE


class Deflicker:
    """Bands move and the table does not, so they are how each row differs from its usual light."""

    def __init__(self) -> None:
        self._usual: Array = np.zeros((_ROWS, _COLUMNS), np.float32)
        self._shape: tuple[int, ...] = ()
        self._frames = self._measured = self._until = 0
        self._previous: Array | None = None
        self._streak = 0  # frames in a row with bands in a new place; a bump makes only one

    def level(self, frame: Picture) -> Picture:
        """Takes every frame. One without bands comes back as the same object."""
        if frame.shape != self._shape:
            self._shape, self._frames, self._measured, self._until = frame.shape, 0, 0, 0
        self._frames += 1
        if self._frames > self._until and self._frames % _LOOK_EVERY not in (1, 2):
            self._previous, self._streak = None, 0
            return frame
        bands = self._bands(frame)
        if self._streak:
            self._until = max(self._until, self._frames + (_LASTS if self._streak > 1 else 1))
        if self._frames >= self._until - 1 or bands.std() < _VISIBLE / 2:
            return frame
        gains = np.exp(-cv2.GaussianBlur(self._across_edges(bands), (1, 3), 0))
        image = np.empty(frame.shape, np.uint8)
        image[:] = cv2.convertScaleAbs(cv2.resize(gains, (1, len(frame))), alpha=128)[..., None]
        return np.asarray(cv2.multiply(frame, image, image, 1 / 128), np.uint8)

    def _across_edges(self, bands: Array) -> Array:
        """As a column, and bridged where a long level edge, which any shake moves, hides them."""
        steps = np.sort(np.abs(np.gradient(self._usual, axis=0)), axis=1)[:, _COLUMNS // 2]
        rows = np.flatnonzero(np.convolve(steps > _EDGE, np.ones(3), "same") == 0)
        if len(rows) > _ROWS // 2:
            bands = np.interp(np.arange(_ROWS), rows, bands[rows])
        return cv2.medianBlur(bands[:, None].astype(np.float32), 5)

    def _bands(self, frame: Picture) -> Array:
        """How much brighter than usual each row is. It also notes whether bands are rolling."""
        green = np.ascontiguousarray(cv2.resize(frame, (4 * _COLUMNS, _ROWS))[..., 1])
        means: Array = cv2.resize(green, (_COLUMNS, _ROWS), interpolation=cv2.INTER_AREA)
        light = _LOGARITHM[means]
        is_rolling = self._previous is not None and _has_bands(light - self._previous)
        self._previous, self._streak = light, (self._streak + 1) * is_rolling
        self._measured += 1
        self._usual += (light - self._usual) * max(1 / self._measured, _FORGETTING)
        brighter = light - self._usual
        bands = _ranked(brighter)[:, _COLUMNS // 2]
        if np.abs(brighter - bands[:, None]).mean() > _ANOTHER_SCENE:
            self._usual, self._measured, bands = light.copy(), 1, np.zeros_like(bands)
        return bands

"""Undoes a camera's drifting exposure and white balance, by a curve for each colour channel."""

import cv2
import numpy as np

from vision.layers import Array, Picture

_SAMPLES = (40, 35)
_KNOTS = np.array([0.02, 0.12, 0.3, 0.5, 0.7, 0.88, 0.98])
_KEPT = 0.7  # of the samples; on the rest a checker has moved, or a shadow fallen
_STEEPEST = 2.0  # against the overall gain, so that no shade is lost and no noise blown up
_ALIKE = 0.8  # the least correlation between two pictures of one board
_LEVELS = np.arange(256)


def _samples(picture: Array) -> Array:
    step = max(picture.shape[1] // (2 * _SAMPLES[0]), 1)
    small = cv2.resize(picture[::step, ::step], _SAMPLES, interpolation=cv2.INTER_AREA)
    return small.reshape(-1, 3)


def _curves(now: Array, wanted: Array) -> Array:
    """A table that gives `now` the spread of levels that `wanted` has, in each channel."""
    ranks = (_KNOTS * len(now)).astype(int)
    x, y = (np.sort(side, 0, kind="stable")[ranks].astype(np.float64) for side in (now, wanted))
    x += np.arange(len(ranks))[:, None] * 1e-3
    gain = (y[-1] - y[0] + 8).sum() / (x[-1] - x[0] + 8).sum()
    runs = np.diff(x, axis=0)
    rises = np.clip(np.diff(y, axis=0), runs * gain / _STEEPEST, runs * gain * _STEEPEST)
    limited = np.vstack([np.zeros(3), rises.cumsum(0)])
    limited += (y - limited).mean(0)
    # Past the outer knots, where there is little to go by, the overall gain holds.
    x = np.vstack([x[0] - 256, x, x[-1] + 256])
    y = np.vstack([limited[0] - 256 * gain, limited, limited[-1] + 256 * gain])
    table = np.stack([np.interp(_LEVELS, x[:, c], y[:, c]) for c in range(3)], -1)
    return np.asarray(np.clip(table + 0.5, 0, 255), np.uint8)


class ColourTone:
    """The exposure and white balance of one upright picture of a board."""

    def __init__(self, picture: Array, gain: float = 1) -> None:
        self._wanted = cv2.convertScaleAbs(_samples(picture), alpha=gain)

    def applied_to(self, picture: Array) -> Picture:
        """A later picture of the same board, as it would have been in this tone.

        A picture of something else comes back as it is.
        """
        now = _samples(picture)
        curves = _curves(now, self._wanted)
        for _ in range(2):
            errors = cv2.absdiff(curves[now, (0, 1, 2)], self._wanted).sum(1)
            kept = np.argpartition(errors, int(_KEPT * len(now)))[: int(_KEPT * len(now))]
            curves = _curves(now[kept], self._wanted[kept])
        toned, wanted = curves[now[kept], (0, 1, 2)][None], self._wanted[kept][None]
        if cv2.matchTemplate(toned, wanted, cv2.TM_CCOEFF_NORMED)[0, 0] < _ALIKE:
            return picture
        return np.asarray(cv2.LUT(picture, curves[None]), np.uint8)

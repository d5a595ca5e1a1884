"""Notices a lens that has lost its focus."""

from collections import deque

import cv2
import numpy as np

from vision.layers import MARGIN, Picture, quantile

SOFTER = 0.78  # a picture with less than this of another's sharpness is blurred beside it
_REMEMBERED = 4.0  # seconds; a blur that lasts for most of this is the camera's usual state
_REBLUR = 2.0  # pixels


class Focus:
    """Sharpness depends on the board too, so it is compared with that of the last few seconds."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, float]] = deque(maxlen=200)

    def is_lost(self, sharpness: float, t: float) -> bool:
        """Takes every frame's sharpness."""
        self._recent.append((t, sharpness))
        while self._recent[0][0] < t - _REMEMBERED:
            self._recent.popleft()
        ranked = sorted(value for _, value in self._recent)
        return sharpness < SOFTER * ranked[len(ranked) * 4 // 5]


def edge_width(canvas: Picture) -> float:
    """How blurred the board's crispest edges are, in canvas pixels, whatever their contrast.

    A known blur takes more from a sharp edge's slope than from a soft one's.
    """
    grey = cv2.cvtColor(canvas[MARGIN:-MARGIN, MARGIN:-MARGIN], cv2.COLOR_BGR2GRAY)

    def steepest(blur: float) -> float:
        soft = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), blur)
        return quantile(np.abs(soft[::4, 2:] - soft[::4, :-2]), 0.99)

    ratio = max(steepest(1) / (steepest(np.hypot(1, _REBLUR)) + 1e-6), 1.01)
    return float(np.sqrt(max(_REBLUR**2 / (ratio**2 - 1) - 1.3, 0)))

"""Tells a board at rest from one with something moving over it, in well under a millisecond."""

from functools import cached_property

import cv2
import numpy as np

from vision.geometry import CANVAS_CORNERS, rectangle, rectify
from vision.layers import CANVAS, MARGIN, READER_STRIDE, Array, Picture, brightening

REST = 0.29  # seconds without motion; quick players leave no more
_SIZE = (CANVAS[0] // READER_STRIDE, CANVAS[1] // READER_STRIDE)
_DOUBLE_CORNERS = (CANVAS_CORNERS + 0.5) * 2 / READER_STRIDE - 0.5
_EDGE = MARGIN // READER_STRIDE - 1  # fingers drumming on the rim are not a move
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_LEAST_LEVELS = 12
_OF_AN_EDGE = 0.15
_LEAST_CELLS = 5


class _Thumbnail:
    """The board on the grid of the reader's maps."""

    def __init__(self, frame: Picture, corners: Array) -> None:
        double = rectify(frame, corners, _DOUBLE_CORNERS, (2 * _SIZE[0], 2 * _SIZE[1]))
        # Fine grain would sparkle with every shake of the camera.
        self.pixels = np.asarray(cv2.pyrDown(double), np.uint8)
        # Local, because mains flicker rolls down the picture in bands.
        self.light = cv2.blur(self.pixels, (11, 11)).astype(np.float32) + 4

    def differs_from(self, other: "_Thumbnail") -> Array:
        """Cells that neither a change of light nor a shake of one cell explains."""
        relit = cv2.multiply(
            self.pixels, np.clip(other.light / self.light, 0.6, 1.6), dtype=cv2.CV_8U
        )
        lowest, highest = other.tolerance
        return np.asarray(cv2.inRange(relit, lowest, highest) == 0)

    @cached_property
    def tolerance(self) -> tuple[Array, Array]:
        """The lowest and highest value that each cell may take with nothing having moved."""
        low, high = cv2.erode(self.pixels, _NEIGHBOURS), cv2.dilate(self.pixels, _NEIGHBOURS)
        noise = _LEAST_LEVELS / brightening(self.pixels) ** 0.5
        slack = cv2.addWeighted(high, _OF_AN_EDGE, low, -_OF_AN_EDGE, noise)
        return cv2.subtract(low, slack), cv2.add(high, slack)


class Stillness:
    def __init__(self) -> None:
        self._corners = CANVAS_CORNERS
        self._at_rest: _Thumbnail | None = None
        self._latest: tuple[_Thumbnail, ...] = ()
        self._shape: tuple[int, ...] = ()
        self._since = 0.0

    def aim(self, frame: Picture, corners: Array | None) -> None:
        """From this frame on, watch the board with these corners, or else the whole picture."""
        if corners is self._corners and frame.shape == self._shape:
            return
        if corners is None:
            corners = rectangle(0, 0, frame.shape[1], frame.shape[0])
        self._corners = corners
        self._at_rest, self._shape = _Thumbnail(frame, self._corners), frame.shape
        self._latest = (self._at_rest,)

    def has_moved(self, frame: Picture, t: float) -> bool:
        """Compared with where the rest began, so that a creeping hand is noticed too."""
        if self._at_rest is None or frame.shape != self._shape:
            self.aim(frame, None)
            self._since = t
            return True
        now = _Thumbnail(frame, self._corners)
        self._latest = (self._latest[-1], now)
        changed = now.differs_from(self._at_rest)[_EDGE:-_EDGE, _EDGE:-_EDGE]
        if np.count_nonzero(changed) < _LEAST_CELLS:
            return False
        self._at_rest, self._since = now, t
        return True

    def is_still(self, t: float) -> bool:
        return t - self._since >= REST

    def motion(self) -> Array:
        """The cells in which the last two frames differ."""
        earlier, later = self._latest[0], self._latest[-1]
        moving = later.differs_from(earlier) | earlier.differs_from(later)
        return np.asarray(cv2.blur(moving.astype(np.float32), (5, 5)) > 0.15)

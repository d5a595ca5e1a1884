"""Follows a nudged board or a shaking camera by the board's own features, without a search."""

import cv2
import numpy as np

from vision.board.geometry import CANVAS_CORNERS, Placement, project
from vision.layers import Array, Picture

_FEATURES = 60
_LEAST_AGREEING = 18
# In canvas pixels.
_AGREEING = 0.8
_UNMOVED = 0.3
_SHAKEN = 2.0  # further than this, the perspective may have changed too


def _texture(canvas: Picture) -> Array:
    """Grey, with the lighting divided out."""
    grey = cv2.cvtColor(canvas, cv2.COLOR_BGR2GRAY)
    return cv2.divide(grey, cv2.add(cv2.blur(grey, (41, 41)), np.full_like(grey, 8)), scale=100)


class Landmarks:
    def __init__(self, canvas: Picture) -> None:
        self._texture = _texture(canvas)
        halved = cv2.resize(self._texture, None, None, 0.5, 0.5, cv2.INTER_AREA)
        corners = cv2.goodFeaturesToTrack(halved[8:-8, 8:-8], _FEATURES, 0.02, 10)
        self._places = (
            np.empty((0, 2), np.float32) if corners is None else (corners.reshape(-1, 2) + 8) * 2
        )

    def follow(self, canvas: Picture, placement: Placement) -> Placement | None:
        """Where the board lies, given its `canvas` at `placement`; None if it cannot be told.

        The same object comes back if the board has not moved.
        """
        if len(self._places) < _LEAST_AGREEING:
            return None
        found, status, _ = cv2.calcOpticalFlowPyrLK(
            self._texture,
            _texture(canvas),
            self._places,
            self._places.copy(),
            winSize=(15, 15),
            maxLevel=2,
        )
        tracked = status.ravel() > 0
        if tracked.sum() < _LEAST_AGREEING:
            return None
        before, after = self._places[tracked], found[tracked]
        motion, agreeing = cv2.estimateAffine2D(before, after, ransacReprojThreshold=_AGREEING)
        if motion is not None:
            motion = np.vstack([motion, (0, 0, 1)])
            shift = np.abs(project(motion, CANVAS_CORNERS) - CANVAS_CORNERS).max()
            if shift < _UNMOVED and agreeing.sum() >= _LEAST_AGREEING:
                return placement
        if motion is None or shift > _SHAKEN:
            motion, agreeing = cv2.findHomography(before, after, cv2.RANSAC, _AGREEING)
        if motion is None or agreeing.sum() < _LEAST_AGREEING:
            return None
        moved = Placement(
            project(placement.from_canvas @ motion @ placement.to_canvas, placement.halves)
        )
        return moved if moved.is_sound() else None

"""Measures how far a shaking camera has moved the board in the picture."""

import cv2
import numpy as np

from vision.board.geometry import homography, project
from vision.camera.thumbnail import CORNERS, SIZE, Thumbnail
from vision.layers import Array

_GRID = np.stack(
    np.meshgrid(np.linspace(8, SIZE[0] - 9, 6), np.linspace(8, SIZE[1] - 9, 6)), -1, dtype="f"
).reshape(-1, 2)
_LEAST_AGREEING = 14
_EDGES_WATCHED = 250
# In cells of the thumbnail, of which a point is about 7 wide.
_AGREEING = 0.4
_UNMOVED = 0.12


class Steadier:
    """Finds the board of one thumbnail again in later ones that were cut at the same corners."""

    def __init__(self, first: Thumbnail, corners: Array) -> None:
        self._texture, self._corners = first.texture, corners
        self._to_frame = homography(CORNERS, corners)
        slopes = np.abs(np.gradient(self._texture.astype(np.float32))).reshape(2, -1)
        self._edges = np.argpartition(-slopes, _EDGES_WATCHED, axis=1)[:, :_EDGES_WATCHED]
        self._levels = self._texture.ravel()[self._edges].astype(np.float32)
        self._slack = np.take_along_axis(slopes, self._edges, 1) * _UNMOVED

    def _is_in_place(self, now: Thumbnail) -> bool:
        """Whether a good part of both the upright and the level edges are just where they were."""
        same = np.abs(now.texture.ravel()[self._edges] - self._levels) <= self._slack
        return bool(same.sum(1).min() > 0.45 * _EDGES_WATCHED)

    def corners_in(self, now: Thumbnail) -> Array | None:
        """The same object if the board has not moved, and None if too little of it shows."""
        if self._is_in_place(now):
            return self._corners
        found, status, _ = cv2.calcOpticalFlowPyrLK(
            self._texture, now.texture, _GRID, _GRID.copy(), winSize=(13, 13), maxLevel=2
        )
        tracked = status.ravel() > 0
        if tracked.sum() < _LEAST_AGREEING:
            return None
        motion, agreeing = cv2.estimateAffine2D(
            _GRID[tracked], found[tracked], ransacReprojThreshold=_AGREEING, maxIters=60
        )
        if motion is None or agreeing.sum() < _LEAST_AGREEING:
            return None
        moved = project(np.vstack([motion, (0, 0, 1)]), CORNERS)
        is_unmoved = np.abs((moved - CORNERS).mean(0)).max() < _UNMOVED
        if is_unmoved and np.abs(moved - CORNERS).max() < 2 * _UNMOVED:
            return self._corners
        return project(self._to_frame, moved)

"""Averages the frames of a dim room, which are too noisy to read one by one.

Each part of the picture is averaged for as long as it has lain still, so dice keep getting clearer
while a hand moves elsewhere.
"""

import cv2
import numpy as np

from vision.layers import Array, Picture, brightest_channel, quantile

_CELLS_ACROSS = 240
_HALVED_EVERY = 32  # frames, so that a change too faint to notice fades in all the same
_TIMES_THE_NOISE = 3.0  # of the median difference, in the channel that differs most
# In levels.
_LEAST_LEVELS = 1.5
_MOST_NOISE = 3.0  # at first
_DRIFT = 4.0  # of the exposure, which is no change
_UNMOVED = 0.6  # pixels; lining up less would only blur
_AROUND = np.ones((3, 3), np.uint8)


def _lined_up(frame: Picture, corners: Array, target: Array) -> Picture:
    if np.abs(corners - target).max() < _UNMOVED:
        return frame
    motion = np.linalg.lstsq(np.column_stack([corners, np.ones(4)]), target, rcond=None)[0].T
    moved = cv2.warpAffine(frame, motion, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(moved, np.uint8)


class _Exposure:
    """The sum of the frames, begun afresh in each cell that changes."""

    def __init__(self, frame: Picture) -> None:
        self._cell = cell = max(max(frame.shape) // _CELLS_ACROSS, 4)
        rows, columns = len(frame) // cell, frame.shape[1] // cell
        self._whole_cells = np.s_[: rows * cell, : columns * cell]
        self._sum = np.zeros((rows, cell, columns, cell * 3), np.uint16)
        self._coarse = np.zeros((rows, columns, 3), np.float32)  # the mean, a pixel for each cell
        self._counts = np.zeros((rows, columns, 1), np.float32)
        self._frames, self._noise = 0, _MOST_NOISE
        self.add(frame)

    def add(self, frame: Picture) -> None:
        self._latest, self._frames = frame, self._frames + 1
        if self._frames % _HALVED_EVERY == 0:
            self._sum >>= 1
            self._counts /= 2
        inner, size = frame[self._whole_cells], self._coarse.shape[1::-1]
        coarse = cv2.resize(inner, size, interpolation=cv2.INTER_AREA).astype(np.float32)
        rows, columns = np.nonzero(self._changed(coarse))
        self._sum[rows, :, columns] = self._counts[rows, columns] = 0
        self._sum += inner.reshape(self._sum.shape)
        self._counts += 1
        self._coarse += (coarse - self._coarse) / self._counts

    def _changed(self, coarse: Array) -> Array:
        difference = coarse - self._coarse
        difference -= np.median(difference[::4, ::4].reshape(-1, 3), 0).clip(-_DRIFT, _DRIFT)
        # A mean of few frames has noise of its own.
        levels = brightest_channel(np.abs(difference) / np.sqrt(1 + 1 / self._counts.clip(1)))
        # Whatever else happens only adds to the difference, so this falls at once and rises slowly.
        self._noise = min(quantile(levels[::3, ::3], 0.5), 1.2 * self._noise + 0.2)
        limit = _LEAST_LEVELS + _TIMES_THE_NOISE * self._noise
        return np.asarray(cv2.dilate((levels > limit).astype(np.uint8), _AROUND))

    def mean(self) -> Picture:
        rows, cell, columns, _ = self._sum.shape
        weights = np.repeat(1 / self._counts[..., 0], cell * 3, 1)[:, None]
        inner = np.empty((rows, cell, columns * cell * 3), np.uint8)
        np.multiply(self._sum.reshape(inner.shape), weights, out=inner, casting="unsafe")
        picture = self._latest.copy()
        picture[self._whole_cells] = inner.reshape(rows * cell, columns * cell, 3)
        return picture


class FramePool:
    def __init__(self) -> None:
        self._latest: tuple[Picture, Array] | None = None
        self._exposure: tuple[_Exposure, Array] | None = None  # with the board's corners in it

    def clear(self) -> None:
        self._latest = self._exposure = None

    def add(self, frame: Picture, corners: Array, *, is_noisy: bool) -> None:
        """`corners` are the board's in this frame. A clean frame replaces all earlier ones."""
        if not is_noisy:
            self._exposure = None
        elif self._exposure is None:
            first, first_corners = self._latest or (frame, corners)
            self._exposure = _Exposure(first), first_corners
        if self._exposure:
            self._exposure[0].add(_lined_up(frame, corners, self._exposure[1]))
        self._latest = frame, corners

    def rename(self, old: Array, new: Array) -> None:
        """The board is described by the corners `new` from now on, where it was by `old`."""

        def renamed(corners: Array) -> Array:
            return new if corners is old else new + corners - old

        self._latest = self._latest and (self._latest[0], renamed(self._latest[1]))
        self._exposure = self._exposure and (self._exposure[0], renamed(self._exposure[1]))

    def mean(self, corners: Array) -> Picture:
        """With the board at `corners`."""
        assert self._latest, "there is no picture before the first frame"
        if self._exposure is None:
            return _lined_up(*self._latest, corners)
        return _lined_up(self._exposure[0].mean(), self._exposure[1], corners)

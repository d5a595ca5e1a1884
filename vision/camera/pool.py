"""Averages the frames of a board at rest, which a dim room makes too noisy to read one by one."""

from collections import deque

import cv2
import numpy as np

from vision.layers import Array, Picture

_MOST_FRAMES = 8
_MOST_BYTES = 40_000_000


def _lined_up(frame: Picture, corners: Array, target: Array) -> Array:
    if corners is target:
        return frame
    motion = np.linalg.lstsq(np.column_stack([corners, np.ones(4)]), target, rcond=None)[0].T
    return cv2.warpAffine(frame, motion, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


class FramePool:
    """Holds frames as they come, and does the work only when asked for their mean."""

    def __init__(self) -> None:
        self._frames: deque[tuple[Picture, Array]] = deque()

    def __len__(self) -> int:
        return len(self._frames)

    def clear(self) -> None:
        self._frames.clear()

    def add(self, frame: Picture, corners: Array, *, is_noisy: bool) -> None:
        """`corners` are the board's in this frame. A clean frame replaces all earlier ones."""
        room = min(_MOST_FRAMES, max(_MOST_BYTES // frame.nbytes, 4)) if is_noisy else 1
        while len(self._frames) >= room:
            self._frames.popleft()
        self._frames.append((frame, corners))

    def rename(self, old: Array, new: Array) -> None:
        """The board is described by the corners `new` from now on, where it was by `old`."""
        self._frames = deque(
            (frame, new if corners is old else new + corners - old)
            for frame, corners in self._frames
        )

    def mean(self, corners: Array) -> Picture:
        """With the board at `corners`."""
        frames = [_lined_up(frame, then, corners) for frame, then in self._frames]
        if len(frames) == 1:
            return frames[0]
        total = frames[0].astype(np.uint16)
        for frame in frames[1:]:
            total += frame
        return np.asarray(cv2.convertScaleAbs(total, alpha=1 / len(frames)), np.uint8)

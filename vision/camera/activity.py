"""Where on the board something moves, and what it has touched since the board was last read.

All masks are on the grid of the reader's maps.
"""

import cv2
import numpy as np

from vision.board.cells import grown, reaching_in
from vision.camera.thumbnail import SIZE, Thumbnail
from vision.layers import MARGIN, READER_STRIDE, Array

_EDGE = MARGIN // READER_STRIDE - 1  # fingers drumming on the rim are not a move
_LEAST_CELLS = 5
_MORE_THAN_HANDS = 0.6  # of the cells
_FAR_APART = 0.35  # seconds; between such frames a checker can have moved and come to rest
_FIDGET_MEMORY = 2.0  # seconds
_FIDGETS = 0.6  # the share of that time for which a cell has been near motion


def is_on_the_board(cells: Array) -> bool:
    """Whether more than a speck of these cells lies within the rim."""
    return bool(np.count_nonzero(cells[_EDGE:-_EDGE, _EDGE:-_EDGE]) >= _LEAST_CELLS)


def _spread(cells: Array) -> Array:
    """Without specks, and with a border."""
    return np.asarray(cv2.blur(cells.astype(np.float32), (5, 5)) > 0.15)


class Activity:
    def __init__(self, first: Thumbnail) -> None:
        nothing = np.zeros(SIZE[::-1], bool)
        self.motion = nothing
        """The cells that cannot be read now, because something moves over them."""
        self.fidgeting = nothing
        """Those that are never still, as under a resting arm. Nobody should wait for them."""
        self._reference = self._latest = first  # each cell as it was last read, and as it is
        self._arms = nothing
        self._touched = ~nothing
        self._near_motion = np.zeros(SIZE[::-1], np.float32)

    @property
    def is_calm(self) -> bool:
        """Whether the latest frame could be skipped without losing anything."""
        return not (self.motion.any() or self._arms.any() or self._near_motion.max() > 0.05)

    @property
    def has_news(self) -> bool:
        """Whether something was touched since it was last read, and can be seen again."""
        return is_on_the_board(self._touched & ~self.motion & ~self.fidgeting)

    @property
    def is_lull(self) -> bool:
        """Whether the hands have left the board, if only for this frame."""
        return not is_on_the_board((self.motion | self._arms) & ~self.fidgeting)

    @property
    def is_blanketed(self) -> bool:
        """Whether more has changed than hands can cover, as when a broadcast cuts away."""
        return bool(self.busy.mean() > _MORE_THAN_HANDS)

    @property
    def busy(self) -> Array:
        return np.asarray(self.motion | self._arms)

    def update(self, now: Thumbnail, noise: float, seconds: float) -> None:
        """Takes a frame that came `seconds` after the last."""
        moved = now.differs_from(self._latest, noise)
        changed = now.differs_from(self._reference, noise)
        self._latest, self._arms = now, reaching_in(_spread(changed))
        self._touched = self._touched | moved | changed
        # Where a hand was a frame ago, the board looks as it did and can be read.
        moving = moved & (self._arms if seconds > _FAR_APART else grown(changed))
        self.motion = _spread(moving)
        weight = min(seconds / _FIDGET_MEMORY, 0.25)
        self._near_motion += weight * (grown(_spread(moved), 3) - self._near_motion)
        restless = self._near_motion > _FIDGETS
        self.fidgeting = grown(restless, 2) | _joined_to(self._arms, restless)

    def skip(self, now: Thumbnail) -> None:
        self._latest = now

    def note_reading(self, covered: Array) -> None:
        """The latest frame was read, but for these cells."""
        pixels = np.where(covered[..., None], self._reference.pixels, self._latest.pixels)
        self._reference = Thumbnail(pixels)
        self._reference.sharpness = self._latest.sharpness
        self._touched = self._touched & self.motion
        self._arms = self._arms & covered


def _joined_to(arms: Array, restless: Array) -> Array:
    """The arms whose outline is mostly restless. Their middle is too smooth to show motion."""
    count, labels = cv2.connectedComponents(arms.astype(np.uint8))
    patches = labels.astype(int)
    inside = np.bincount(patches[restless], minlength=count)
    return np.asarray((2 * inside > np.bincount(patches.ravel()))[patches] & arms)

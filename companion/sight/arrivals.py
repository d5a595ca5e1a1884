"""Finds what has changed on the board between two readings, other than checkers."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.change import Appearance
from vision.layers import MARGIN, READER_STRIDE, Array
from vision.memory import Impression

_SAME_SPOT = 4  # pixels of the canvas
# In cells of the reader's maps. The radii leave room for a shadow.
_CHECKER_RADIUS = 6
_PIECE_RADIUS = 6
_EDGE = MARGIN // READER_STRIDE - 1
_SMALLEST_DIE = 5
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def _without(cells: Array, spots: Sequence[Array], radius: int) -> Array:
    rest = cells.astype(np.uint8)
    for x, y in spots:
        cv2.circle(rest, (int(x // READER_STRIDE), int(y // READER_STRIDE)), radius, (0,), -1)
    return rest


class Arrivals:
    def __init__(self) -> None:
        self._before: tuple[Appearance, Array] | None = None

    def since_last(self, impression: Impression, known: Sequence[Array]) -> tuple[Array, bool]:
        """The cells that changed, and whether something as large as a die is unaccounted for.

        `known` are the places on the canvas where pieces lay.
        """
        reading = impression.reading
        canvas, checkers = reading.view.canvas, reading.marks.places[reading.seen]
        before, self._before = self._before, (Appearance(canvas), checkers)
        if before is None:
            return np.ones(impression.covered.shape, np.uint8), True
        appearance, earlier = before
        changed = (appearance.change(canvas) > 1) & ~impression.covered
        stayed = np.linalg.norm(checkers[:, None] - earlier, axis=-1) < _SAME_SPOT
        moved = [*checkers[~stayed.any(1)], *earlier[~stayed.any(0)]]
        strange = _without(_without(changed, moved, _CHECKER_RADIUS), known, _PIECE_RADIUS)
        sizes = cv2.connectedComponentsWithStats(strange[_EDGE:-_EDGE, _EDGE:-_EDGE])[2]
        has_arrivals = bool((sizes[1:, cv2.CC_STAT_AREA] >= _SMALLEST_DIE).any())
        return cv2.dilate(changed.astype(np.uint8), _NEIGHBOURS), has_arrivals

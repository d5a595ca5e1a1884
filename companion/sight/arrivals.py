"""Tells whether anything but a checker has come onto the board, so that dice are worth a search."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.change import Appearance
from vision.layers import MARGIN, READER_STRIDE, Array
from vision.memory import Impression

_SAME_SPOT = 4  # pixels of the canvas
# In cells of the reader's maps, with room for a shadow.
_CHECKER_RADIUS = 6
_PIECE_RADIUS = 4
_EDGE = MARGIN // READER_STRIDE - 1
_LEAST_CELLS = 2


class Arrivals:
    def __init__(self) -> None:
        self._before: tuple[Appearance, Array] | None = None

    def are_there_any(self, impression: Impression, known: Sequence[Array]) -> bool:
        """Since the last call. `known` are the places on the canvas where pieces lay."""
        reading = impression.reading
        canvas, checkers = reading.view.canvas, reading.marks.places[reading.seen]
        before, self._before = self._before, (Appearance(canvas), checkers)
        if before is None:
            return True
        appearance, earlier = before
        changed = ((appearance.change(canvas) > 1) & ~impression.covered).astype(np.uint8)
        stayed = np.linalg.norm(checkers[:, None] - earlier, axis=-1) < _SAME_SPOT
        moved = [*checkers[~stayed.any(1)], *earlier[~stayed.any(0)]]
        for places, radius in ((moved, _CHECKER_RADIUS), (known, _PIECE_RADIUS)):
            for x, y in places:
                cv2.circle(
                    changed, (int(x // READER_STRIDE), int(y // READER_STRIDE)), radius, (0,), -1
                )
        return np.count_nonzero(changed[_EDGE:-_EDGE, _EDGE:-_EDGE]) >= _LEAST_CELLS

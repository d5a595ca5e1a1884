"""Parts of a board that the reader always takes for something lying on it, such as a medallion."""

import numpy as np

from vision.board.cells import grown, reaching_in
from vision.checkers.memory import Impression
from vision.layers import Array

_LEAST_VIEWS, _MOST_VIEWS = 2, 40
_NEARLY_ALWAYS = 0.7


class OcclusionMask:
    """Dice that land on those parts are in plain sight."""

    def __init__(self) -> None:
        self._views = 0
        self._share: Array = np.zeros(())  # of the latest views in which each cell was covered

    def obscured(self, impression: Impression, motion: Array) -> Array:
        """The cells in which a die could really be hidden. Takes every sharp reading."""
        self._views = min(self._views + 1, _MOST_VIEWS)
        on_the_board = impression.covered & ~reaching_in(impression.covered)
        self._share = self._share + (on_the_board - self._share) / self._views
        if self._views < _LEAST_VIEWS:
            return impression.covered
        return np.asarray(motion | (impression.covered & ~grown(self._share > _NEARLY_ALWAYS, 2)))

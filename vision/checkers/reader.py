"""Reads one board again and again, and gets to know it."""

import numpy as np

from vision.board.view import View
from vision.checkers.appearance_model import AppearanceModel
from vision.checkers.colours import Colours
from vision.checkers.memory import Impression, Memory, first_impression
from vision.checkers.reading import Reading
from vision.layers import Array

_SECOND_COLOUR = 2.5  # nats; low, since a hit that was not put on the bar leaves just that


class BoardReader:
    """Counts the checkers in one camera's views, helped by the views that were accepted."""

    def __init__(self, colours: Colours) -> None:
        self._colours = colours
        self._appearance = AppearanceModel()
        self._memory: Memory | None = None

    def read(self, view: View, motion: Array | None = None) -> Impression:
        """`motion` marks the cells in which something is moving."""
        reading = Reading.of(view, self._colours)
        judged = self._appearance.applied_to(reading).with_rows_of_one_colour(_SECOND_COLOUR)
        recall = self._memory.impression if self._memory else first_impression
        still = np.zeros_like(view.cover)
        return recall(reading, judged, still if motion is None else motion)

    def accept(self, impression: Impression, held: Array) -> None:
        """The view is known to show `held`: for each place, so many of each colour."""
        reading = impression.reading
        self._memory = memory = Memory(impression, held)
        if impression.hidden.any():
            return
        self._appearance.learn(reading, memory.real, memory.dark)
        self._colours = self._appearance.colours() or self._colours

    def forget(self) -> None:
        """Drops what each place held, and keeps what was learned about the board."""
        self._memory = None

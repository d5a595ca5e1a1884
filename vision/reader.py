"""Reads one board again and again, and gets to know it."""

from dataclasses import replace

import numpy as np

from vision.colours import Shades
from vision.experience import Experience
from vision.layers import Array
from vision.memory import Impression, Memory, first_impression
from vision.reading import Reading
from vision.view import View

_LEARNING_RATE = 0.3
_ENOUGH_OF_A_COLOUR = 3


class BoardReader:
    def __init__(self, shades: Shades) -> None:
        self.shades = shades
        self._experience = Experience()
        self._memory: Memory | None = None

    def read(self, view: View, motion: Array | None = None) -> Impression:
        """`motion` marks the cells in which something is moving."""
        reading = Reading.of(view, self.shades)
        marks = replace(reading.marks, odds=self._experience.corrected_odds(reading.marks))
        recall = self._memory.impression if self._memory else first_impression
        still = np.zeros_like(view.cover)
        return recall(reading, replace(reading, marks=marks), still if motion is None else motion)

    def accept(self, impression: Impression, held: Array) -> None:
        """The view is known to show `held`: for each place, so many of each colour."""
        reading = impression.reading
        self._memory = memory = Memory(impression, held)
        if impression.hidden.any():
            return
        self._experience.learn(reading.marks, reading.shares.sum(1) > 0.5, memory.real)
        shades = []
        for dark, known in ((False, self.shades.light), (True, self.shades.dark)):
            seen = reading.marks.shades[memory.real & (memory.dark == dark) & reading.seen]
            enough = len(seen) >= _ENOUGH_OF_A_COLOUR
            shades.append(
                known + _LEARNING_RATE * (np.median(seen, 0) - known) if enough else known
            )
        self.shades = Shades(*shades)

    def forget(self) -> None:
        """Drops what each place held, and keeps what was learned about the board."""
        self._memory = None

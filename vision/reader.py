"""Reads one board again and again, and gets to know it."""

import numpy as np

from vision.colours import Colours
from vision.experience import Experience
from vision.layers import Array
from vision.memory import Impression, Memory, first_impression
from vision.reading import Reading
from vision.view import View

_LEARNING_RATE = 0.3
_ENOUGH_OF_A_COLOUR = 3


class BoardReader:
    def __init__(self, colours: Colours) -> None:
        self._colours = colours
        self._experience = Experience()
        self._memory: Memory | None = None

    def read(self, view: View, motion: Array | None = None) -> Impression:
        """`motion` marks the cells in which something is moving."""
        reading = Reading.of(view, self._colours)
        recall = self._memory.impression if self._memory else first_impression
        still = np.zeros_like(view.cover)
        return recall(
            reading, self._experience.applied_to(reading), still if motion is None else motion
        )

    def accept(self, impression: Impression, held: Array) -> None:
        """The view is known to show `held`: for each place, so many of each colour."""
        reading = impression.reading
        self._memory = memory = Memory(impression, held)
        if impression.hidden.any():
            return
        self._experience.learn(reading.marks, reading.shares.sum(1) > 0.5, memory.real)
        known = memory.real & reading.seen
        now = Colours.of(reading.marks.looks[known], memory.dark[known])
        if now and np.bincount(memory.dark[known]).min() >= _ENOUGH_OF_A_COLOUR:
            self._colours = self._colours.towards(now, _LEARNING_RATE)

    def forget(self) -> None:
        """Drops what each place held, and keeps what was learned about the board."""
        self._memory = None

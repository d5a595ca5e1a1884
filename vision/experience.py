"""What accepted plays teach about one board: how faint its checkers get, and what only looks like one."""

from collections import deque

import numpy as np

from vision.checkers import Marks
from vision.layers import Array

_REMEMBERED_VIEWS = 30
_NOTHING = -6.0  # the log-odds of a board on which nothing resembles a checker
_SAME_SPOT = 5  # pixels
_ORNAMENT = -4.0  # the log-odds to which a known ornament is brought down


class Experience:
    def __init__(self) -> None:
        self._faintest: deque[float] = deque(maxlen=_REMEMBERED_VIEWS)
        self._false: deque[Array] = deque(maxlen=_REMEMBERED_VIEWS)  # x, y and log-odds

    def learn(self, marks: Marks, in_play: Array, real: Array) -> None:
        floor = ~marks.upper & in_play
        if (floor & real).any():
            self._faintest.append(float(marks.odds[floor & real].min()))
        self._false.append(np.column_stack([marks.places, marks.odds])[floor & ~real])

    def corrected_odds(self, marks: Marks) -> Array:
        if not self._faintest:
            return marks.odds
        false = np.concatenate(self._false)
        near = np.linalg.norm(marks.places[:, None] - false[:, :2], axis=-1) < _SAME_SPOT
        as_before = near & (marks.odds[:, None] < false[:, 2] + 2)
        ornament = np.where(as_before, false[:, 2] - _ORNAMENT, 0).max(1, initial=0)
        # Elsewhere the line is drawn midway between the faintest checkers and the boldest fakes.
        boldest = np.quantile([view[:, 2].max(initial=_NOTHING) for view in self._false], 0.8)
        shift = np.clip(-(np.quantile(self._faintest, 0.2) + boldest) / 2, -1, 3)
        return np.asarray(marks.odds + ~marks.upper * np.where(ornament > 0, -ornament, shift))

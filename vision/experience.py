"""What accepted plays teach about one board: how faint its checkers get, and what mimics them."""

from collections import deque
from dataclasses import replace

import numpy as np

from vision.checkers import FAINTEST, Marks
from vision.layers import Array, quantile
from vision.reading import SUREST, Reading

_REMEMBERED_VIEWS = 30
_SURER_THAN_FAINTEST = 5.5
_LEAST_SURE = 4.0
_SAME_SPOT = 5  # pixels
_ORNAMENT = -4.0  # the log-odds to which a known ornament is brought down


class Experience:
    def __init__(self) -> None:
        self._faintest: deque[float] = deque(maxlen=_REMEMBERED_VIEWS)
        self._boldest: deque[float] = deque(maxlen=_REMEMBERED_VIEWS)
        self._false: deque[Array] = deque(maxlen=_REMEMBERED_VIEWS)  # x, y and log-odds

    def learn(self, marks: Marks, in_play: Array, real: Array) -> None:
        floor = ~marks.upper & in_play
        if (floor & real).any():
            self._faintest.append(float(marks.odds[floor & real].min()))
        surprises = floor & ~real & (self._as_ornament(marks) == 0)
        self._boldest.append(float(marks.odds[surprises].max(initial=FAINTEST)))
        self._false.append(np.column_stack([marks.places, marks.odds])[floor & ~real])

    def _as_ornament(self, marks: Marks) -> Array:
        """How much too high each mark's log-odds are, if it lies where a fake was seen."""
        false = np.concatenate([np.empty((0, 3)), *self._false])
        near = np.linalg.norm(marks.places[:, None] - false[:, :2], axis=-1) < _SAME_SPOT
        as_before = near & (marks.odds[:, None] < false[:, 2] + 2)
        return np.asarray(np.where(as_before, false[:, 2] - _ORNAMENT, 0).max(1, initial=0))

    def applied_to(self, reading: Reading) -> Reading:
        if not self._faintest:
            return reading
        # Where checkers have all but vanished before, one may be missed altogether.
        sureness = np.clip(
            quantile(self._faintest, 0.2) + _SURER_THAN_FAINTEST, _LEAST_SURE, SUREST
        )
        marks = replace(reading.marks, odds=self._corrected_odds(reading.marks))
        return replace(reading, marks=marks, sureness=float(sureness))

    def _corrected_odds(self, marks: Marks) -> Array:
        ornament = self._as_ornament(marks)
        # Elsewhere the line is drawn midway between the faintest checkers and the boldest fakes.
        boldest = quantile(self._boldest, 0.8)
        shift = np.clip(-(quantile(self._faintest, 0.2) + boldest) / 2, -1, 3)
        return np.asarray(marks.odds + ~marks.upper * np.where(ornament > 0, -ornament, shift))

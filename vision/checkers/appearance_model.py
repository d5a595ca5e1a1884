"""What accepted plays teach about one board: how its checkers look, and what mimics them."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.checkers.colours import Colours
from vision.checkers.marks import FAINTEST, Marks
from vision.checkers.reading import SUREST, Reading
from vision.layers import Array, quantile

_REMEMBERED_VIEWS = 30
_SURER_THAN_FAINTEST = 5.5
_LEAST_SURE = 4.0
_SAME_SPOT = 5  # pixels
_ORNAMENT = -4.0  # the log-odds to which a known ornament is brought down
_PATCH_OF_LIGHT = 60.0  # pixels; glare and shadows change little within this distance
_USUAL_LIGHT = 1.0  # the weight, in examples, of saying that a place is lit like the rest
_MOST_SHIFT = 0.45


class _Examples(NamedTuple):
    """Checkers whose colours are known."""

    looks: Array
    dark: Array
    places: Array

    def border_at(self, places: Array, colours: Colours) -> Array:
        """The darkness that parts the colours at each place: lower in glare, higher in shadow."""
        distances = np.linalg.norm(places[:, None] - self.places, axis=-1) / _PATCH_OF_LIGHT
        weights = np.exp(-0.5 * distances**2)
        too_dark = colours.darkness(self.looks) - self.dark
        shift = weights @ too_dark / (weights.sum(1) + _USUAL_LIGHT)
        return np.asarray(0.5 + shift.clip(-_MOST_SHIFT, _MOST_SHIFT))


class AppearanceModel:
    """Corrects readings of one board by what its last accepted views showed."""

    def __init__(self) -> None:
        self._faintest: deque[float] = deque(maxlen=_REMEMBERED_VIEWS)
        self._boldest: deque[float] = deque(maxlen=_REMEMBERED_VIEWS)
        self._latest: dict[tuple[int, bool], _Examples] = {}  # of each colour on each place
        self._false: deque[Array] = deque(maxlen=_REMEMBERED_VIEWS)  # x, y and log-odds

    def _examples(self) -> _Examples:
        return _Examples(*map(np.concatenate, zip(*self._latest.values(), strict=True)))

    def colours(self) -> Colours | None:
        if not self._latest:
            return None
        examples = self._examples()
        return Colours.of_a_set(examples.looks, examples.dark)

    def learn(self, reading: Reading, real: Array, dark: Array) -> None:
        """`real` and `dark` tell the truth about each mark."""
        marks, places = reading.marks, reading.shares.argmax(1)
        plain = real & reading.seen
        for place, is_dark in set(zip(places[plain].tolist(), dark[plain].tolist(), strict=True)):
            row = plain & (places == place) & (dark == is_dark)
            self._latest[place, is_dark] = _Examples(marks.looks[row], dark[row], marks.places[row])
        floor = ~marks.upper & (reading.shares.sum(1) > 0.5)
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
        reading = replace(reading, marks=marks, sureness=float(sureness))
        if reading.colours is None or len({dark for _, dark in self._latest}) < 2:
            return reading
        examples = self._examples()
        border = examples.border_at(marks.places, reading.colours)
        odds = reading.colours.dark_odds_beside(marks.looks, examples.looks, examples.dark, border)
        return replace(reading, dark_odds=odds)

    def _corrected_odds(self, marks: Marks) -> Array:
        ornament = self._as_ornament(marks)
        # Elsewhere the line is drawn midway between the faintest checkers and the boldest fakes.
        boldest = quantile(self._boldest, 0.8)
        shift = np.clip(-(quantile(self._faintest, 0.2) + boldest) / 2, -1, 3)
        return np.asarray(marks.odds + ~marks.upper * np.where(ornament > 0, -ornament, shift))

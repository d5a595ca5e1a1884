"""Learns the colours and the direction of play from a picture of a known position."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from vision.board.view import View
from vision.checkers.colours import Colours, is_lighter
from vision.checkers.places import BAR, COLUMNS, PLACES, place_shares
from vision.checkers.reading import Reading
from vision.layers import Array

_PLAINLY_THE_SAME = 8.0  # nats
_CLOSE_CALL = 2.0  # any more, and the bare base of a point can stand in for a missing checker
_MISREAD_AT_MOST = 4
_WHOLE_SET = 30
_SPARE_CHECKERS = 1  # of each colour
_LEAST_CONTRAST = 2.0
_LIGHT_IS_DARKER = 4.0  # nats against the lighter colour being "dark", when the position says so


class Home(StrEnum):
    """The corner of the upright view in which light's 1-point lies."""

    BOTTOM_RIGHT = "bottom-right"
    BOTTOM_LEFT = "bottom-left"
    TOP_RIGHT = "top-right"
    TOP_LEFT = "top-left"

    @property
    def is_at_bottom(self) -> bool:
        return self.startswith("bottom")

    @property
    def is_on_right(self) -> bool:
        return self.endswith("right")

    @cached_property
    def places(self) -> list[int]:
        """The place on the canvas of light's points 1 to 24, and then of the bar."""
        outwards = list(range(COLUMNS))[:: -1 if self.is_on_right else 1]
        own, far = (COLUMNS, 0) if self.is_at_bottom else (0, COLUMNS)
        return [*(own + c for c in outwards), *(far + c for c in reversed(outwards)), BAR]

    def lay_out(self, counts: Array) -> Array:
        """From the order of light's points to that of the canvas."""
        held = np.zeros_like(counts)
        held[self.places] = counts
        return held


@dataclass(frozen=True, eq=False)
class Setup:
    """The way round in which a view comes nearest to a position."""

    reading: Reading
    colours: Colours
    home: Home
    held: Array
    misfit: float

    @property
    def is_exact(self) -> bool:
        limit = _CLOSE_CALL if self.differences else _PLAINLY_THE_SAME
        return self.misfit < limit or self._is_miscoloured

    @property
    def _is_miscoloured(self) -> bool:
        """Whether every checker is there, and one colour has more checkers than a set has.

        Nobody can set that up, so glare has bleached some, or a shadow has darkened them.
        """
        # Opposite rows count as one, since it is their colours that tell where each ends.
        surplus = (self.reading.counts - self.held)[:BAR].reshape(2, COLUMNS, 2).sum(0)
        is_uneven = surplus[:, 0].sum() != 0 and np.abs(surplus[:, 0]).sum() > _SPARE_CHECKERS
        return bool(is_uneven and not surplus.sum(1).any() and self.held.sum() == _WHOLE_SET)

    @property
    def could_be_misread(self) -> bool:
        miscounted = np.abs(self.reading.counts.sum(1) - self.held.sum(1)).sum()
        misread = (self.differences + miscounted) // 2  # one of the wrong colour counts once
        return bool(self.misfit < _PLAINLY_THE_SAME or misread <= _MISREAD_AT_MOST)

    @property
    def differences(self) -> int:
        """Checkers too many and too few; one on the wrong point counts twice."""
        return int(np.abs(self.reading.counts - self.held).sum())


def match_setup(view: View, counts: Array) -> Setup | None:
    """`counts` has a row of light and dark for light's points 1-24 and the bar.

    None if those points do not hold checkers of two colours, whichever way round.
    """
    reading = Reading.of(view)
    marks, setups = reading.marks, []
    places = place_shares(marks, np.zeros(len(marks), bool), view).argmax(
        1
    )  # by no guess at colour
    for home in Home:
        held = home.lay_out(counts)
        known = reading.seen & (np.count_nonzero(held[places], axis=1) == 1)
        dark = held[places[known], 1] > 0
        colours = Colours.of_a_set(marks.looks[known], dark)
        if colours is None or colours.contrast < _LEAST_CONTRAST:
            continue
        option = reading.with_colours(colours, colours.dark_odds(marks.looks))
        misfit = float(option.costs[np.arange(PLACES)[:, None], (0, 1), held].sum())
        if not is_lighter(view.canvas, marks.places[known][~dark], marks.places[known][dark]):
            misfit += _LIGHT_IS_DARKER
        setups.append(Setup(option, colours, home, held, misfit))
    return min(setups, key=lambda setup: setup.misfit, default=None)

"""Learns the colours and the direction of play from a picture of a known position."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from vision.colours import Shades
from vision.layers import Array
from vision.places import BAR, COLUMNS, PLACES
from vision.reading import Reading
from vision.view import View

_PLAINLY_THE_SAME = 8.0  # nats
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
    shades: Shades
    home: Home
    held: Array
    misfit: float

    @property
    def is_exact(self) -> bool:
        return self.misfit < _PLAINLY_THE_SAME

    @property
    def differences(self) -> int:
        """Checkers too many and too few; one on the wrong point counts twice."""
        return int(np.abs(self.reading.counts - self.held).sum())


def match_setup(view: View, counts: Array) -> Setup | None:
    """`counts` has a row of light and dark for light's points 1-24 and the bar.

    None if the view does not show checkers of two colours.
    """
    reading = Reading.of(view)
    if reading.shades is None:
        return None
    swapped = replace(reading, dark_odds=-reading.dark_odds)
    setups = []
    for option, shades, doubt in (
        (reading, reading.shades, 0),
        (swapped, reading.shades.swapped(), _LIGHT_IS_DARKER),
    ):
        for home in Home:
            held = home.lay_out(counts)
            misfit = option.costs[np.arange(PLACES)[:, None], (0, 1), held].sum()
            setups.append(Setup(option, shades, home, held, float(misfit) + doubt))
    return min(setups, key=lambda setup: setup.misfit)

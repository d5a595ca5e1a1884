"""Where the checkers are."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

OFF = 0
BAR = 25
CHECKERS = 15  # of each colour in a set; a game may leave some of them in the box

Counts = tuple[int, ...]
Dice = tuple[int, int]


class Side(StrEnum):
    LIGHT = "light"
    DARK = "dark"

    @property
    def opponent(self) -> "Side":
        return Side.DARK if self is Side.LIGHT else Side.LIGHT


@dataclass(frozen=True, slots=True)
class Spot:
    """A place on the board, in one side's numbers; 25 is the bar."""

    side: Side
    point: int


@dataclass(frozen=True, slots=True)
class Position:
    """Each side's 26 counts in its own numbers: 0 is borne off, 1-24 are points, 25 is the bar.

    Light's point `p` is dark's point `25 - p`. `waiting` is light's and dark's Acey-Deucey
    checkers that have not entered. Nothing is checked: a position being judged may be impossible.
    """

    light: Counts
    dark: Counts
    waiting: tuple[int, int] = (0, 0)

    @classmethod
    def of(
        cls,
        light: Mapping[int, int],
        dark: Mapping[int, int],
        waiting: tuple[int, int] = (0, 0),
        checkers: int = CHECKERS,
    ) -> "Position":
        """A position from its occupied points; the rest of each side's `checkers` are borne off."""

        def counts(occupied: Mapping[int, int], outside: int) -> Counts:
            placed = [occupied.get(point, 0) for point in range(1, BAR + 1)]
            return (checkers - outside - sum(placed), *placed)

        return cls(counts(light, waiting[0]), counts(dark, waiting[1]), waiting)

    def counts(self, side: Side) -> Counts:
        return self.light if side is Side.LIGHT else self.dark

    def waiting_of(self, side: Side) -> int:
        return self.waiting[side is Side.DARK]

    def checkers(self, side: Side) -> int:
        """All of a side's checkers: on the board, borne off and waiting."""
        return sum(self.counts(side)) + self.waiting_of(side)

    def with_checkers(self, checkers: int) -> "Position":
        """The same board in a game with so many checkers a side. Only those borne off differ."""
        light, dark = (dict(enumerate(self.counts(side)[1:], 1)) for side in Side)
        return Position.of(light, dark, self.waiting, checkers)


START = Position.of({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5})
ALL_WAITING = Position.of({}, {}, (CHECKERS, CHECKERS))

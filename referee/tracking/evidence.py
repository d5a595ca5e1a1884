"""What one view of the board says about each point, before any rule is applied."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from itertools import accumulate

from referee.match.seating import Seating
from referee.rules.position import BAR, CHECKERS, Counts, Position, Side

Costs = tuple[float, ...]
"""For each count from 0 to 15, how badly it fits the picture, in nats. The best fit costs 0."""

NO_IDEA: Costs = (0.0,) * (CHECKERS + 1)
_PLAIN_TO_SEE = 20.0
LEAST_PILE = 4
"""The fewest checkers that are in sight of a pile of several layers."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """Costs for each side's 26 places, indexed like a position. Borne-off checkers are not seen."""

    light: tuple[Costs, ...]
    dark: tuple[Costs, ...]
    hidden: frozenset[int] = frozenset()  # light's numbers of the places that something covers
    seating: Seating = field(default_factory=Seating)
    is_blurred: bool = False  # the camera has lost its focus for a moment
    # By light's numbers: the least cost of fewer checkers than were seen, whatever their colours.
    missing: tuple[float, ...] = ()

    @classmethod
    def exactly(cls, position: Position, hidden: Iterable[int] = ()) -> "Evidence":
        """What a perfect camera would report, with a hand over light's points `hidden`."""
        covered = frozenset(hidden)

        def costs(counts: Counts, unseen: set[int]) -> tuple[Costs, ...]:
            return tuple(
                NO_IDEA
                if point in unseen
                else tuple(_PLAIN_TO_SEE * abs(n - count) for n in range(CHECKERS + 1))
                for point, count in enumerate(counts)
            )

        mirrored = {point if point == BAR else BAR - point for point in covered}
        return cls(
            costs(position.light, {0, *covered}), costs(position.dark, {0, *mirrored}), covered
        )

    def costs(self, side: Side) -> tuple[Costs, ...]:
        return self.light if side is Side.LIGHT else self.dark

    def with_piles(self, points: Collection[int]) -> "Evidence":
        """On these points of each side, any number may lie under the checkers that are seen."""

        def opened(rows: tuple[Costs, ...]) -> tuple[Costs, ...]:
            return tuple(
                row[:LEAST_PILE] + tuple(accumulate(row[LEAST_PILE:], min))
                if point in points
                else row
                for point, row in enumerate(rows)
            )

        return replace(self, light=opened(self.light), dark=opened(self.dark)) if points else self

"""Places that the reader is known to get wrong, so that one mistake causes no second warning."""

from collections.abc import Mapping
from dataclasses import replace

from referee.rules.position import Position, Side, Spot
from referee.tracking.evidence import Evidence

Misreadings = Mapping[Spot, int]
"""For each such place, how many checkers too few it reads; negative for too many."""


def misreadings(evidence: Evidence, truth: Position) -> Misreadings:
    return {
        Spot(side, point): count - costs.index(min(costs))
        for side in Side
        for point, (costs, count) in enumerate(
            zip(evidence.costs(side), truth.counts(side), strict=True)
        )
        if point and count < len(costs) and costs[count] > min(costs)
    }


def allowing_for(evidence: Evidence, known: Misreadings) -> Evidence:
    """The evidence, corrected on the assumption that those places are still misread."""
    sides = {side: list(evidence.costs(side)) for side in Side}
    for spot, shortfall in known.items():
        costs = sides[spot.side][spot.point]
        if 0 <= costs.index(min(costs)) + shortfall < len(costs):
            sides[spot.side][spot.point] = tuple(
                costs[count - shortfall] if 0 <= count - shortfall < len(costs) else max(costs)
                for count in range(len(costs))
            )
    return replace(evidence, light=tuple(sides[Side.LIGHT]), dark=tuple(sides[Side.DARK]))

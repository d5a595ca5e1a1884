"""Weighs the positions that the game expects against every other explanation of a view."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from referee.evidence import Evidence, Spot
from referee.position import BAR, CHECKERS, Position, Side


class Clarity(Enum):
    CLEAR = auto()
    DOUBTFUL = auto()  # neither an expected position nor another explanation wins
    HIDDEN = auto()  # something covers a place that matters


@dataclass(frozen=True, slots=True)
class Finding:
    clarity: Clarity
    position: Position  # the likeliest explanation, expected or not
    doubts: tuple[Spot, ...]  # unless clear: the places on which the answer hangs, worst first
    likeliest: tuple[Position, ...]  # the expected positions that fit about best, best first
    hit_beside_board: bool = False  # a hit checker was counted as on the bar without being seen


def weigh(
    evidence: Evidence, before: Position, mover: Side, expected: Collection[Position]
) -> Finding:
    """What is on the board, given that it was `before` and should now be one of `expected`."""

    def cost(position: Position) -> float:
        return sum(
            costs[min(count, CHECKERS)]
            for side in Side
            for costs, count in zip(evidence.costs(side), position.counts(side), strict=True)
        )

    ranked = sorted(expected, key=cost)
    likeliest = tuple(p for p in ranked if cost(p) <= cost(ranked[0]) + 3)
    if evidence.hidden:
        spots = tuple(Spot(Side.LIGHT, point) for point in sorted(evidence.hidden))
        return Finding(Clarity.HIDDEN, before, spots, likeliest)
    if ranked and cost(ranked[0]) == 0:
        return Finding(Clarity.CLEAR, ranked[0], (), likeliest)
    sides, waiting = [], []
    for side in Side:
        seen = [costs.index(min(costs)) for costs in evidence.costs(side)[1 : BAR + 1]]
        away = max(CHECKERS - sum(seen), 0)
        waiting.append(min(away, before.waiting_of(side)))
        sides.append((away - waiting[-1], *seen))
    position = Position(sides[0], sides[1], (waiting[0], waiting[1]))
    return Finding(Clarity.CLEAR, position, (), likeliest)

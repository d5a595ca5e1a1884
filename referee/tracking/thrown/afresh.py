"""The position in a view, when much may have changed since the last one that is known."""

from referee.rules.position import CHECKERS, Counts, Position, Side
from referee.rules.steps import HOME
from referee.tracking.evidence import Costs, Evidence

_UNSEEN = 1.0  # each checker that a covered place has gained or lost
_STRAGGLERS = 2  # outside the home board, in a bear-off that was hit
_WORTH_FINDING = 4.0  # the most that it may cost to say that a missing checker is on the board


def position_in(evidence: Evidence, earlier: Position) -> Position:
    """Fifteen a side. Those that are not seen are waiting, off, or where they could best hide."""
    (light, light_waits), (dark, dark_waits) = (_side_in(evidence, earlier, side) for side in Side)
    return Position(light, dark, (light_waits, dark_waits))


def _side_in(evidence: Evidence, earlier: Position, side: Side) -> tuple[Counts, int]:
    was = earlier.counts(side)
    rows = [
        row if any(row) else _unchanged(count)
        for row, count in zip(evidence.costs(side)[1:], was[1:], strict=True)
    ]
    counts = [row.index(min(row)) for row in rows]
    while sum(counts) > CHECKERS - was[0]:
        counts[_cheapest(rows, counts, -1)[1]] -= 1
    waiting = min(CHECKERS - was[0] - sum(counts), earlier.waiting_of(side))
    while sum(counts) + waiting < CHECKERS - was[0]:
        outside = sum(counts[HOME:]) + waiting
        cost, place = _cheapest(rows, counts, 1)
        if not outside or (outside <= _STRAGGLERS and cost > _WORTH_FINDING):
            break
        counts[place] += 1
    return (CHECKERS - waiting - sum(counts), *counts), waiting


def _unchanged(count: int) -> Costs:
    return tuple(_UNSEEN * abs(other - count) for other in range(CHECKERS + 1))


def _cheapest(rows: list[Costs], counts: list[int], step: int) -> tuple[float, int]:
    """The cost and index of the place that could best hold one checker more, or one less."""
    return min(
        (row[count + step] - row[count], place)
        for place, (row, count) in enumerate(zip(rows, counts, strict=True))
        if 0 <= count + step <= CHECKERS
    )

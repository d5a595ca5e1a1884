"""The position in a view, when much may have changed since the last one that is known."""

from referee.rules.position import BAR, CHECKERS, OFF, Counts, Position, Side
from referee.rules.steps import HOME
from referee.tracking.evidence import Costs, Evidence

_LEAST_PILE = 3  # checkers in a row, under which another may lie
_OTHER_PILES = 4
_FEWEST_MISSING = 2
_UNSEEN = 1.0  # each checker that a covered place has gained or lost
_STRAGGLERS = 2  # outside the home board, in a bear-off that was hit
_WORTH_FINDING = 4.0  # the most that it may cost to say that a missing checker is on the board


def position_in(evidence: Evidence, earlier: Position) -> Position:
    """The checkers that are not seen are waiting, off, or where they could best hide."""
    (light, light_waits), (dark, dark_waits) = (_side_in(evidence, earlier, side) for side in Side)
    return Position(light, dark, (light_waits, dark_waits))


def positions_in(evidence: Evidence, start: Position) -> list[Position]:
    """The likeliest position of a game whose beginning was not seen, and a few others."""
    best = position_in(evidence, start)
    unseen = {side: _unseen(evidence, best, side) for side in Side}
    others = sorted(
        (rows[end][counts[end] + 1] - rows[end][counts[end]], side, point, end)
        for side in Side
        for rows, counts in [(evidence.costs(side), best.counts(side))]
        for point in set(unseen[side])
        for end in range(1, BAR)
        if end != point and _LEAST_PILE <= counts[end] < CHECKERS
    )
    found = [best, *(with_checker_moved(best, s, a, b) for _, s, a, b in others[:_OTHER_PILES])]
    if len(unseen[Side.LIGHT]) == len(unseen[Side.DARK]) >= _FEWEST_MISSING:
        # Both sides lack as many, so the set may be short. Those count as borne off.
        short = best
        for side, points in unseen.items():
            for point in points:
                short = with_checker_moved(short, side, point, OFF)
        found.insert(0, short)
    return found


def _unseen(evidence: Evidence, position: Position, side: Side) -> list[int]:
    """The point of each checker that the view does not show, though nothing covers it."""
    places = enumerate(zip(evidence.costs(side), position.counts(side), strict=True))
    return [
        point
        for point, (costs, count) in places
        if any(costs)
        for _ in range(count - costs.index(min(costs)))
    ]


def with_checker_moved(position: Position, side: Side, start: int, end: int) -> Position:
    """Whatever the rules say, and with nothing hit."""
    counts = list(position.counts(side))
    counts[start] -= 1
    counts[end] += 1
    if side is Side.LIGHT:
        return Position(tuple(counts), position.dark, position.waiting)
    return Position(position.light, tuple(counts), position.waiting)


def _side_in(evidence: Evidence, earlier: Position, side: Side) -> tuple[Counts, int]:
    was, checkers = earlier.counts(side), earlier.checkers(side)
    rows = [
        row if any(row) else _unchanged(count)
        for row, count in zip(evidence.costs(side)[1:], was[1:], strict=True)
    ]
    counts = [row.index(min(row)) for row in rows]
    while sum(counts) > checkers - was[0]:
        counts[_cheapest(rows, counts, -1)[1]] -= 1
    waiting = min(checkers - was[0] - sum(counts), earlier.waiting_of(side))
    while sum(counts) + waiting < checkers - was[0]:
        outside = sum(counts[HOME:]) + waiting
        cost, place = _cheapest(rows, counts, 1)
        if not outside or (outside <= _STRAGGLERS and cost > _WORTH_FINDING):
            break
        counts[place] += 1
    return (checkers - waiting - sum(counts), *counts), waiting


def _unchanged(count: int) -> Costs:
    return tuple(_UNSEEN * abs(other - count) for other in range(CHECKERS + 1))


def _cheapest(rows: list[Costs], counts: list[int], step: int) -> tuple[float, int]:
    """The cost and index of the place that could best hold one checker more, or one less."""
    return min(
        (row[count + step] - row[count], place)
        for place, (row, count) in enumerate(zip(rows, counts, strict=True))
        if 0 <= count + step <= CHECKERS
    )

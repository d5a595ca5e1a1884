"""How far two boards are apart, in checkers that would have to be moved."""

from referee.rules.position import BAR, Position, Side

# A clumsy play moves a checker or two too many. Past these counts it is no play at all.
_MOST_MOVED = 6
_MOST_HIT = 4


def displaced(first: Position, second: Position, side: Side) -> int:
    """How many of a side's checkers must be moved to turn one board into the other."""
    pairs = zip(first.counts(side)[1 : BAR + 1], second.counts(side)[1 : BAR + 1], strict=True)
    changes = [b - a for a, b in pairs]
    return max(sum(n for n in changes if n > 0), -sum(n for n in changes if n < 0))


def distance(first: Position, second: Position) -> int:
    """The same, for both sides together."""
    return sum(displaced(first, second, side) for side in Side)


def set_up_distance(start: Position, seen: Position) -> tuple[bool, int]:
    """A key that ranks set-ups: whether half of its checkers or more are astray, and how many."""
    astray, on_board = distance(start, seen), sum(start.light[1:] + start.dark[1:])
    return 0 < on_board <= 2 * astray, astray


def is_empty(position: Position) -> bool:
    return not any(position.light[1:] + position.dark[1:])


def is_far_off(before: Position, seen: Position, mover: Side) -> bool:
    """Whether no play explains the change: the board was swept, or set up anew."""
    was, now = before.counts(mover.opponent), seen.counts(mover.opponent)
    arrived = sum(max(now[point] - was[point], 0) for point in range(1, BAR))
    return (
        (is_empty(seen) and sum(was[1:]) > 1)
        or 2 * arrived > before.checkers(mover.opponent)  # in a game with few checkers
        or displaced(before, seen, mover) > _MOST_MOVED
        or displaced(before, seen, mover.opponent) > _MOST_HIT
    )

"""Whether a throw was beyond doubt a valid roll.

From above, a die that leans on a checker often looks flat. So a die counts as flat only where there
is nothing for it to lean on.
"""

from math import exp, inf, log

from referee.rules.position import BAR, Dice, Position
from referee.tracking.beam.throws import Throw
from referee.tracking.observation import Place, SeenDie

_AT_REST_FOR = 0.9  # seconds
_FLAT, _SURELY_A_DIE = -2.5, 5.0  # the most odds that a die is cocked, and the least that it is one
_CLEAR = 5.0  # the lead of a face
# A usual board, in the units of a `Place`: across, and along the points.
_HALF_THE_BAR = 0.07
_CHECKER = (1 - _HALF_THE_BAR) / 6, 0.2
_LEANS_FROM = 0.08, 0.17  # between a die's centre and an edge; rows have gaps
_LONGEST_ROW = 5


def clear_roll(throw: Throw) -> Dice | None:
    """What the dice show, if both came to rest, look flat and are plain to read."""
    is_clear = all(die.cocked < _FLAT and sorted(die.costs)[1] > _CLEAR for die in throw.dice)
    return throw.roll if is_clear and _has_rested(throw) else None


def valid_roll(throw: Throw, position: Position, *, on_checkers: bool) -> Dice | None:
    """The same, if they cannot have been cocked. With `on_checkers` a die may lie on one."""
    if not _has_rested(throw) or throw.dice[0].place[0] * throw.dice[1].place[0] < 0:
        return None
    rows = _rows(position)
    first, second = (_face(die, rows, on_checkers) for die in throw.dice)
    return (max(first, second), min(first, second)) if first and second else None


def _has_rested(throw: Throw) -> bool:
    is_a_pair = sum(die.odds > _SURELY_A_DIE for die in throw.dice) == 2
    return is_a_pair and (throw.lifted_at or inf) - throw.t >= _AT_REST_FOR


def _face(die: SeenDie, rows: list[Place], on_checkers: bool) -> int | None:
    chances = [exp(-cost) for cost in die.costs]
    if on_checkers and any(_is_on(die.place, row) for row in rows):
        # The reader doubts such a die by giving each face the same share.
        chances = [chance - min(chances) for chance in chances]
    elif die.cocked >= _FLAT or _may_lean(die.place, rows):
        return None
    second, best = sorted(chances)[-2:]
    return chances.index(best) + 1 if best and log(best / (second + 1e-9)) > _CLEAR else None


def _rows(position: Position) -> list[Place]:
    """For each point that is held: its middle, and its row's length, negative from dark's edge."""
    rows = []
    for point in range(1, BAR):
        if count := min(position.light[point] + position.dark[BAR - point], _LONGEST_ROW):
            column, side = (point - 1, 1) if point <= 12 else (24 - point, -1)
            x = 1 - (column + 0.5) * _CHECKER[0] - 2 * _HALF_THE_BAR * (column > 5)
            rows.append((x, side * count * _CHECKER[1]))
    return rows


def _beyond(place: Place, row: Place) -> tuple[float, float]:
    """How far a place is outside a row, across and along. Inside it both are negative."""
    from_the_edge = 1 - place[1] * (1 if row[1] > 0 else -1)
    return abs(place[0] - row[0]) - _CHECKER[0] / 2, from_the_edge - abs(row[1])


def _is_on(place: Place, row: Place) -> bool:
    across, along = _beyond(place, row)
    return across < -_LEANS_FROM[0] / 2 and along < -_LEANS_FROM[1] / 2


def _may_lean(place: Place, rows: list[Place]) -> bool:
    (x, y), (across, along) = map(abs, place), _LEANS_FROM
    is_at_a_wall = min(x - _HALF_THE_BAR, 1 - x) < across or 1 - y < along
    return is_at_a_wall or any(
        a < across and b < along for a, b in (_beyond(place, r) for r in rows)
    )

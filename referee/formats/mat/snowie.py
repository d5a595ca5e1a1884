"""The Snowie position string, which follows `Illegal play` and gives the board afterwards.

Its fields are: match length, Jacoby, two unused, the mover's column, the next player's name, the
mover's name, Crawford, their two scores, the cube and its owner; then the mover's bar, the next
player's points 1-24 (negative for the mover's checkers), the next player's bar, and two dice.
"""

import re
from collections.abc import Sequence

from referee.formats.sheet import GARBLED_BOARD
from referee.rules.position import BAR, Position, Side

_BOARD_AND_DICE = 28


def snowie_string(header: Sequence[object], position: Position, mover: Side) -> str:
    """`header` is the twelve fields before the board."""
    own, other = position.counts(mover), position.counts(mover.opponent)
    points = (other[point] - own[BAR - point] for point in range(1, BAR))
    return "".join(f"{field};" for field in (*header, -own[BAR], *points, other[BAR], 0, 0))


def position_from_snowie(text: str) -> Position:
    """The board, with the mover as light. It may be impossible."""
    # Names may hold anything, so the fields are counted from the end.
    fields = text.replace(" ", "").removesuffix(";").split(";")[-_BOARD_AND_DICE:]
    if len(fields) < _BOARD_AND_DICE or not all(re.fullmatch("-?[0-9]{1,2}", f) for f in fields):
        return GARBLED_BOARD
    own_bar, *points, other_bar, _, _ = map(int, fields)
    own = {BAR - point: -n for point, n in enumerate(points, 1) if n < 0} | {BAR: abs(own_bar)}
    other = {point: n for point, n in enumerate(points, 1) if n > 0} | {BAR: abs(other_bar)}
    return Position.of(own, other)

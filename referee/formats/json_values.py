"""Positions, sides and dice as JSON values."""

from typing import Any

from referee.errors import InvalidDice, InvalidPosition
from referee.rules.moves import dice_to_play
from referee.rules.position import BAR, OFF, Counts, Dice, Position, Side

_LARGEST_COUNT = 99  # far more than a position that is merely wrong can hold


def position_to_json(position: Position) -> dict[str, Any]:
    """The JSON form. A side with too many checkers on the board has none borne off."""
    sides = {side.value: position.counts(side) for side in Side}
    return {name: [max(counts[OFF], 0), *counts[1:]] for name, counts in sides.items()} | {
        "waiting": list(position.waiting)
    }


def position_from_json(value: object) -> Position:
    """Reads the JSON form. The position is well formed, but may be impossible."""
    if not isinstance(value, dict):
        raise InvalidPosition('a position must be an object with "light" and "dark"')
    for side in Side:
        if side.value not in value:
            raise InvalidPosition(f'the position has no "{side.value}"')
    light, dark = (_counts(side.value, value[side.value], BAR + 1) for side in Side)
    waiting = _counts("waiting", value.get("waiting", [0, 0]), 2)
    return Position(light, dark, (waiting[0], waiting[1]))


def dice_from_json(value: object) -> Dice:
    if not isinstance(value, list | tuple):
        raise InvalidDice(f"the dice must be a list such as [3, 1], not {value!r:.40}")
    dice = tuple(map(_whole, value))
    dice_to_play(dice)
    return dice[0], dice[1]


def _counts(name: str, value: object, length: int) -> Counts:
    if not isinstance(value, list | tuple):
        raise InvalidPosition(f'"{name}" must be a list of {length} counts')
    if len(value) != length:
        raise InvalidPosition(f'"{name}" must have {length} counts, not {len(value)}')
    if set(map(type, value)) == {int} and 0 <= min(value) <= max(value) <= _LARGEST_COUNT:
        return tuple(value)  # a short cut, since a stored game has hundreds of these
    counts = tuple(map(_whole, value))
    for index, count in enumerate(counts):
        if type(count) is not int or not 0 <= count <= _LARGEST_COUNT:
            raise InvalidPosition(f'"{name}"[{index}] is {count!r:.40}, not a count of checkers')
    return counts


def _whole(number: Any) -> Any:
    """JSON has one kind of number, and some programs write 2 as 2.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else number

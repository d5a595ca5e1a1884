"""Positions, sides and dice as JSON values, and whether a position is possible."""

from typing import Any

from referee.errors import InvalidDice, InvalidPosition
from referee.moves import dice_to_play
from referee.position import BAR, CHECKERS, OFF, Counts, Dice, Position, Side
from referee.steps import places
from referee.variants import Variant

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


def is_possible(variant: Variant, position: Position) -> bool:
    """Whether a game can go on from here, or has ended here."""
    return _defect(variant, position) is None


def check_possible(variant: Variant, position: Position) -> None:
    """Raises `InvalidPosition`, with the cause, unless `is_possible`."""
    if defect := _defect(variant, position):
        raise InvalidPosition(defect)


def _counts(name: str, value: object, length: int) -> Counts:
    if not isinstance(value, list | tuple):
        raise InvalidPosition(f'"{name}" must be a list of {length} counts')
    if len(value) != length:
        raise InvalidPosition(f'"{name}" must have {length} counts, not {len(value)}')
    counts = tuple(map(_whole, value))
    for index, count in enumerate(counts):
        if type(count) is not int or not 0 <= count <= _LARGEST_COUNT:
            raise InvalidPosition(f'"{name}"[{index}] is {count!r:.40}, not a count of checkers')
    return counts


def _whole(number: Any) -> Any:
    """JSON has one kind of number, and some programs write 2 as 2.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _defect(variant: Variant, position: Position) -> str | None:
    for side in Side:
        counts = places(position, side)
        if len(position.counts(side)) != BAR + 1 or min(counts[1:]) < 0:
            return f"{side} must have {BAR + 1} counts, none of them negative"
        if (total := max(counts[OFF], 0) + sum(counts[1:])) != CHECKERS:
            return f"{side} has {total} checkers, not {CHECKERS}"
        if counts[OFF] < 0:
            return f"{side} has a negative number of checkers borne off"
        if position.waiting_of(side) and not variant.has_waiting_checkers:
            return f"{side} has checkers waiting to enter, which {variant.name} does not have"
    for point in range(1, BAR):
        if position.light[point] and position.dark[BAR - point]:
            return f"both colours stand on light's point {point}"
    if position.light[OFF] == position.dark[OFF] == CHECKERS:
        return "both sides have borne off every checker"
    return None

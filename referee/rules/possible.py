"""Whether a game could reach a position."""

from referee.errors import InvalidPosition
from referee.rules.position import BAR, OFF, Position, Side
from referee.rules.steps import places
from referee.rules.variants import Variant


def is_possible(variant: Variant, position: Position) -> bool:
    """Whether a game can go on from here, or has ended here."""
    return _defect(variant, position) is None


def check_possible(variant: Variant, position: Position) -> None:
    """Raises `InvalidPosition`, with the cause, unless `is_possible`."""
    if defect := _defect(variant, position):
        raise InvalidPosition(defect)


def _defect(variant: Variant, position: Position) -> str | None:
    for side in Side:
        counts = places(position, side)
        if len(position.counts(side)) != BAR + 1 or min(counts[1:]) < 0:
            return f"{side} must have {BAR + 1} counts, none of them negative"
        if (total := max(counts[OFF], 0) + sum(counts[1:])) != variant.checkers:
            return f"{side} has {total} checkers, not {variant.checkers}"
        if counts[OFF] < 0:
            return f"{side} has a negative number of checkers borne off"
        if position.waiting_of(side) and not variant.has_waiting_checkers:
            return f"{side} has checkers waiting to enter, which {variant.name} does not have"
    for point in range(1, BAR):
        if position.light[point] and position.dark[BAR - point]:
            return f"both colours stand on light's point {point}"
    if position.light[OFF] == position.dark[OFF] == variant.checkers:
        return "both sides have borne off every checker"
    return None

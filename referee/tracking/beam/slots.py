"""A position as a row of slots, and as one number for comparing many positions quickly.

A slot is one side's count on one place: light's 26 places, and then dark's.
"""

from collections.abc import Iterable

from referee.rules.position import BAR, Position, Side

PLACES = BAR + 1
# In this code the bits in which two counts differ are as many as the checkers, up to eight.
_CODE = bytes(((1 << n) - 1 if n <= 8 else 0xFF << n - 8) & 0xFF for n in range(16)).ljust(256)


def code_of(position: Position) -> int:
    """A number in which each checker that stands elsewhere changes two bits."""
    return code_of_counts(position.light + position.dark)


def code_of_counts(counts: Iterable[int]) -> int:
    return int.from_bytes(bytes(counts).translate(_CODE), "little")


def astray_by(code: int, other: int) -> int:
    """The differences between two positions on the side that has more, so a hit counts once."""
    dark, light = divmod(code ^ other, 1 << 8 * PLACES)
    return max(light.bit_count(), dark.bit_count())


def side_of(slot: int) -> Side:
    return Side.LIGHT if slot < PLACES else Side.DARK


def facing(slot: int) -> int:
    """The other side's slot on the same point."""
    return 2 * PLACES - 1 - slot

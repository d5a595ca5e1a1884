"""Which GPIO pin does what."""

from dataclasses import dataclass, fields

# The faces on which each of a die's four pins is lit: the centre, one diagonal pair, the other
# diagonal pair, and the middle pair.
DIE_GROUPS = ({1, 3, 5}, {2, 3, 4, 5, 6}, {4, 5, 6}, {6})

HEADER_PIN = {
    2: 3, 3: 5, 4: 7, 5: 29, 6: 31, 7: 26, 8: 24, 9: 21, 10: 19, 11: 23, 12: 32, 13: 33, 14: 8,
    15: 10, 16: 36, 17: 11, 18: 12, 19: 35, 20: 38, 21: 40, 22: 15, 23: 16, 24: 18, 25: 22, 26: 37,
    27: 13,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Wiring:
    """BCM numbers; None for a part that is not fitted."""

    button: int = 5
    second_button: int | None = None
    green: int | None = 17
    amber: int | None = 27
    red: int | None = 22
    turn_light: int | None = 23
    turn_dark: int | None = 24
    die_1: tuple[int, ...] | None = (13, 16, 25, 26)
    die_2: tuple[int, ...] | None = (8, 9, 10, 11)
    buzzer: int | None = 12

    def pins(self) -> dict[str, int]:
        """Every pin in use, by name. A die's are "die_1.0" to "die_1.3"."""
        named: dict[str, int] = {}
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(value, tuple):
                named |= {f"{field.name}.{group}": pin for group, pin in enumerate(value)}
            elif value is not None:
                named[field.name] = value
        return named

"""Where the players sit."""

from dataclasses import dataclass
from enum import StrEnum


class Seat(StrEnum):
    """A side of the table. It stays put when the players swap colours."""

    NEAR = "near"
    FAR = "far"


@dataclass(frozen=True, slots=True)
class Seating:
    light: Seat = Seat.NEAR
    homes_on_right: bool = True  # as seen from the near seat

"""What the box may do in a game besides refereeing it."""

from enum import StrEnum

BOX_NAME = "Box"


class Level(StrEnum):
    """How well the box plays, weakest first."""

    BEGINNER = "beginner"
    CASUAL = "casual"
    INTERMEDIATE = "intermediate"
    ADVANCED = "advanced"
    FULL = "full"


class Coaching(StrEnum):
    OFF = "off"
    HINTS = "hints"  # when a player asks
    TUTOR = "tutor"  # hints, and a warning before a blunder ends the turn

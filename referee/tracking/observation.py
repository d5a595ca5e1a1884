"""What one view of the table shows: checkers, dice and the cube."""

from dataclasses import dataclass

from referee.tracking.evidence import Evidence

CUBE_FACES = (2, 4, 8, 16, 32, 64)

Place = tuple[float, float]
"""On the table, with the playing area from -1 to 1 both ways.

The first number grows towards the home boards, and the second towards light's seat.
"""


@dataclass(frozen=True, slots=True)
class SeenDie:
    """A die on the playing area. Its costs are pooled over every view of it so far."""

    place: Place
    costs: tuple[float, ...]  # how badly each top face from 1 to 6 fits, in nats; the best costs 0
    odds: float = 10.0  # that it is a die at all, in nats
    colour: tuple[float, float, float] = (0.0, 0.0, 0.0)  # CIELAB, to tell two pairs apart
    id: int = 0  # the same while it lies untouched; a die that is pushed or thrown gets a new one
    hidden: bool = False  # covered now, and listed until its place is seen to be empty
    cocked: float = -10.0  # odds that it leans, or lies on a checker


@dataclass(frozen=True, slots=True)
class SeenCube:
    place: Place
    costs: tuple[float, ...]  # for each of `CUBE_FACES`
    odds: float = 10.0
    hidden: bool = False  # covered now; the rest is as it was last seen


@dataclass(frozen=True, slots=True)
class Observation:
    """`id` ties a verdict to its picture, and tells the reader which view it may learn from."""

    id: int
    t: float
    evidence: Evidence
    dice: tuple[SeenDie, ...] = ()
    cube: SeenCube | None = None
    is_still: bool = True  # false for a glimpse past a moving hand

"""What one view of the table shows: checkers, dice and the cube, with nothing decided."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar

from referee.rules.position import Dice
from referee.tracking.evidence import Evidence

CUBE_FACES = (2, 4, 8, 16, 32, 64)

Place = tuple[float, float]
"""On the table, with the playing area from -1 to 1 both ways.

The first number grows towards the home boards, and the second towards light's seat.
"""


@dataclass(frozen=True, slots=True)
class SeenDie:
    """A detection on the playing area. Which die it is, is for the decoder to say."""

    place: Place
    costs: tuple[float, ...]  # how badly each top face from 1 to 6 fits, in nats; the best costs 0
    odds: float = 10.0  # that it is a die at all, in nats
    colour: tuple[float, float, float] = (0.0, 0.0, 0.0)  # CIELAB, to tell two pairs apart
    cocked: float = -10.0  # odds that it leans, or lies on a checker
    # Its picture, while the reader has yet to learn such dice. Only the reader looks at it.
    crop: bytes = field(default=b"", repr=False, compare=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class SeenCube:
    place: Place
    costs: tuple[float, ...]  # for each of `CUBE_FACES`
    odds: float = 10.0


@dataclass(frozen=True, slots=True)
class SettledRoll:
    """What the two dice at these places showed, as the play that followed bears out."""

    dice: Dice
    places: tuple[Place, ...]
    cube_face: int | None = None  # what the cube should show, if it has lain untouched since


@dataclass(frozen=True, slots=True)
class Occlusion:
    """Where a hand or a cup could hide a die: a bit for each cell of a grid, row by row."""

    SIDE: ClassVar[int] = 40  # cells
    REACH: ClassVar[float] = 1.15  # a place beyond this shares the nearest cell's fate

    bits: int = 0

    @classmethod
    def at(cls, places: Iterable[Place]) -> "Occlusion":
        return cls(sum({1 << cls._cell(place) for place in places}))

    def covers(self, place: Place) -> bool:
        return bool(self.bits >> self._cell(place) & 1)

    @classmethod
    def _cell(cls, place: Place) -> int:
        steps = (int((part / cls.REACH + 1) / 2 * cls.SIDE) for part in place)
        column, row = (min(max(step, 0), cls.SIDE - 1) for step in steps)
        return row * cls.SIDE + column


@dataclass(frozen=True, slots=True)
class Observation:
    """It holds until the next one. `id` ties a verdict, or a lesson, to its picture."""

    id: int
    t: float
    evidence: Evidence
    dice: tuple[SeenDie, ...] = ()
    cube: SeenCube | None = None
    occlusion: Occlusion = Occlusion()

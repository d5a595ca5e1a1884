"""What is truly on the table at one moment, and how a pair of players behave."""

from dataclasses import dataclass, field
from typing import Any

from referee.match.seating import Seating
from referee.rules.position import Position, Side
from referee.rules.variants import BACKGAMMON, Variant
from referee.tracking.observation import Place


@dataclass(frozen=True)
class Die:
    id: int
    face: int
    place: Place
    owner: Side | None  # None for a shared pair
    is_cocked: bool = False
    is_behind_a_checker: bool = False


@dataclass(frozen=True)
class Cube:
    face: int
    place: Place


@dataclass(frozen=True)
class Moment:
    t: float
    position: Position
    dice: tuple[Die, ...]
    cube: Cube | None
    covered: frozenset[int] = frozenset()  # light's points under a hand or a cup
    seating: Seating = field(default_factory=Seating)


@dataclass(frozen=True)
class Habits:
    """The odds of each thing in a turn."""

    variant: Variant = BACKGAMMON
    length: int = 7
    has_cube: bool = True
    has_two_pairs: bool = False
    throws_again_to_open: bool = False
    keeps_to_own_half: float = 0.9
    slips: float = 0.12
    lets_stand: float = 0.2  # of slips
    throws_again: float = 0.08
    pushes_dice: float = 0.04
    tries_a_play: float = 0.06
    pauses_half_way: float = 0.3
    goes_straight_to_the_dice: float = 0.3
    throws_early: float = 0.06  # with two pairs, while the old dice still lie
    hides_a_die: float = 0.02
    covers_a_part: float = 0.1
    doubles: float = 0.03
    drops: float = 0.3  # of doubles
    concedes: float = 0.25  # once the race is hopeless
    swaps_colours: float = 0.0  # between games


@dataclass
class Script:
    """`truth` has the lines that `bgref transcribe` should give, and each mended `slip`."""

    moments: list[Moment] = field(default_factory=list)
    truth: list[dict[str, Any]] = field(default_factory=list)

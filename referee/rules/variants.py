"""The games. `Variant` is backgammon, and a subclass states only how it differs."""

from dataclasses import dataclass
from typing import ClassVar

from referee.errors import UnknownVariant
from referee.rules.position import ALL_WAITING, CHECKERS, OFF, START, Dice, Position, Side

_WINNERS_HOME = 19  # the loser's points from here up, and the bar


@dataclass(frozen=True)
class Variant:
    """Backgammon."""

    name: ClassVar[str] = "backgammon"
    start: ClassVar[Position] = START
    has_cube: ClassVar[bool] = True
    has_waiting_checkers: ClassVar[bool] = False

    @property
    def exact_bear_off(self) -> bool:
        """Whether only a checker's own number bears it off."""
        return False

    def earns_bonus(self, dice: Dice) -> bool:
        """Whether this roll brings a named double and an extra roll."""
        return False

    def winner(self, position: Position) -> Side | None:
        """The side that has borne off every checker, if there is one."""
        return next((side for side in Side if position.counts(side)[OFF] >= CHECKERS), None)

    def points(self, position: Position, winner: Side) -> int:
        """What `winner` scores for ending the game here, before the cube."""
        loser = position.counts(winner.opponent)
        if loser[OFF] > 0:
            return 1
        return 3 if any(loser[_WINNERS_HOME:]) else 2


@dataclass(frozen=True, kw_only=True)
class AceyDeucey(Variant):
    """Acey-Deucey. The two fields are the house rules."""

    bear_off_as_backgammon: bool = False
    never_lose_bonus: bool = False  # keep the double and the extra roll when dice go unplayed

    name: ClassVar[str] = "acey-deucey"
    start: ClassVar[Position] = ALL_WAITING
    has_cube: ClassVar[bool] = False
    has_waiting_checkers: ClassVar[bool] = True

    @property
    def exact_bear_off(self) -> bool:
        return not self.bear_off_as_backgammon

    def earns_bonus(self, dice: Dice) -> bool:
        return sorted(dice) == [1, 2]

    def points(self, position: Position, winner: Side) -> int:
        """The loser's penalty: a point for each checker not borne off."""
        return CHECKERS - position.counts(winner.opponent)[OFF]


BACKGAMMON = Variant()
ACEY_DEUCEY = AceyDeucey()


def variant_named(
    name: object, *, bear_off_as_backgammon: bool = False, never_lose_bonus: bool = False
) -> Variant:
    """The game of this name. The house rules apply to Acey-Deucey alone."""
    if name == Variant.name:
        return BACKGAMMON
    if name == AceyDeucey.name:
        return AceyDeucey(
            bear_off_as_backgammon=bear_off_as_backgammon, never_lose_bonus=never_lose_bonus
        )
    raise UnknownVariant(
        f"the variant must be '{Variant.name}' or '{AceyDeucey.name}', not {name!r:.40}"
    )

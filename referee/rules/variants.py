"""The games. `Variant` is backgammon, and a subclass states only how it differs."""

from dataclasses import dataclass, fields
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

    @property
    def must_enter_all(self) -> bool:
        """Whether no checker may move on while others wait to enter."""
        return False

    @property
    def scores_penalties(self) -> bool:
        """Whether a game is worth the checkers that the loser has left."""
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
    """Acey-Deucey. The fields are the house rules."""

    bear_off_as_backgammon: bool = False
    never_lose_bonus: bool = False  # keep the double and the extra roll when dice go unplayed
    enter_all_first: bool = False  # all fifteen must enter before any moves on
    one_point_win: bool = False  # a win is one point, however many checkers the loser has left

    name: ClassVar[str] = "acey-deucey"
    start: ClassVar[Position] = ALL_WAITING
    has_cube: ClassVar[bool] = False
    has_waiting_checkers: ClassVar[bool] = True

    @property
    def exact_bear_off(self) -> bool:
        return not self.bear_off_as_backgammon

    @property
    def must_enter_all(self) -> bool:
        return self.enter_all_first

    @property
    def scores_penalties(self) -> bool:
        return not self.one_point_win

    def earns_bonus(self, dice: Dice) -> bool:
        return sorted(dice) == [1, 2]

    def points(self, position: Position, winner: Side) -> int:
        """The loser's penalty: a point for each checker not borne off, or one in all."""
        return 1 if self.one_point_win else CHECKERS - position.counts(winner.opponent)[OFF]


BACKGAMMON = Variant()
ACEY_DEUCEY = AceyDeucey()
HOUSE_RULES = tuple(field.name for field in fields(AceyDeucey))


def variant_named(name: object, **house_rules: bool) -> Variant:
    """The game of this name. The house rules apply to Acey-Deucey alone."""
    if name == Variant.name:
        return BACKGAMMON
    if name == AceyDeucey.name:
        return AceyDeucey(**house_rules)
    raise UnknownVariant(
        f"the variant must be '{Variant.name}' or '{AceyDeucey.name}', not {name!r:.40}"
    )

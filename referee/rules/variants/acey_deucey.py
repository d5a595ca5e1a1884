"""American Acey-Deucey: the board starts empty, and 1-2 brings a named double and another roll."""

from dataclasses import dataclass

from referee.rules.position import ALL_WAITING, CHECKERS, OFF, Dice, Position, Side
from referee.rules.variants.backgammon import Variant


@dataclass(frozen=True, kw_only=True)
class AceyDeucey(Variant):
    bear_off_as_backgammon: bool = False
    never_lose_bonus: bool = False  # keep the double and the extra roll when dice go unplayed
    enter_all_first: bool = False  # all fifteen must enter before any moves on
    one_point_win: bool = False  # a win is one point, however many checkers the loser has left

    name = "acey-deucey"
    title = "Acey-Deucey"
    start = ALL_WAITING
    has_cube = False
    has_gammons = False
    has_waiting_checkers = True
    starter_rolls_again = True
    fits_match_files = False
    suits_engine = False
    suits_network = True

    @property
    def exact_bear_off(self) -> bool:
        return not self.bear_off_as_backgammon

    @property
    def must_enter_all(self) -> bool:
        return self.enter_all_first

    @property
    def scores_penalties(self) -> bool:
        return not self.one_point_win

    @property
    def always_keeps_bonus(self) -> bool:
        return self.never_lose_bonus

    @property
    def game_values(self) -> range:
        return range(1, self.points(self.start, Side.LIGHT) + 1)

    @property
    def resignation_levels(self) -> range:
        """There are no gammons: the board decides the penalty."""
        return range(1, 2)

    def earns_bonus(self, dice: Dice) -> bool:
        return sorted(dice) == [1, 2]

    def points(self, position: Position, winner: Side) -> int:
        """The loser's penalty: a point for each checker not borne off, or one in all."""
        return 1 if self.one_point_win else CHECKERS - position.counts(winner.opponent)[OFF]

    def resignation_points(self, position: Position, winner: Side, level: int) -> int:
        return self.points(position, winner)


VARIANT = AceyDeucey()

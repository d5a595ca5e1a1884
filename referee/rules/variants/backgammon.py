"""Backgammon. Every other game is a subclass that states how it differs."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import ClassVar, Self

from referee.rules.position import OFF, START, Dice, Position, Side

_WINNERS_HOME = 19  # the loser's points from here up, and the bar
_FULL_ROW = 5


@dataclass(frozen=True)
class Variant:
    """The rules of one game. A subclass's fields are its house rules, which default to off."""

    name: ClassVar[str] = "backgammon"  # in commands, settings, storage and the language files
    title: ClassVar[str] = "Backgammon"  # in match files and English messages
    start: ClassVar[Position] = START
    has_cube: ClassVar[bool] = True
    has_gammons: ClassVar[bool] = True
    has_waiting_checkers: ClassVar[bool] = False
    starter_rolls_again: ClassVar[bool] = False  # the opening dice are never the first play
    fits_match_files: ClassVar[bool] = True  # `.mat` and SGF can hold its turns
    suits_engine: ClassVar[bool] = True  # GNU Backgammon's winning chances hold for it
    suits_network: ClassVar[bool] = False  # the box's own network was trained on its moves
    gnubg_variation: ClassVar[str] = ""  # its name in a `.mat`, if GNU Backgammon knows its start
    sgf_rule: ClassVar[str] = ""  # the same in SGF

    @property
    def checkers(self) -> int:
        """How many each side plays with."""
        return self.start.checkers(Side.LIGHT)

    @property
    def can_be_advised(self) -> bool:
        """Whether an engine or the box's own network knows how to play it."""
        return self.suits_engine or self.suits_network

    @property
    def piles(self) -> tuple[int, ...]:
        """The points on which a side starts with more checkers than lie flat in one row."""
        return tuple(point for point, count in enumerate(self.start.light) if count > _FULL_ROW)

    @property
    def gnubg_start(self) -> Position:
        """The position from which GNU Backgammon begins a file's game, unless another is set."""
        return self.start if self.gnubg_variation else START

    @property
    def house_rules(self) -> dict[str, bool]:
        return asdict(self)

    def with_house_rules(self, rules: Mapping[str, bool]) -> Self:
        """The same game, with those of these house rules that it has."""
        return replace(self, **{rule: on for rule, on in rules.items() if rule in self.house_rules})

    @property
    def exact_bear_off(self) -> bool:
        """Whether only a checker's own number bears it off."""
        return False

    @property
    def must_enter_all(self) -> bool:
        """Whether no checker may move on while others wait to enter."""
        return False

    @property
    def forbids_hit_and_run(self) -> bool:
        """Whether a checker that hits in its own home board may not go on to safety."""
        return False

    @property
    def scores_penalties(self) -> bool:
        """Whether a game is worth the checkers that the loser has left."""
        return False

    @property
    def always_keeps_bonus(self) -> bool:
        """Whether a bonus is kept even if the dice that earned it cannot be played in full."""
        return False

    @property
    def game_values(self) -> range:
        """What a game can be worth, before the cube."""
        return range(1, 4)

    @property
    def resignation_levels(self) -> range:
        """What a player may offer: 1 a single game, 2 a gammon, 3 a backgammon."""
        return self.game_values

    def earns_bonus(self, dice: Dice) -> bool:
        """Whether this roll brings a named double and an extra roll."""
        return False

    def opposite_of(self, dice: Dice) -> Dice | None:
        """The double that is played after these dice, before an extra roll, if there is one."""
        return None

    def has_sequel(self, dice: Dice) -> bool:
        """Whether the same player has more to play after this roll, with no new throw."""
        return self.earns_bonus(dice) or self.opposite_of(dice) is not None

    def winner(self, position: Position) -> Side | None:
        """The side that has borne off every checker, if there is one."""
        checkers = self.checkers
        return next((side for side in Side if position.counts(side)[OFF] >= checkers), None)

    def points(self, position: Position, winner: Side) -> int:
        """What `winner` scores for ending the game here, before the cube."""
        loser = position.counts(winner.opponent)
        if loser[OFF] > 0:
            return 1
        return min(3 if any(loser[_WINNERS_HOME:]) else 2, self.game_values[-1])

    def resignation_points(self, position: Position, winner: Side, level: int) -> int:
        """What `winner` scores for accepting a resignation of this level, before the cube."""
        return level


VARIANT = Variant()

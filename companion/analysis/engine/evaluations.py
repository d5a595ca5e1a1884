"""What the engine says of a position, for the player on roll.

Equities are normalised: 1 is a single game at the present cube, in a match as for money.
"""

from dataclasses import dataclass
from enum import StrEnum

from referee.formats.position_ids import Situation
from referee.rules.position import Position, Side

_ERROR, _BLUNDER = 0.02, 0.08
_CLOSE_CUBE = 0.16  # GNU Backgammon's threshold
_ROUNDING = 1e-5  # the engine's numbers have single precision


class Grade(StrEnum):
    ERROR = "error"
    BLUNDER = "blunder"


def grade_of(loss: float) -> Grade | None:
    """The grade of a loss as it is shown, to three decimals; None if it is no mistake."""
    shown = round(loss, 3)
    return Grade.BLUNDER if shown >= _BLUNDER else Grade.ERROR if shown >= _ERROR else None


@dataclass(frozen=True, slots=True)
class Chances:
    """Wins include gammons, and gammons include backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    def for_opponent(self) -> "Chances":
        return Chances(
            1 - self.win,
            self.lose_gammon,
            self.lose_backgammon,
            self.win_gammon,
            self.win_backgammon,
        )


@dataclass(frozen=True, slots=True)
class RankedPlay:
    after: Position
    equity: float
    chances: Chances
    plies: int  # a play that is far behind at a glance is not looked at more deeply


@dataclass(frozen=True, slots=True)
class RatedTurn:
    plays: tuple[RankedPlay, ...]  # the best few, and the one made; empty if nothing could move
    made: RankedPlay | None
    luck: float
    match_chances: tuple[float, float] | None  # at equities of -1 and 1; None for money

    @property
    def loss(self) -> float:
        return max(self.plays[0].equity - self.made.equity, 0.0) if self.made else 0.0


class CubeAdvice(StrEnum):
    NO_DOUBLE = "no-double"
    DOUBLE_TAKE = "double-take"
    DOUBLE_PASS = "double-pass"
    TOO_GOOD = "too-good"


@dataclass(frozen=True, slots=True)
class CubeEquities:
    """The equity of the player on roll after each cube action."""

    no_double: float
    take: float
    drop: float
    may_double: bool
    chances: Chances
    win_values: tuple[float, float, float]  # of a single game, a gammon and a backgammon
    loss_values: tuple[float, float, float]  # the same to the opponent
    match_chances: tuple[float, float] | None  # at equities of -1 and 1; None for money
    allows_beaver: bool = False

    @property
    def beaver(self) -> float:
        """As after a take, at twice the stake; unless the doubler does better to drop."""
        return max(2 * self.take, -2.0)

    @property
    def is_beaver(self) -> bool:
        return self.allows_beaver and self.beaver < self.take

    @property
    def doubled(self) -> float:
        """The equity after a double and the right answer."""
        return self.beaver if self.is_beaver else min(self.take, self.drop)

    @property
    def best(self) -> float:
        return max(self.no_double, self.doubled) if self.may_double else self.no_double

    @property
    def is_take(self) -> bool:
        return self.take <= self.drop

    @property
    def is_close(self) -> bool:
        """Whether keeping the cube counts as a decision."""
        return self.may_double and self.best - self.doubled < _CLOSE_CUBE

    @property
    def advice(self) -> CubeAdvice:
        if not self.may_double:
            return CubeAdvice.NO_DOUBLE
        if self.no_double > self.drop + _ROUNDING:
            return CubeAdvice.TOO_GOOD
        if not self.is_take:
            return CubeAdvice.DOUBLE_PASS
        return CubeAdvice.DOUBLE_TAKE if self.take > self.no_double else CubeAdvice.NO_DOUBLE


def may_double(situation: Situation) -> bool:
    """Whether the player on roll has a cube that is worth anything."""
    if situation.is_crawford or situation.cube_owner is situation.player.opponent:
        return False
    won = situation.score[situation.player is Side.DARK]
    return not situation.length or won + situation.cube < situation.length

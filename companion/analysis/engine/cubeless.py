"""What each result is worth with no cube.

An engine's own values assume that the later games of a match have a cube, and that a backgammon
counts three. So without a cube only its chances are used, and they are priced here.
"""

from dataclasses import dataclass
from functools import cache

from companion.analysis.engine.evaluations import Chances
from referee.formats.position_ids import Situation
from referee.rules.position import Side
from referee.rules.variants import Variant

# Of games that are played to the end: GNU Backgammon's chances at the start position.
_SHARES = {1: 0.73, 2: 0.258, 3: 0.012}
_LONGEST_MATCH = 64  # with more to play for, a game is as good as one for money


@dataclass(frozen=True, slots=True)
class Prices:
    """For the player on roll: a single game, a gammon and a backgammon, as equities."""

    wins: tuple[float, float, float]
    losses: tuple[float, float, float]  # to the opponent
    match_chances: tuple[float, float] | None  # after a single loss, and after a single win

    def equity(self, chances: Chances) -> float:
        return _expected(chances, self.wins) - _expected(chances.for_opponent(), self.losses)


def cubeless_prices(variant: Variant, situation: Situation) -> Prices:
    most = variant.game_values[-1]
    scores = situation.score if situation.player is Side.LIGHT else situation.score[::-1]
    own, other = (situation.length - won for won in scores)
    if not 0 < min(own, other) <= max(own, other) <= _LONGEST_MATCH:
        values = 1.0, min(2.0, most), min(3.0, most)
        return Prices(values, values, None)
    won = [match_chance(own - min(points, most), other, most) for points in _SHARES]
    lost = [match_chance(own, other - min(points, most), most) for points in _SHARES]
    middle, reach = (won[0] + lost[0]) / 2, (won[0] - lost[0]) / 2
    if reach < 1e-9:  # the match is as good as decided
        return Prices((1.0, 1.0, 1.0), (1.0, 1.0, 1.0), (lost[0], won[0]))
    wins, losses = ([abs(each - middle) / reach for each in side] for side in (won, lost))
    return Prices((1.0, wins[1], wins[2]), (1.0, losses[1], losses[2]), (lost[0], won[0]))


@cache
def match_chance(own: int, other: int, most: int) -> float:
    """Of winning a match with no cube, between equals who need so many points.

    No game is worth more than `most`.
    """
    if min(own, other) <= 0:
        return float(own <= 0)
    chance = 0.0
    for points, share in _SHARES.items():
        worth = min(points, most)
        chance += share / 2 * match_chance(own - worth, other, most)
        chance += share / 2 * match_chance(own, other - worth, most)
    return chance


def _expected(chances: Chances, values: tuple[float, float, float]) -> float:
    single, gammon, backgammon = values
    extras = chances.win_gammon * (gammon - single) + chances.win_backgammon * (backgammon - gammon)
    return chances.win * single + extras

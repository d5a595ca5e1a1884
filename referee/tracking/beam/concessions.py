"""Who won a game that was given up, and what it was worth, judged from the race."""

from math import erf, log, sqrt
from typing import NamedTuple

from referee.rules.position import BAR, OFF, Position, Side
from referee.rules.steps import HOME, pip_count, places
from referee.rules.variants import Variant

_PIPS_A_ROLL = 8.167
_MOVES_A_ROLL = 7 / 3
_SPREAD = 0.48  # of the rolls that a race takes, over their square root
_WITH_CONTACT = 2.2  # times as wide
_WINNERS_HOME = 19
_HOPELESS = 0.05


class RaceOutcome(NamedTuple):
    cost: float
    winner: Side
    level: int


def is_hopeless(position: Position, on_roll: Side) -> bool:
    """For one side or the other."""
    return not _HOPELESS < chance_to_win(position, on_roll, Side.LIGHT) < 1 - _HOPELESS


def chance_to_win(position: Position, on_roll: Side, side: Side) -> float:
    own, other = (_rolls_to_finish(position, each) for each in (side, side.opponent))
    return _chance_to_be_first(position, own, other, side is on_roll)


def likely_outcomes(variant: Variant, position: Position, on_roll: Side) -> list[RaceOutcome]:
    """The likeliest first, at a cost of 0."""
    weighed = []
    for winner in Side:
        # People give up when they are far behind, so a lead says more than the odds that it gives.
        weight = chance_to_win(position, on_roll, winner) ** 2
        levels = _levels(variant, position, on_roll, winner)
        weighed += [(weight * chance + 1e-9, winner, level) for level, chance in levels.items()]
    weighed.sort(reverse=True)
    return [
        RaceOutcome(log(weighed[0][0] / weight), side, level) for weight, side, level in weighed
    ]


def _levels(variant: Variant, position: Position, on_roll: Side, winner: Side) -> dict[int, float]:
    loser, finish = winner.opponent, _rolls_to_finish(position, winner)
    most = variant.points(position, winner)
    if not variant.has_gammons:
        return {most: 0.6, max(most - 1, 1): 0.4} if most > 1 else {1: 1.0}
    if most == 1:
        return {1: 1.0}

    def beats(lowest: int, more_moves: int) -> float:
        """The chance that the winner finishes before the loser is all below this point."""
        behind = [(point, n) for point, n in enumerate(position.counts(loser)) if point >= lowest]
        pips = sum((point - lowest + 2) * n for point, n in behind) + 4 * more_moves
        moves = sum(((point - lowest) // 6 + 1) * n for point, n in behind) + more_moves
        rolls = max(pips / _PIPS_A_ROLL, moves / _MOVES_A_ROLL) + 0.4
        return _chance_to_be_first(position, finish, rolls, winner is on_roll)

    gammon = beats(HOME + 1, 1)
    backgammon = min(beats(_WINNERS_HOME, 0), gammon) if most == 3 else 0.0
    chances = {1: 1 - gammon, 2: gammon - backgammon, 3: backgammon}
    return {level: chance for level, chance in chances.items() if level in variant.game_values}


def _rolls_to_finish(position: Position, side: Side) -> float:
    left = position.checkers(side) - position.counts(side)[OFF]
    pips = pip_count(position, side)
    return max(pips + min(7, 3 + left), 3.5 * (left + left % 2) + 1) / _PIPS_A_ROLL


def _chance_to_be_first(position: Position, own: float, other: float, is_on_roll: bool) -> float:
    rearmost = (max(p for p, n in enumerate(places(position, side)) if n) for side in Side)
    spread = _SPREAD * sqrt(max(own + other - 2, 0.3))
    spread *= _WITH_CONTACT if sum(rearmost) > BAR else 1
    lead = other - own + (0.5 if is_on_roll else -0.5)
    return (1 + erf(lead / spread / sqrt(2))) / 2

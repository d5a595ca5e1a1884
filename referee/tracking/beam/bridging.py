"""Legal turns that lead from one position to another, for a stretch that nobody saw."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

from referee.rules.moves import dice_to_play
from referee.rules.position import BAR, Counts, Dice, Position, Side
from referee.rules.steps import pip_count, places
from referee.rules.variants import Variant
from referee.tracking.beam.plays import results, steps_back
from referee.tracking.beam.throws import RollCosts

_PIPS_A_TURN = 8.2
_VARIANCE = 19.0
_PIPS_OF_A_HIT = 10
_HIT = 5.0
_ROLLS_TRIED = 9
_UNLIKELY_ROLL = 8.0
_MOVE_TOO_MANY = 1.5
_ASTRAY = 4.0  # each checker, once its side has no turn left


class BridgedTurn(NamedTuple):
    player: Side
    dice: Dice
    after: Position


class _Path(NamedTuple):
    position: Position
    cost: float
    turns: tuple[BridgedTurn, ...]


def bridge(
    variant: Variant,
    start: Position,
    goal: Position,
    first: Side,
    rolls: list[RollCosts],
    width: int,
) -> tuple[BridgedTurn, ...]:
    """A turn for each of `rolls`, by each side in turn, ending as near to `goal` as was found."""
    paths, player = [_Path(start, 0.0, ())], first
    for index, costs in enumerate(rolls):
        left = len(rolls) - index - 1
        own, other = left // 2, (left + 1) // 2
        reached: dict[Position, tuple[float, _Path, Dice, float]] = {}
        for path in paths:
            likely = _at_pace(costs, path.position, goal, player, own + 1)
            for roll, cost, after in _turns(variant, path.position, player, likely, left):
                cost += path.cost
                if after not in reached or cost < reached[after][3]:
                    outlook = _outlook(places(after, player), places(goal, player), own)
                    opponent = player.opponent
                    outlook += _outlook(places(after, opponent), places(goal, opponent), other)
                    reached[after] = (cost + outlook, path, roll, cost)
        best = nsmallest(width, reached.items(), key=lambda item: item[1][0])
        paths = [
            _Path(after, cost, (*path.turns, BridgedTurn(player, roll, after)))
            for after, (_, path, roll, cost) in best
        ]
        player = player.opponent
    return next((path for path in paths if path.position == goal), paths[0]).turns


def _at_pace(costs: RollCosts, now: Position, goal: Position, side: Side, turns: int) -> RollCosts:
    """The few rolls that are nearest in size to what the side still needs in each turn."""
    pips = pip_count(now, side) - pip_count(goal, side)
    pace = (pips + _PIPS_OF_A_HIT * steps_back(now, goal, side)) / turns
    ranked = sorted(costs, key=lambda roll: abs(sum(dice_to_play(roll)) - pace) + 2 * costs[roll])
    return {roll: costs[roll] for roll in ranked[:_ROLLS_TRIED]}


def _turns(
    variant: Variant, before: Position, player: Side, costs: RollCosts, left: int
) -> Iterator[tuple[Dice, float, Position]]:
    """Never none. A roll with a sequel is left out, since it would change whose turn it is."""
    usable = {roll: cost for roll, cost in costs.items() if not variant.has_sequel(roll)} or costs
    least = min(usable.values())
    for roll, cost in usable.items():
        if cost < least + _UNLIKELY_ROLL:
            for after in results(variant, before, player, roll):
                yield roll, cost, before if left and variant.winner(after) else after


@lru_cache(maxsize=4096)
def _outlook(now: Counts, goal: Counts, turns: int) -> float:
    """How unlikely it is that one side gets from here to there in this many turns."""
    pips = moves = behind = hits = 0
    for place in range(len(now) - 1, 0, -1):
        gain = goal[place] - now[place]
        behind += gain
        hits = max(hits, behind)
        pips -= gain * min(place, BAR)
        moves -= min(gain, 0)
    if not turns:
        return _ASTRAY * (moves + hits)
    spread = _VARIANCE * turns + 30 * hits
    off_pace = (pips + _PIPS_OF_A_HIT * hits - _PIPS_A_TURN * turns) ** 2 / (2 * spread)
    too_few_pips = 3.0 * (not hits and pips < 3 * turns)
    return off_pace + too_few_pips + _HIT * hits + _MOVE_TOO_MANY * max(moves - 2 * turns, 0)

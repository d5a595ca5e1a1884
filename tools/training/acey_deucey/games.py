"""Whole games of Acey-Deucey between two programs, and two simple programs to measure against."""

import random
from collections.abc import Mapping
from typing import Protocol

from referee.rules.plays import is_playable_in_full, legal_results
from referee.rules.position import BAR, OFF, Dice, Position, Side
from referee.rules.steps import HOME, pip_count
from referee.rules.variants import AceyDeucey


class Player(Protocol):
    def play(
        self, position: Position, side: Side, dice: Dice, *, bonus: bool = False
    ) -> Position: ...

    def name_double(self, position: Position, side: Side) -> Dice: ...


class RandomPlayer:
    def __init__(self, variant: AceyDeucey, chance: random.Random) -> None:
        self._variant, self._chance = variant, chance

    def play(self, position: Position, side: Side, dice: Dice, *, bonus: bool = False) -> Position:
        return self._chance.choice(legal_results(self._variant, position, side, dice))

    def name_double(self, position: Position, side: Side) -> Dice:
        die = self._chance.randint(1, HOME)
        return die, die


class RuleOfThumbPlayer:
    """Hits, makes points, avoids blots in reach, bears off, and keeps off its lowest points."""

    def __init__(self, variant: AceyDeucey) -> None:
        self._variant = variant

    def play(self, position: Position, side: Side, dice: Dice, *, bonus: bool = False) -> Position:
        results = legal_results(self._variant, position, side, dice)
        return max(results, key=lambda result: self._pips_ahead(result, side))

    def name_double(self, position: Position, side: Side) -> Dice:
        def worth(dice: Dice) -> float:
            keeps_roll = is_playable_in_full(self._variant, position, side, dice)
            return self._pips_ahead(self.play(position, side, dice), side) + 8 * keeps_roll

        return max(((die, die) for die in range(1, HOME + 1)), key=worth)

    def _pips_ahead(self, position: Position, side: Side) -> float:
        own, other = position.counts(side), position.counts(side.opponent)
        enemies = [BAR - point for point in range(1, BAR + 1) if other[point]]
        enemies += [0] * bool(position.waiting_of(side.opponent))
        worth = pip_count(position, side.opponent) - pip_count(position, side) + 3.0 * other[BAR]
        for point in range(1, BAR):
            in_reach = own[point] and any(0 < point - enemy <= HOME for enemy in enemies)
            if in_reach:
                worth += 3 if own[point] > 1 else -(BAR - point + 3) / 3
        if self._variant.exact_bear_off:
            worth -= 8 * own[1] + 4 * own[2] + own[3]
        return worth + 4 * own[OFF] - sum(own[HOME + 1 :])


def play_game(
    variant: AceyDeucey, players: Mapping[Side, Player], chance: random.Random
) -> list[tuple[Position, Side]]:
    """The position before each roll with the side that rolls; last, the end and the winner."""
    position, side = variant.start, chance.choice(list(Side))
    line = []
    while not (winner := variant.winner(position)):
        line.append((position, side))
        player, dice = players[side], (chance.randint(1, 6), chance.randint(1, 6))
        goes_on = variant.earns_bonus(dice) and _keeps_bonus(variant, position, side, dice)
        position = player.play(position, side, dice)
        if goes_on and not variant.winner(position):
            dice = player.name_double(position, side)
            goes_on = _keeps_bonus(variant, position, side, dice)
            position = player.play(position, side, dice, bonus=True)
        side = side if goes_on else side.opponent
    return [*line, (position, winner)]


def _keeps_bonus(variant: AceyDeucey, position: Position, side: Side, dice: Dice) -> bool:
    return variant.never_lose_bonus or is_playable_in_full(variant, position, side, dice)

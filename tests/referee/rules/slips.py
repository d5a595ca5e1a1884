"""Illegal plays made the way people make them: a legal play with one slip of a known kind."""

import random

from referee.rules.plays import legal_results, steps_of
from referee.rules.position import BAR, OFF, Side
from referee.rules.ruling import Fault
from referee.rules.steps import HOME, WAITING, Step, apply_steps, places, position_from


def random_turns(variant, seed, games):
    """(before, player, dice, a legal result) through whole games."""
    rng = random.Random(seed)
    for _ in range(games):
        board, player = variant.start, rng.choice(list(Side))
        while not variant.winner(board):
            dice = (rng.randint(1, 6), rng.randint(1, 6))
            results = legal_results(variant, board, player, dice)
            # Preferring few blots gives boards with held points, as real games have.
            blots = {r: r.counts(player)[1:].count(1) for r in rng.choices(results, k=4)}
            after = min(blots, key=blots.get)
            yield board, player, dice, after
            board, player = after, player.opponent


class Slips:
    """Each method gives positions with one kind of slip; some may happen to be legal."""

    def __init__(self, variant, before, player, dice, after):
        self.variant, self.before, self.player, self.dice = variant, before, player, dice
        self.after = after
        self.steps = steps_of(variant, before, player, dice, after)
        self.good, self.last = self.steps[:-1], self.steps[-1] if self.steps else None
        self.halfway = apply_steps(before, player, self.good)
        self.own = places(self.halfway, player)
        self.die = self.last.distance if self.last and self.last.target != OFF else None

    def _is_open(self, point):
        return OFF < point < BAR and self.before.counts(self.player.opponent)[BAR - point] < 2

    def _instead(self, source, target):
        return apply_steps(self.halfway, self.player, [Step(source, target)])

    def _occupied(self, counts):
        return [point for point in range(1, BAR) if counts[point]]

    def _edited(self, side, *changes):
        counts = list(places(self.after, side))
        for place, change in changes:
            counts[place] += change
        return position_from(side, tuple(counts), places(self.after, side.opponent))

    def miscount(self):
        if self.die:
            for target in (self.last.target - 1, self.last.target + 1):
                if self._is_open(target) and target != self.last.source:
                    yield self._instead(self.last.source, target)

    def first_miscounted(self):
        if len(self.steps) > 1 and all(step.source != self.steps[0].target for step in self.steps):
            first, *rest = self.steps
            for target in (first.target - 1, first.target + 1):
                if first.target != OFF and self._is_open(target) and target != first.source:
                    yield apply_steps(self.before, self.player, [Step(first.source, target), *rest])

    def blocked(self):
        if self.die:
            for source in [BAR] if self.own[BAR] else self._occupied(self.own):
                if source > self.die and not self._is_open(source - self.die):
                    yield self._instead(source, source - self.die)

    def backwards(self):
        if self.die and not self.own[BAR]:
            for source in self._occupied(self.own):
                is_unmoved = all(step.target != source for step in self.good)
                to_a_gap = any(step.source == source + self.die for step in self.good)
                if self._is_open(source + self.die) and is_unmoved and not to_a_gap:
                    yield self._instead(source, source + self.die)

    def too_many(self):
        own = places(self.after, self.player)
        if len(self.steps) == 4 and not own[BAR]:
            for source in self._occupied(own):
                if self._is_open(source - self.dice[0]):
                    yield apply_steps(
                        self.after, self.player, [Step(source, source - self.dice[0])]
                    )

    def third_checker(self):
        own = places(self.after, self.player)
        if len(self.steps) == 2 and self.dice[0] != self.dice[1] and not own[BAR]:
            touched = {place for step in self.steps for place in (step.source, step.target)}
            if len(touched) == 4:
                for source in set(self._occupied(own)) - touched:
                    if self._is_open(target := source - self.dice[0]) and target not in touched:
                        yield apply_steps(self.after, self.player, [Step(source, target)])

    def bar_first(self):
        own = places(self.before, self.player)
        if own[BAR]:
            for source in [*self._occupied(own), *[WAITING] * bool(own[WAITING])]:
                stop, end = (min(source, BAR) - pips for pips in (self.dice[0], sum(self.dice)))
                for target in filter(self._is_open, (stop, end)):
                    yield apply_steps(self.before, self.player, [Step(source, target)])

    def early_bear_off(self):
        if self.die and not self.own[BAR] and any(self.own[HOME + 1 :]) and self.own[self.die]:
            yield self._instead(self.die, OFF)

    def wrong_bear_off(self):
        if self.die and not any(self.own[HOME + 1 :]):
            for source in self._occupied(self.own):
                if abs(source - self.die) == 1:
                    yield self._instead(source, OFF)

    def opponent_moved(self):
        other = places(self.after, self.player.opponent)
        for source in self._occupied(other):
            target = source - self.dice[0]
            if target > OFF and not self.after.counts(self.player)[BAR - target]:
                yield self._edited(self.player.opponent, (source, -1), (target, 1))

    def hit_not_barred(self):
        for step in self.steps:
            if step.hit and self.after.counts(self.player)[step.target]:
                yield self._edited(self.player.opponent, (BAR, -1), (BAR - step.target, 1))
                yield self._edited(self.player.opponent, (BAR, -1), (OFF, 1))
                yield self._edited(self.player.opponent, (BAR, -1))

    def checker_count(self):
        for side in Side:
            for point in self._occupied(self.after.counts(side))[:2]:
                yield self._edited(side, (point, 1))
                if self.after.counts(side)[point] > 1:
                    yield self._edited(side, (point, -1))

    def die_unused(self):
        if self.good:
            yield self.halfway
        if self.steps:
            yield self.before


EXPECTED = {
    Slips.miscount: {Fault.WRONG_DISTANCE},
    Slips.blocked: {Fault.BLOCKED},
    Slips.backwards: {Fault.BACKWARDS},
    Slips.too_many: {Fault.TOO_MANY_MOVES},
    Slips.third_checker: {Fault.TOO_MANY_MOVES},
    Slips.bar_first: {Fault.BAR_FIRST},
    Slips.early_bear_off: {Fault.EARLY_BEAR_OFF},
    Slips.wrong_bear_off: {Fault.WRONG_BEAR_OFF},
    Slips.opponent_moved: {Fault.OPPONENT_MOVED},
    Slips.hit_not_barred: {Fault.HIT_NOT_BARRED},
    Slips.checker_count: {Fault.CHECKER_COUNT},
    Slips.die_unused: {Fault.DICE_UNUSED, Fault.NOT_MOVED},
}

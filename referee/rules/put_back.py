"""The way back from an illegal play: where each moved checker must go for play to continue.

As many moves as possible stay. A move that was good is undone only if no legal play keeps it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, permutations, product

from referee.rules.explanation import MOST_CHECKERS_TO_PAIR, Leg
from referee.rules.position import BAR, OFF, Counts, Side
from referee.rules.stages import Stage
from referee.rules.steps import Step


@dataclass(frozen=True, slots=True)
class Remedy:
    """Where the checker that made `leg` must stand."""

    leg: Leg
    place: int
    good_dice_undone: int = 0
    is_recount: bool = False  # it goes where its dice lead, since later moves depend on that
    dice_freed: tuple[int, ...] = ()  # if it stops on the way: the dice of the rest of its move

    @property
    def moves(self) -> bool:
        return self.place != self.leg.step.target

    @property
    def part_at_fault(self) -> Leg:
        """The leg, or only its end where its beginning may stay."""
        if self.is_recount or self.place == self.leg.step.source:
            return self.leg
        return replace(self.leg, step=Step(self.place, self.leg.step.target), dice=self.dice_freed)


def way_back(
    legs: tuple[Leg, ...], stages: tuple[Stage, ...], opponent: Side, other: Counts
) -> tuple[Stage, tuple[Remedy, ...]]:
    """The stage to return to, and the checkers that must move. `other` is the opponent's places."""
    start = stages[0]
    if len(legs) > MOST_CHECKERS_TO_PAIR:
        return start, tuple(Remedy(leg, leg.step.source) for leg in legs)
    open_stages: dict[Counts, list[Stage]] = {}
    for stage in stages:
        if stage.endings:
            open_stages.setdefault(stage.own, []).append(stage)

    def ways() -> Iterator[tuple[Stage, tuple[Remedy, ...]]]:
        for remedies in product(*map(_remedies, legs)):
            own = list(start.own)
            for remedy in remedies:
                own[remedy.leg.step.source] -= 1
                own[remedy.place] += 1
            for stage in open_stages.get(tuple(own), ()):
                yield stage, tuple(remedy for remedy in remedies if remedy.moves)

    def trouble(way: tuple[Stage, tuple[Remedy, ...]]) -> tuple[float, ...]:
        stage, moved = way
        theirs = zip(stage.position.counts(opponent), other, strict=False)
        return (
            sum(remedy.good_dice_undone for remedy in moved),
            len(moved) + sum(max(now - goal, 0) for goal, now in theirs),
            sum(remedy.is_recount for remedy in moved),
            -sum(remedy.leg.cost for remedy in moved),
        )

    return min(ways(), key=trouble)


def _remedies(leg: Leg) -> list[Remedy]:
    """The places that the leg's checker could be sent to. Of equally good ones, the first wins."""
    source, target = leg.step.source, leg.step.target
    # The stops of a double that was counted right are certain, so those before the fault are good.
    has_known_stops = len(leg.dice) > 1 and leg.step.distance == len(leg.dice) * max(leg.dice)
    is_good = leg.fault is None or leg.excess > 0 or has_known_stops
    good_dice = len(leg.dice) if is_good else 0
    remedies = {target: Remedy(leg, target)}
    remedies.setdefault(source, Remedy(leg, source, good_dice))
    for order in sorted(set(permutations(leg.dice)), reverse=True):
        for played, pips in enumerate(accumulate(order), 1):
            if (stop := min(source, BAR) - pips) > OFF:
                is_recount = not good_dice and (played == len(order) or stop < target)
                undone = max(good_dice - played, 0)
                remedies.setdefault(stop, Remedy(leg, stop, undone, is_recount, order[played:]))
    return list(remedies.values())

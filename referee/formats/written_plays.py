"""Finds the legal play that an entry describes."""

from dataclasses import replace
from itertools import accumulate, permutations

from referee.formats.sheet import Written
from referee.rules.moves import dice_to_play
from referee.rules.plays import legal_results
from referee.rules.position import BAR, OFF, Dice, Position, Side
from referee.rules.steps import Step, apply_steps, net_change
from referee.rules.variants import Variant


def legal_result(
    variant: Variant, before: Position, side: Side, dice: Dice, entry: Written
) -> Position | None:
    """The legal result that the steps describe. Hits may be unmarked, and dice merged."""
    written = apply_steps(before, side, entry.steps)
    own, other = written.counts(side), written.counts(side.opponent)
    results = legal_results(variant, before, side, dice)
    marked = before.counts(side.opponent)[BAR] + sum(step.hit for step in entry.steps)

    def misfit(result: Position) -> tuple[bool, int]:
        counts = result.counts(side.opponent)
        spares_a_blot = any(counts[point] > other[point] for point in range(1, BAR))
        return spares_a_blot, abs(counts[BAR] - max(marked, other[BAR]))

    return min((r for r in results if r.counts(side) == own), key=misfit, default=None)


def spelled_out(
    variant: Variant, before: Position, side: Side, dice: Dice, entry: Written
) -> list[Written]:
    """An entry that gives destinations alone, written in full for each legal play that fits."""
    moves = dice_to_play(dice)
    if len(entry.steps) + len(entry.destinations) > len(moves):
        return []
    distances = {*dice, *accumulate(moves)}
    arrived = list(apply_steps(before, side, entry.steps).counts(side))
    for destination in entry.destinations:
        arrived[destination.target] += 1
    fitting = []
    for own in dict.fromkeys(r.counts(side) for r in legal_results(variant, before, side, dice)):
        sources, unexplained = net_change(tuple(arrived), own)
        for order in () if unexplained else permutations(sources):
            steps = [
                Step(source, destination.target, destination.hit)
                for source, destination in zip(order, entry.destinations, strict=True)
            ]
            if all(s.distance in distances or s.source > s.target == OFF for s in steps):
                fitting.append(replace(entry, steps=(*entry.steps, *steps), destinations=()))
                break
    return fitting

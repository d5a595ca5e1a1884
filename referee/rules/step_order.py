"""A legal play in the order in which players write and say it."""

from collections.abc import Sequence
from dataclasses import replace

from referee.rules.plays import steps_of
from referee.rules.position import BAR, OFF, Dice, Position, Side
from referee.rules.steps import WAITING, Step
from referee.rules.variants import Variant


def written_steps(
    variant: Variant, before: Position, player: Side, dice: Dice, after: Position
) -> tuple[Step, ...]:
    """A play's steps: the bar first, then the rearmost checker. The first on a blot hits it."""
    steps = steps_of(variant, before, player, dice, after) or ()
    blots = {step.target for step in steps if step.hit}
    written = []
    for step in sorted(steps, key=lambda step: (step.source != BAR, -step.source, -step.target)):
        written.append(replace(step, hit=step.target in blots))
        blots.discard(step.target)
    return tuple(written)


def journeys(steps: Sequence[Step]) -> list[Step]:
    """One checker's steps joined, as in 24/13. Hits, first entries and bearing off stay apart."""
    joined: list[Step] = []
    for step in steps:
        for index, earlier in enumerate(joined):
            is_plain = not earlier.hit and earlier.source != WAITING and step.target != OFF
            if earlier.target == step.source and is_plain:
                joined[index] = Step(earlier.source, step.target, step.hit)
                break
        else:
            joined.append(step)
    return joined

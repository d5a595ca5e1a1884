"""A legal play in the order in which players write and say it."""

from dataclasses import replace

from referee.rules.plays import steps_of
from referee.rules.position import BAR, Dice, Position, Side
from referee.rules.steps import Step
from referee.rules.variants import Variant


def written_steps(
    variant: Variant, before: Position, player: Side, dice: Dice, after: Position
) -> tuple[Step, ...]:
    """The bar first, then the rearmost checker. The first to land on a blot has the hit."""
    steps = steps_of(variant, before, player, dice, after) or ()
    blots = {step.target for step in steps if step.hit}
    written = []
    for step in sorted(steps, key=lambda step: (step.source != BAR, -step.source, -step.target)):
        written.append(replace(step, hit=step.target in blots))
        blots.discard(step.target)
    return tuple(written)

"""Every stage that a play can pass through, one die at a time."""

from dataclasses import dataclass, field
from functools import lru_cache

from referee.rules.moves import (
    DiceLeft,
    Mover,
    State,
    dice_to_play,
    hit_points,
    own_places,
    step_between,
)
from referee.rules.position import Counts, Dice, Position, Side
from referee.rules.steps import Step
from referee.rules.variants import Variant


@dataclass(slots=True, eq=False)
class Stage:
    """A position that is reached by moves which are each legal by themselves."""

    state: State
    position: Position
    own: Counts  # the mover's places
    unplayed: DiceLeft
    parent: "Stage | None"
    complete: bool = False  # a legal play ends here
    # The hits of each legal play through here. A dead end, which strands a die, has none.
    endings: set[frozenset[int]] = field(default_factory=set)
    leads_to_hit_and_run: bool = False  # a play through here is illegal for that reason alone
    owed: DiceLeft = ()  # the unplayed dice that a legal play through here goes on to use

    @property
    def dice_left(self) -> DiceLeft:
        return () if self.complete else self.owed

    @property
    def steps(self) -> tuple[Step, ...]:
        if self.parent is None:
            return ()
        return (*self.parent.steps, step_between(self.parent.state, self.state))


def stages_of(variant: Variant, before: Position, player: Side, dice: Dice) -> tuple[Stage, ...]:
    """All stages, from `before` outwards, the larger die first. Callers must not change them."""
    high, low, *_ = dice_to_play(dice)
    return _stages(variant, before, player, (high, low))


@lru_cache(maxsize=4)  # the table asks about one roll many times
def _stages(variant: Variant, before: Position, player: Side, dice: Dice) -> tuple[Stage, ...]:
    mover = Mover(variant, before, player, dice)

    def stage_at(state: State, unplayed: DiceLeft, parent: Stage | None) -> Stage:
        return Stage(state, mover.positions((state,))[0], own_places(state), unplayed, parent)

    stages = [stage_at(mover.start, mover.dice, None)]
    known: dict[tuple[State, DiceLeft], Stage] = {}
    moves: list[tuple[Stage, int, Stage]] = []
    for stage in stages:  # grows as it goes
        for die in dict.fromkeys(stage.unplayed):
            unplayed = stage.unplayed[1:] if die == stage.unplayed[0] else stage.unplayed[:1]
            for state in mover.successors(stage.state, die):
                if (reached := known.get((state, unplayed))) is None:
                    reached = known[state, unplayed] = stage_at(state, unplayed, stage)
                    stages.append(reached)
                moves.append((stage, die, reached))

    legal, _ = mover.legal_states()
    forbidden = mover.full_plays()[0] - legal if variant.forbids_hit_and_run else set()
    for stage in stages:
        stage.leads_to_hit_and_run = stage.state in forbidden
        if stage.state in legal:
            stage.complete = True
            stage.endings.add(hit_points(stage.state))
    for stage, die, reached in reversed(moves):
        stage.leads_to_hit_and_run |= reached.leads_to_hit_and_run
        if reached.endings:
            stage.endings |= reached.endings
            owed = tuple(sorted((die, *reached.owed), reverse=True))
            stage.owed = max(stage.owed, owed, key=lambda dice: (len(dice), dice))
    return tuple(stages)

"""Questions for the engine, and its answers. They are values, so a recording can hold them."""

from dataclasses import dataclass, field
from enum import StrEnum

from referee.formats.position_ids import Situation
from referee.match import Game, Phase
from referee.match.assistance import Level
from referee.rules.position import Dice, Position, Side
from referee.rules.steps import Step
from referee.rules.variants import Variant


class Choice(StrEnum):
    """A decision that moves no checker."""

    ROLL = "roll"
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"
    RESIGN = "resign"
    ACCEPT = "accept"
    PLAY_ON = "play-on"


@dataclass(frozen=True, slots=True)
class EngineQuestion:
    """What should `side` do now? It holds no roll that the table has not shown."""

    variant: Variant
    situation: Situation
    phase: Phase
    side: Side
    uses_cube: bool
    bonus: bool = False
    offered: int = 0  # the level of a resignation that awaits its answer
    level: Level | None = None  # the box's own; None asks the coach
    seed: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class EngineAdvice:
    question: EngineQuestion
    choice: Choice | None = None
    resigns: int = 0  # the level
    play: Position | None = None
    dice: Dice | None = None  # of the play; in Acey-Deucey, perhaps the double to name
    cube: str = ""  # the coach's cube action, as `bgref hint` names it
    blunder: Choice | None = None  # the cube action that would be one
    sound_plays: tuple[Position, ...] = ()  # those that are no blunder; empty if none is one
    trouble: str = ""  # why the engine gave no answer
    detail: str = ""


@dataclass(frozen=True, slots=True)
class AdvisedPlay:
    """A play to say and to show."""

    player: Side
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Guidance:
    """What the coach and the opponent have to show on the page."""

    play: AdvisedPlay | None = None  # the box's own, or a hint
    cube: str = ""  # a hint
    is_thinking: bool = False
    has_warned: bool = False  # of a blunder, in this turn


def question_for(game: Game, level: Level | None) -> EngineQuestion:
    setup, standing = game.setup, game.standing
    light, dark = (setup.score[setup.person(side)] for side in Side)
    situation = Situation(
        standing.position,
        standing.player,
        standing.dice,
        cube=standing.cube,
        cube_owner=standing.cube_owner,
        score=(light, dark),
        length=setup.terms.length,
        is_crawford=setup.is_crawford,
        jacoby=setup.terms.jacoby and setup.terms.money,
    )
    return EngineQuestion(
        setup.variant,
        situation,
        standing.phase,
        standing.actor,
        setup.uses_cube,
        standing.bonus,
        standing.resignation.level if standing.resignation else 0,
        level,
        # The same after a restart, so that the box does not change a play that is half made.
        seed=round(1000 * game.entries[0].event.t) if level else 0,
    )

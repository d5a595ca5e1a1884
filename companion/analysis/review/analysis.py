"""Rates each decision of a match, and adds up each player's losses and luck.

Losses and luck are in normalised equity: 1 is a single game at the present cube.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.analysis.engine import (
    DEFAULT_PLIES,
    CubeEquities,
    Engine,
    Grade,
    RatedTurn,
    grade_of,
    may_double,
)
from companion.analysis.review.decisions import Decision, decisions_of
from companion.system.errors import BadInput
from referee.formats.position_ids import Situation
from referee.match.record import CubeAction, CubeEntry, MatchRecord, Play
from referee.rules.variants import BACKGAMMON, Variant


class ReviewError(BadInput):
    """The match cannot be reviewed. The message says why."""


class CubeError(StrEnum):
    MISSED_DOUBLE = "missed-double"
    WRONG_DOUBLE = "wrong-double"
    WRONG_TAKE = "wrong-take"
    WRONG_DROP = "wrong-drop"


@dataclass(frozen=True, slots=True)
class RatedPlay:
    decision: Decision
    situation: Situation
    turn: RatedTurn

    @property
    def loss(self) -> float:
        return self.turn.loss

    @property
    def counts(self) -> bool:
        """Whether there was a choice."""
        return len(self.turn.plays) > 1


@dataclass(frozen=True, slots=True)
class RatedCube:
    decision: Decision
    situation: Situation
    action: CubeAction | None  # None for a roll without a double
    equities: CubeEquities

    @property
    def loss(self) -> float:
        cube = self.equities
        return {
            None: cube.best - cube.no_double,
            CubeAction.DOUBLE: max(cube.best - cube.doubled, 0.0),
            CubeAction.TAKE: cube.take - cube.doubled,
            CubeAction.DROP: cube.drop - cube.doubled,
        }[self.action]

    @property
    def counts(self) -> bool:
        return self.action is not None or self.equities.is_close

    @property
    def kind(self) -> CubeError:
        """What the mistake is called, if this is one."""
        return CubeError(f"wrong-{self.action}") if self.action else CubeError.MISSED_DOUBLE


Rated = RatedPlay | RatedCube


@dataclass(frozen=True, slots=True)
class PlayerReview:
    name: str
    pr: float | None  # None if no decision could be rated
    error_rate: float  # thousandths lost for each decision
    decisions: int  # unforced plays, and cube decisions that were close or acted on
    checker_loss: float
    cube_loss: float
    cube_errors: dict[str, int]
    errors: int
    blunders: int
    luck: float


@dataclass(frozen=True, slots=True)
class Review:
    record: MatchRecord
    engine: str
    plies: int
    rated: tuple[Rated, ...]  # in the order of play
    unrated: tuple[Decision, ...]  # not seen, or not legal

    @property
    def mistakes(self) -> list[Rated]:
        """Errors and blunders, worst first."""
        return sorted((each for each in self.rated if grade_of(each.loss)), key=lambda m: -m.loss)

    def player(self, person: int) -> PlayerReview:
        own = [each for each in self.rated if each.decision.person == person]
        plays = [each for each in own if isinstance(each, RatedPlay)]
        cubes = [each for each in own if isinstance(each, RatedCube)]
        decisions, lost = sum(each.counts for each in own), sum(each.loss for each in own)
        grades = Counter(grade_of(each.loss) for each in own)
        kinds = Counter(cube.kind for cube in cubes if grade_of(cube.loss))
        return PlayerReview(
            self.record.name(person),
            pr=round(500 * lost / decisions, 2) if decisions else None,
            error_rate=round(1000 * lost / max(decisions, 1), 1),
            decisions=decisions,
            checker_loss=round(sum((play.loss for play in plays), 0.0), 3),
            cube_loss=round(sum((cube.loss for cube in cubes), 0.0), 3),
            cube_errors={kind.value: kinds[kind] for kind in CubeError},
            errors=grades[Grade.ERROR],
            blunders=grades[Grade.BLUNDER],
            luck=round(sum((play.turn.luck for play in plays), 0.0), 3),
        )


def check_reviewable(record: MatchRecord) -> None:
    if not record.variant.suits_engine:
        raise ReviewError(f"the engine cannot analyse {record.variant.name}")
    if not any(isinstance(e, Play | CubeEntry) for game in record.games for e in game.entries):
        raise ReviewError("there is no play to review yet")


def review_match(
    record: MatchRecord,
    engine: Engine,
    *,
    plies: int = DEFAULT_PLIES,
    before_each: Callable[[float], None] = lambda share_done: None,
) -> Review:
    """Blocks until every decision is rated, which takes minutes on a Pi.

    `before_each` may block to hold the review up, or raise to end it.
    """
    check_reviewable(record)
    decisions = list(decisions_of(record))
    rated: list[Rated] = []
    for done, decision in enumerate(decisions):
        before_each(done / len(decisions))
        rated += rate_decision(
            decision, engine, plies=plies, uses_cube=record.uses_cube, variant=record.variant
        )
    unrated = tuple(each for each in decisions if not (each.situation and each.is_legal))
    return Review(record, engine.name, plies, tuple(rated), unrated)


def rate_decision(
    decision: Decision,
    engine: Engine,
    *,
    plies: int = DEFAULT_PLIES,
    uses_cube: bool,
    variant: Variant = BACKGAMMON,
) -> Iterator[Rated]:
    """A play is two decisions where the player could have doubled first."""
    entry, situation = decision.entry, decision.situation
    if situation is None or not decision.is_legal:
        return
    if isinstance(entry, CubeEntry):
        action = CubeAction.TAKE if entry.action is CubeAction.BEAVER else entry.action
        yield RatedCube(decision, situation, action, engine.cube(situation, plies=plies))
        return
    if uses_cube and not decision.is_opening and may_double(situation):
        before_roll = replace(situation, dice=None)
        yield RatedCube(decision, before_roll, None, engine.cube(before_roll, plies=plies))
    assert entry.after
    turn = engine.rate(situation, entry.after, plies=plies, uses_cube=uses_cube, variant=variant)
    yield RatedPlay(decision, situation, turn)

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
    WRONG_BEAVER = "wrong-beaver"
    MISSED_BEAVER = "missed-beaver"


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
    def is_answer(self) -> bool:
        return self.action not in (None, CubeAction.DOUBLE)

    @property
    def equity(self) -> float:
        """That of the player on roll, after what was done."""
        cube = self.equities
        return {
            None: cube.no_double,
            CubeAction.DOUBLE: cube.doubled,
            CubeAction.TAKE: cube.take,
            CubeAction.DROP: cube.drop,
            CubeAction.BEAVER: cube.beaver,
        }[self.action]

    @property
    def loss(self) -> float:
        cube = self.equities
        return max(self.equity - cube.doubled if self.is_answer else cube.best - self.equity, 0.0)

    @property
    def right(self) -> str:
        """The best action."""
        cube = self.equities
        if not self.is_answer:
            return cube.advice
        return "beaver" if cube.is_beaver else "take" if cube.is_take else "drop"

    @property
    def options(self) -> dict[str, float]:
        """The equity of the player on roll after each way in which the turn could go."""
        cube = self.equities
        usual = {"no-double": cube.no_double, "double-take": cube.take, "double-pass": cube.drop}
        shows_beaver = cube.is_beaver or self.action is CubeAction.BEAVER
        return usual | ({"double-beaver": cube.beaver} if shows_beaver else {})

    @property
    def counts(self) -> bool:
        return self.action is not None or self.equities.is_close

    @property
    def kind(self) -> CubeError:
        """What the mistake is called, if this is one."""
        if self.action is CubeAction.TAKE and self.equities.is_beaver:
            return CubeError.MISSED_BEAVER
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
        possible = (k for k in CubeError if self.record.beavers or "beaver" not in k or kinds[k])
        return PlayerReview(
            self.record.name(person),
            pr=round(500 * lost / decisions, 2) if decisions else None,
            error_rate=round(1000 * lost / max(decisions, 1), 1),
            decisions=decisions,
            checker_loss=round(sum((play.loss for play in plays), 0.0), 3),
            cube_loss=round(sum((cube.loss for cube in cubes), 0.0), 3),
            cube_errors={kind.value: kinds[kind] for kind in possible},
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
        yield RatedCube(decision, situation, entry.action, engine.cube(situation, plies=plies))
        return
    if uses_cube and not decision.is_opening and may_double(situation):
        before_roll = replace(situation, dice=None)
        yield RatedCube(decision, before_roll, None, engine.cube(before_roll, plies=plies))
    assert entry.after
    turn = engine.rate(situation, entry.after, plies=plies, uses_cube=uses_cube, variant=variant)
    yield RatedPlay(decision, situation, turn)

"""One view, with all that the hypotheses ask of it worked out once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from referee.match import GameSetup, Phase
from referee.rules.position import Dice, Position, Side
from referee.tracking.beam import costs
from referee.tracking.beam.board_fit import BoardFit
from referee.tracking.beam.cube import CubeSighting
from referee.tracking.beam.plays import Plays, bonus_rolls, plays_from
from referee.tracking.beam.state import Hypothesis
from referee.tracking.beam.throws import (
    ANY_ROLL,
    RollCosts,
    Throw,
    ThrowingHabits,
    Throws,
    pooled,
)
from referee.tracking.beam.valid_rolls import valid_roll
from referee.tracking.lines import Answer
from referee.tracking.observation import Observation, SeenCube

_BEFORE_A_SEQUEL = 14  # plays tried, since the double may have been played already


@dataclass(frozen=True, slots=True)
class Breadth:
    """How much a decoder keeps open."""

    hypotheses: int
    beam: float  # nats behind the best
    plays: int  # tried for each view of a turn
    open_lines: int  # before the oldest is settled
    bridges: int  # paths kept while unseen turns are worked out


@dataclass(frozen=True)
class ViewContext:
    observation: Observation
    board: BoardFit
    throws: Throws
    habits: ThrowingHabits
    first_setup: GameSetup
    breadth: Breadth
    blind_since: float | None = None  # if nothing could be seen just before this view
    last_gap: tuple[float, float] = (-inf, -inf)  # the start and end of the latest such stretch
    lately: float = -inf  # dice that came or went since this time did so just now
    is_open: bool = True  # no more is hidden than has been all the while, as by a resting arm
    is_pressed: bool = False
    answers: Sequence[Answer] = ()
    cube_sighting: CubeSighting = field(default_factory=CubeSighting)
    is_cube_touched: bool = False  # it was moved or turned since the last view
    known_start: Position | None = None  # of a first game whose beginning was not seen
    _plays: dict[tuple[object, ...], Plays] = field(default_factory=dict)
    _candidates: dict[tuple[object, ...], list[Position]] = field(default_factory=dict)

    @property
    def t(self) -> float:
        return self.observation.t

    @property
    def cube(self) -> SeenCube | None:
        return None if self.cube_sighting.is_void else self.cube_sighting.cube

    @property
    def seconds_blind(self) -> float:
        """At least: the clock may not run between the parts of a recording."""
        return 0.0 if self.blind_since is None else self.t - self.blind_since

    @property
    def just_lifted(self) -> Throw | None:
        """The latest throw, if it has only just gone."""
        latest = self.throws.latest
        is_gone = latest and latest.lifted_at is not None and latest.lifted_at > self.lately
        return latest if is_gone and self.blind_since is None else None

    @property
    def just_thrown(self) -> Throw | None:
        """The latest throw, if it lies there and has only just landed."""
        latest = self.throws.latest
        return latest if latest and latest.lifted_at is None and latest.t > self.lately else None

    @cached_property
    def thrower_costs(self) -> dict[Side, float]:
        """Of the throw that is new in this view."""
        if self.throws.new is None:
            return dict.fromkeys(Side, 0.0)
        return self.habits.thrower_costs(self.throws.new, self.observation.evidence.seating)

    def throw_of(self, hypothesis: Hypothesis) -> Throw | None:
        """The dice of its turn, where they were last seen."""
        numbers = hypothesis.turn.throws
        return self.throws.by_id.get(numbers[-1]) if numbers else None

    def are_dice_lifted(self, hypothesis: Hypothesis) -> bool:
        if not hypothesis.turn.throws:
            return False
        throw = self.throw_of(hypothesis)
        return throw is None or throw.lifted_at is not None

    def valid_roll(self, hypothesis: Hypothesis) -> Dice | None:
        """The first roll of its turn that was beyond doubt a valid one."""
        throw, game = self.throw_of(hypothesis), hypothesis.match.game
        if hypothesis.turn.first_roll or not throw or throw.t <= self.last_gap[1]:
            return hypothesis.turn.first_roll
        on_checkers = game.setup.terms.dice_on_checkers
        return valid_roll(throw, game.standing.position, on_checkers=on_checkers)

    def standing_roll(self, hypothesis: Hypothesis) -> Dice | None:
        """The roll that no further throw replaces. Only a match is so strict."""
        game = hypothesis.match.game
        is_strict = game.setup.is_match and game.standing.phase is not Phase.TO_OPEN
        return self.valid_roll(hypothesis) if is_strict else None

    def is_early(self, hypothesis: Hypothesis, position: Position) -> bool:
        """Whether the new throw may have landed on a play that has come as far as `position`."""
        old, new = self.throw_of(hypothesis), self.throws.new
        if not (old and new and old.lies_beside(new)) or hypothesis.turn.slip:
            return False
        plays = self.plays(hypothesis)
        is_unopened = hypothesis.standing.phase is Phase.TO_OPEN and position == plays.before
        return not is_unopened and plays.is_on_the_way(position)

    def plays(self, hypothesis: Hypothesis) -> Plays:
        standing, turn = hypothesis.standing, hypothesis.turn
        key = (
            standing.position,
            turn.player,
            turn.throws,
            turn.roll,
            turn.first_roll,
            standing.phase,
        )
        if (plays := self._plays.get(key)) is None:
            variant, rolls = hypothesis.match.game.setup.variant, self.rolls(hypothesis)
            plays = self._plays[key] = plays_from(variant, standing.position, turn.player, rolls)
        return plays

    def candidates(self, hypothesis: Hypothesis) -> list[Position]:
        """Where the checkers may rest after this turn."""
        plays, misread = self.plays(hypothesis), hypothesis.turn.misread
        if (plays, misread) not in self._candidates:
            is_named = hypothesis.standing.phase is Phase.OWES_DOUBLE
            has_sequel = (plays.is_read or is_named) and plays.variant.has_sequel(
                plays.likeliest_roll
            )
            most = _BEFORE_A_SEQUEL if has_sequel else self.breadth.plays
            self._candidates[plays, misread] = plays.candidates(self.board, misread, most)
        return self._candidates[plays, misread]

    def rolls(self, hypothesis: Hypothesis) -> RollCosts:
        standing, turn = hypothesis.standing, hypothesis.turn
        if turn.roll:
            return {larger_first(turn.roll): 0.0}
        if standing.phase is Phase.OWES_DOUBLE:
            return bonus_rolls(hypothesis.match.game.setup.variant, standing.position, turn.player)
        throws = [self.throws.by_id[n] for n in turn.throws if n in self.throws.by_id]
        rolls = pooled(throws) if throws else ANY_ROLL
        if turn.first_roll:
            rolls = {roll: cost + costs.SECOND_ROLL for roll, cost in rolls.items()}
            rolls[turn.first_roll] = 0.0
        return rolls


def larger_first(dice: Dice) -> Dice:
    return max(dice), min(dice)

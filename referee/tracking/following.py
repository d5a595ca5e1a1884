"""Follows a match from observations alone: no dice are given, and no turn is announced."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from referee.match import DiceKind, Game, GameSetup, Match, Phase
from referee.match.events import Event, Rolled, Source
from referee.rules.position import Dice, Position, Side
from referee.tracking.lines import Answer, Line, LineKind
from referee.tracking.observation import Observation
from referee.tracking.routes import ROLLS
from referee.tracking.thrown import costs, recovery
from referee.tracking.thrown.answers import agreeing, deadline
from referee.tracking.thrown.beam import merged, outliving, settle
from referee.tracking.thrown.board import BoardFit, code_of
from referee.tracking.thrown.cube import CubeSighting
from referee.tracking.thrown.endings import ended_legally
from referee.tracking.thrown.explaining import explained
from referee.tracking.thrown.plays import results
from referee.tracking.thrown.recording import fresh_turn
from referee.tracking.thrown.scene import Breadth, ViewContext
from referee.tracking.thrown.state import Objection, SightHypothesis, TurnProgress
from referee.tracking.thrown.throws import ThrowingHabits, Throws

__all__ = ["LIVE", "WIDE", "Breadth", "Objection", "SightTracker"]

LIVE = Breadth(hypotheses=10, beam=12.0, plays=4, open_lines=3, bridges=3)
WIDE = Breadth(hypotheses=16, beam=13.0, plays=6, open_lines=12, bridges=5)

_TO_ACCUSE = 1.8  # nats, on top of what an illegal play costs
_PAST_A_HAND = 1.2  # more, since it may hide the dice
_TIME_TO_DECIDE = 1.6  # seconds
_MISREAD_DIE = 15.0  # the most that it counts, when the players say so
_BEFORE_A_ROLL = (Phase.TO_OPEN, Phase.TO_ROLL)
_TO_TEACH = 3.0
_TEACHABLE_MISFIT = 7.0
_BEING_CLEARED = 10  # differences from the last position


class SightTracker:
    """It holds only immutable values, so `copy.copy` makes a checkpoint."""

    def __init__(self, setup: GameSetup, breadth: Breadth, answers: Sequence[Answer] = ()) -> None:
        """`setup` is that of the first game to be seen."""
        self.breadth = breadth
        self.answers = sorted(answers, key=lambda answer: answer.t)
        self.hypotheses = [SightHypothesis(Match())]
        self.begin_with(setup, 0.0)
        self.warning: Objection | None = None
        """The illegal play that this view made sure of. Each turn gets at most one."""
        self.settled_events: tuple[Event, ...] = ()
        """The match events behind the lines that were answered last."""
        self._scene: ViewContext | None = None
        self._throws, self._habits = Throws(), ThrowingHabits()
        self._blind_since: float | None = None
        self._warned: tuple[Side, Position] | None = None
        self._confirmed: Position | None = None
        self._suspected: tuple[Position, float] | None = None  # and when it was first in plain view

    @property
    def best(self) -> SightHypothesis:
        return self.hypotheses[0]

    @property
    def scene(self) -> ViewContext | None:
        """The last view in which the board could be seen."""
        return self._scene

    @property
    def open_lines(self) -> list[Line]:
        """Those of the best hypothesis that are not settled, with the doubts that others raise."""
        best, *others = self.hypotheses
        for other in others:
            best = outliving(best, other) if other.lost_since is None else best
        return [noted.line for noted in best.noted]

    @property
    def lying_roll(self) -> Dice | None:
        """What the dice on the board show, if that can be read."""
        throw = self._throws.latest
        return throw.roll if throw and throw.lifted_at is None else None

    @property
    def roll_in_play(self) -> Rolled | None:
        """The roll of the turn that is under way, once it is known, unless the match has it."""
        best, scene = self.best, self._scene
        if best.is_idle or scene is None or best.standing.phase not in _BEFORE_A_ROLL:
            return None
        turn, throw, objection = best.turn, scene.throw_of(best), best.objection
        if turn.slip and objection:
            source = Source.SEEN if objection.is_roll_read else Source.INFERRED
            return Rolled(objection.t, turn.player, objection.dice, source)
        is_unmoved = turn.progress is TurnProgress.UNMOVED
        if is_unmoved and (turn.is_overdue or best.standing.phase is Phase.TO_OPEN):
            return None
        roll = turn.roll or (throw and throw.roll)
        return (
            Rolled(throw.t if throw else scene.t, turn.player, roll, Source.SEEN) if roll else None
        )

    def games_from(self, number: int | None) -> list[tuple[int, Game]]:
        """The best hypothesis's games with their numbers, from this one on; for None, the last."""
        best = self.best
        games = [game for match in (*best.earlier[-1:], best.match) for game in match.games[-2:]]
        numbered = enumerate(games, best.game_number - len(games) + 1)
        return [(n, game) for n, game in numbered if n >= (number or best.game_number)]

    def likeliest_legal(self, objection: Objection) -> tuple[Dice, Position]:
        """The roll and result that fit best, if the play was legal after all."""
        assert self._scene
        board, variant, before = self._scene.board, self.setup.variant, objection.before
        throw = self._scene.throw_of(self.best) if self.best.turn.slip else None
        rolls = throw.rolls if throw else {objection.dice: 0.0}
        choices = (
            (min(rolls.get(roll, inf), _MISREAD_DIE) + board.misfit(after), roll, after)
            for roll in (ROLLS if objection.needs_a_roll else (objection.dice,))
            for after in results(variant, before, objection.player, roll)
        )
        return min(choices, key=lambda choice: choice[0])[1:]

    def go_on_from(
        self, match: Match, t: float, roll: Dice | None = None, *, is_misread: bool = False
    ) -> None:
        """The game in `match` is as the players say, though the board may not show it yet.

        `roll` was seen, and may yet be thrown again. With `is_misread` the board does show it.
        """
        self.setup = match.game.setup
        known = SightHypothesis(match, game_number=max(self.best.game_number, 1))
        known = replace(known, cube_charged=costs.LOST)  # nor need the cube have been moved yet
        if is_misread and self._scene:
            known = replace(known, charged=self._scene.board.charge(known.shown, {})[1])
        turn = fresh_turn(known, t)._replace(follows_a_guess=not match.game.is_at_opening)
        turn, latest = turn._replace(roll=turn.roll or roll), self._throws.latest
        if turn.roll and latest and latest.lifted_at is None:
            turn = turn._replace(throws=(latest.id,))
        sides = Side if known.standing.phase is Phase.TO_OPEN else (turn.player,)
        following = [known.in_turn(turn._replace(player=side)) for side in sides]
        self.hypotheses = [*following, replace(following[0], lost_since=t, cost=costs.BLINDED)]
        self.warning = self._warned = None

    def begin_with(self, setup: GameSetup, t: float) -> None:
        """No game is under way, and the next one has this setup."""
        self.setup = replace(setup, terms=replace(setup.terms, dice=DiceKind.THROWN))
        number = self.best.game_number
        self.hypotheses = [SightHypothesis(Match(), lost_since=t, game_number=number)]

    def lose_sight(self, t: float) -> None:
        """Anything may happen before the next view."""
        self._blind_since = t if self._blind_since is None else self._blind_since

    def see(self, observation: Observation, *, is_pressed: bool = False) -> list[Line]:
        """The lines that this view settles. With `is_pressed`, the player says the turn is over."""
        board, self.warning = BoardFit(observation, self._confirmed), None
        if board.is_blank or (self._blind_since is not None and not board.is_still):
            self.settled_events = ()
            if not observation.dice:
                self.lose_sight(observation.t)
            return []
        since, last = self._blind_since, self._scene
        if last and last.observation.evidence.seating != observation.evidence.seating:
            self._habits = replace(self._habits, recent=())
        gap = last.last_gap if last else (-inf, -inf)
        gap = gap if since is None else (since, observation.t)
        self._throws, self._blind_since = self._throws.after(observation, since), None
        self._scene = scene = ViewContext(
            observation,
            board,
            self._throws,
            self._habits,
            self.setup,
            self.breadth,
            since,
            gap,
            last.last_rest if last and not last.board.is_still else last.t if last else -inf,
            is_pressed,
            [answer for answer in self.answers if abs(answer.t - observation.t) < 600],
            (last.cube_sighting if last else CubeSighting()).after(observation),
        )
        self._follow_answers(scene, last.t if last else -inf, scene.t)
        self.hypotheses = explained(self.hypotheses, scene)
        self._look_for_a_fault(scene)
        if board.is_still:
            self.hypotheses = [_past_its_objection(h) for h in self.hypotheses]
        if lesson := self.lesson:
            self._confirmed = lesson[1]
        return self._settle(self.breadth.open_lines)

    def finish(self) -> list[Line]:
        """The remaining lines, now that there is nothing more to see."""
        self.warning = None
        if scene := self._scene:
            self._follow_answers(scene, scene.t, inf)
            best, *others = merged(self._closed(h, scene) for h in self.hypotheses)
            for other in others:
                best = outliving(best, other)
            self.hypotheses = [best]
        return self._settle(0)

    def lead_of_objection(self) -> float:
        """By how much the best hypothesis beats all that find no fault with the same turn."""
        objection = self.best.objection
        if objection is None:
            return -inf
        innocent = (h.total for h in self.hypotheses if not h.blames(objection))
        return min(innocent, default=inf) - self.best.total

    @property
    def lesson(self) -> tuple[int, Position] | None:
        """The id of the last view and what it showed, if that is sure enough to learn from."""
        scene, best = self._scene, self.best
        if not scene or not scene.board.is_clear or self._blind_since is not None:
            return None
        if (
            best.lost_since is not None
            or best.turn.progress is TurnProgress.MOVING
            or best.turn.slip
        ):
            return None
        rivals = (h for h in self.hypotheses if h.is_idle or h.shown != best.shown)
        rivals = (
            h for h in rivals if h.lost_since is None and h.turn.progress != TurnProgress.MOVING
        )
        is_sure = min((h.total for h in rivals), default=inf) - best.total >= _TO_TEACH
        fits = scene.board.misfit(best.shown) < _TEACHABLE_MISFIT
        return (scene.observation.id, best.shown) if is_sure and fits else None

    def _follow_answers(self, scene: ViewContext, since: float, until: float) -> None:
        for answer in self.answers:
            if answer.happened and since <= deadline(answer) < until:
                self.hypotheses = merged(agreeing(h, scene, answer) for h in self.hypotheses)

    def _look_for_a_fault(self, scene: ViewContext) -> None:
        objection = self.best.objection
        if not (objection and objection.is_safe and scene.board.is_still):
            return
        turn, best = (objection.player, objection.before), self.best
        is_on_the_board = best.shown == objection.seen or best.standing.position == objection.seen
        is_new = turn != self._warned and is_on_the_board and best.lost_since is None
        if scene.board.is_clear and not (self._suspected and self._suspected[0] == objection.seen):
            self._suspected = objection.seen, scene.t
        # Looking at the same misreading for longer does not make it true.
        seen, since = self._suspected or (None, 0.0)
        is_stale = seen == objection.seen and scene.t - since > _TIME_TO_DECIDE
        needed = _TO_ACCUSE + (0 if scene.board.is_clear else _PAST_A_HAND)
        if is_new and not is_stale and self.lead_of_objection() >= needed:
            self.warning, self._warned = objection, turn

    def _closed(self, hypothesis: SightHypothesis, scene: ViewContext) -> SightHypothesis:
        if hypothesis.is_idle:
            return hypothesis
        differences = scene.board.differences(code_of(hypothesis.shown))
        if hypothesis.lost_since is not None and differences >= _BEING_CLEARED:
            return recovery.given_up(hypothesis, scene)
        played = hypothesis.turn.placed and ended_legally(hypothesis, scene, hypothesis.total + 1)
        is_behind = hypothesis.turn.throws and scene.are_dice_lifted(hypothesis)
        return played or hypothesis.plus(costs.ILLEGAL if is_behind else 0.0)

    def _settle(self, open_lines: int) -> list[Line]:
        settled, self.hypotheses = settle(self.hypotheses, open_lines)
        self.settled_events = tuple(event for noted in settled for event in noted.events)
        for line, throw, _ in settled:
            if line.kind is LineKind.PLAY and line.dice and not line.unseen:
                self._habits = self._habits.with_turn(line.player, throw, line.t - line.began)
        return [noted.line for noted in settled]


def _past_its_objection(hypothesis: SightHypothesis) -> SightHypothesis:
    is_past = hypothesis.objection and hypothesis.turn.slip is None
    return replace(hypothesis, objection=None) if is_past else hypothesis

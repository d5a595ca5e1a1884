"""Follows a match from observations alone: no dice are given, and no turn is announced."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from referee.match import DiceKind, GameSetup, Match, Phase
from referee.rules.position import Dice, Position, Side
from referee.tracking.lines import Answer, Line, LineKind
from referee.tracking.observation import Observation
from referee.tracking.thrown import costs, recovery
from referee.tracking.thrown.answers import agreeing, deadline
from referee.tracking.thrown.beam import merged, outliving, settle
from referee.tracking.thrown.board import BoardView, code_of
from referee.tracking.thrown.endings import ended_legally
from referee.tracking.thrown.explaining import explained
from referee.tracking.thrown.recording import fresh_turn
from referee.tracking.thrown.scene import Breadth, Scene
from referee.tracking.thrown.state import Objection, Progress, SightHypothesis
from referee.tracking.thrown.throws import Habits, Throws

__all__ = ["LIVE", "WIDE", "Breadth", "Objection", "SightTracker"]

LIVE = Breadth(hypotheses=10, beam=12.0, plays=4, open_lines=3, bridges=3)
WIDE = Breadth(hypotheses=24, beam=16.0, plays=8, open_lines=12, bridges=8)

_TO_ACCUSE = 3.0  # nats
_TIME_TO_DECIDE = 1.6  # seconds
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
        self._scene: Scene | None = None
        self._throws, self._habits = Throws(), Habits()
        self._blind_since: float | None = None
        self._warned: tuple[Side, Position] | None = None
        self._suspected: tuple[Position, float] | None = None  # and when it was first in plain view

    @property
    def best(self) -> SightHypothesis:
        return self.hypotheses[0]

    @property
    def scene(self) -> Scene | None:
        """The last view in which the board could be seen."""
        return self._scene

    def go_on_from(
        self, match: Match, t: float, roll: Dice | None = None, *, is_misread: bool = False
    ) -> None:
        """The game in `match` is as the players say, though the board may not show it yet.

        `roll` was seen, and may yet be thrown again. With `is_misread` the board does show it.
        """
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
        board, self.warning = BoardView(observation), None
        if board.is_blank:
            if not observation.dice:
                self.lose_sight(observation.t)
            return []
        since, last = self._blind_since, self._scene
        if last and last.observation.evidence.seating != observation.evidence.seating:
            self._habits = replace(self._habits, recent=())
        self._throws, self._blind_since = self._throws.after(observation), None
        self._scene = scene = Scene(
            observation,
            board,
            self._throws,
            self._habits,
            self.setup,
            self.breadth,
            since,
            is_pressed,
            [answer for answer in self.answers if abs(answer.t - observation.t) < 600],
        )
        self._follow_answers(scene, last.t if last else -inf, scene.t)
        self.hypotheses = explained(self.hypotheses, scene)
        self._look_for_a_fault(scene)
        if board.is_still:
            self.hypotheses = [_past_its_objection(h) for h in self.hypotheses]
        return self._settle(self.breadth.open_lines)

    def finish(self) -> list[Line]:
        """The remaining lines, now that there is nothing more to see."""
        if scene := self._scene:
            self._follow_answers(scene, scene.t, inf)
            best, *others = merged(self._closed(h, scene) for h in self.hypotheses)
            for other in others:
                best = outliving(best, other)
            self.hypotheses = [best]
        return self._settle(0)

    def lead_of_objection(self) -> float:
        """By how much the best hypothesis beats all that have no objection to the same turn."""
        objection = self.best.objection
        if objection is None:
            return -inf
        turn = (objection.player, objection.before)
        innocent = (
            h.total
            for h in self.hypotheses
            if h.objection is None or (h.objection.player, h.objection.before) != turn
        )
        return min(innocent, default=inf) - self.best.total

    @property
    def lesson(self) -> tuple[int, Position] | None:
        """The id of the last view and what it showed, if that is sure enough to learn from."""
        scene, best = self._scene, self.best
        if not scene or not scene.board.is_clear or self._blind_since is not None:
            return None
        if best.lost_since is not None or best.turn.progress is Progress.MOVING or best.turn.slip:
            return None
        rivals = (h for h in self.hypotheses if h.is_idle or h.shown != best.shown)
        rivals = (h for h in rivals if h.lost_since is None and h.turn.progress != Progress.MOVING)
        is_sure = min((h.total for h in rivals), default=inf) - best.total >= _TO_TEACH
        fits = scene.board.misfit(best.shown) < _TEACHABLE_MISFIT
        return (scene.observation.id, best.shown) if is_sure and fits else None

    def _follow_answers(self, scene: Scene, since: float, until: float) -> None:
        for answer in self.answers:
            if answer.happened and since <= deadline(answer) < until:
                self.hypotheses = merged(agreeing(h, scene, answer) for h in self.hypotheses)

    def _look_for_a_fault(self, scene: Scene) -> None:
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
        if is_new and not is_stale and self.lead_of_objection() >= _TO_ACCUSE:
            self.warning, self._warned = objection, turn

    def _closed(self, hypothesis: SightHypothesis, scene: Scene) -> SightHypothesis:
        if hypothesis.is_idle:
            return hypothesis
        differences = scene.board.differences(code_of(hypothesis.shown))
        if hypothesis.lost_since is not None and differences >= _BEING_CLEARED:
            return recovery.given_up(hypothesis, scene)
        if hypothesis.turn.placed:
            return ended_legally(hypothesis, scene, hypothesis.total + 1) or hypothesis
        return hypothesis

    def _settle(self, open_lines: int) -> list[Line]:
        settled, self.hypotheses = settle(self.hypotheses, open_lines)
        for line, throw in settled:
            if line.kind is LineKind.PLAY and line.dice and not line.unseen:
                self._habits = self._habits.with_turn(line.player, throw, line.t - line.began)
        return [line for line, _ in settled]


def _past_its_objection(hypothesis: SightHypothesis) -> SightHypothesis:
    is_past = hypothesis.objection and hypothesis.turn.slip is None
    return replace(hypothesis, objection=None) if is_past else hypothesis

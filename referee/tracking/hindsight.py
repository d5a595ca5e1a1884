"""A whole recording at once: later views settle earlier ones, and a person's answers hold."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from math import inf

from referee.match import GameSetup, Match
from referee.rules.position import Position
from referee.tracking.following import WIDE, SightTracker
from referee.tracking.lines import Answer, Line, LineKind
from referee.tracking.observation import Observation
from referee.tracking.thrown.board import code_of
from referee.tracking.thrown.plays import results
from referee.tracking.thrown.recording import leeway
from referee.tracking.thrown.scene import larger_first

_VIEWS_A_CHECKPOINT = 12


@dataclass(frozen=True, slots=True)
class Account:
    lines: tuple[Line, ...]
    matches: tuple[Match, ...]  # several, if the players went on after a match was won


@dataclass(frozen=True, slots=True)
class _Checkpoint:
    views: int
    t: float  # of the last of them
    tracker: SightTracker
    lines: int


class Hindsight:
    def __init__(self, setup: GameSetup, observations: Iterable[Observation] = ()) -> None:
        """`setup` is that of the first game to be seen."""
        self._setup, self._tracker = setup, SightTracker(setup, WIDE)
        self._checkpoints = [_Checkpoint(0, -inf, copy(self._tracker), 0)]
        self._views: list[Observation] = []
        self._settled: list[Line] = []
        self._given: dict[Answer, Answer] = {}  # as each was completed
        for observation in observations:
            self.see(observation)

    @property
    def lesson(self) -> tuple[int, Position] | None:
        """The id of the last view and what it showed, if that is sure enough to learn from."""
        return self._tracker.lesson

    def see(self, observation: Observation) -> None:
        self._views.append(observation)
        self._settled += self._tracker.see(observation)
        if len(self._views) % _VIEWS_A_CHECKPOINT == 0:
            tracker, views, lines = copy(self._tracker), len(self._views), len(self._settled)
            self._checkpoints.append(_Checkpoint(views, observation.t, tracker, lines))

    def account(self, answers: Sequence[Answer] = ()) -> Account:
        """Works out again only what comes after the first answer that differs from last time."""
        if changed := set(answers) ^ set(self._given):
            lines = self._so_far().lines
            self._given = {a: self._given.get(a) or self._completed(a, lines) for a in answers}
            self._go_back_to(min(answer.t - leeway(answer.kind) for answer in changed))
        return self._so_far()

    def _so_far(self) -> Account:
        tracker = copy(self._tracker)
        lines = (*self._settled, *tracker.finish())
        matches = (_played(match) for match in (*tracker.best.earlier, tracker.best.match))
        return Account(lines, tuple(match for match in matches if match.games))

    def _go_back_to(self, t: float) -> None:
        del self._checkpoints[bisect_left([point.t for point in self._checkpoints], t) :]
        start = self._checkpoints[-1]
        again, self._views = self._views[start.views :], self._views[: start.views]
        self._tracker, self._settled = copy(start.tracker), self._settled[: start.lines]
        self._tracker.answers = sorted(self._given.values(), key=lambda answer: answer.t)
        for observation in again:
            self.see(observation)

    def _completed(self, answer: Answer, lines: Sequence[Line]) -> Answer:
        """Dice alone keep the position, or the nearest legal one if that was only a guess."""
        near = (
            line
            for line in lines
            if (line.kind, line.player) == (LineKind.PLAY, answer.player)
            and abs(line.t - answer.t) <= leeway(line.kind)
        )
        line = next(near, None)
        if answer.kind is not LineKind.PLAY or answer.position or not (line and line.position):
            return answer
        if not (line.unseen and line.before and answer.dice):
            return replace(answer, position=line.position)
        legal = results(self._setup.variant, line.before, line.player, larger_first(answer.dice))
        guess = code_of(line.position)
        return replace(answer, position=min(legal, key=lambda p: (legal[p] ^ guess).bit_count()))


def _played(match: Match) -> Match:
    """Without a last game that was only set up."""
    is_unplayed = match.games and not match.game.plays and not match.game.is_over
    return Match(match.games[:-1]) if is_unplayed else match

"""A whole recording at once: later views settle earlier ones, and a person's answers hold."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from math import inf

from referee.match import GameSetup, Match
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
    def __init__(self, setup: GameSetup, observations: Iterable[Observation]) -> None:
        """`setup` is that of the first game to be seen."""
        self._setup, self._views = setup, list(observations)
        self._checkpoints = [_Checkpoint(0, -inf, SightTracker(setup, WIDE), 0)]
        self._given: dict[Answer, Answer] = {}  # as each was completed
        self._account: Account | None = None

    def account(self, answers: Sequence[Answer] = ()) -> Account:
        """Works out again only what comes after the first answer that differs from last time."""
        if self._account is None:
            self._account = self._run(0, [])
        changed = set(answers) ^ set(self._given)
        if changed:
            lines = self._account.lines
            self._given = {a: self._given.get(a) or self._completed(a, lines) for a in answers}
            since = min(answer.t - leeway(answer.kind) for answer in changed)
            index = bisect_left([checkpoint.t for checkpoint in self._checkpoints], since) - 1
            self._account = self._run(index, list(lines[: self._checkpoints[index].lines]))
        return self._account

    def _run(self, index: int, lines: list[Line]) -> Account:
        del self._checkpoints[index + 1 :]
        start = self._checkpoints[index]
        tracker = copy(start.tracker)
        tracker.answers = sorted(self._given.values(), key=lambda answer: answer.t)
        for count, view in enumerate(self._views[start.views :], start.views + 1):
            lines += tracker.see(view)
            if count % _VIEWS_A_CHECKPOINT == 0:
                self._checkpoints.append(_Checkpoint(count, view.t, copy(tracker), len(lines)))
        lines += tracker.finish()
        matches = (_played(match) for match in (*tracker.best.earlier, tracker.best.match))
        return Account(tuple(lines), tuple(match for match in matches if match.games))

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

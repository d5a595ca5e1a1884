"""A whole recording at once: later views settle earlier ones, and a person's answers hold."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace

from referee.match import GameSetup, Match
from referee.match.events import Event, GameBegun
from referee.rules.position import Position
from referee.tracking.following import WIDE, SightTracker
from referee.tracking.lines import Answer, Line, LineKind
from referee.tracking.observation import Observation
from referee.tracking.thrown.answers import deadline
from referee.tracking.thrown.board import code_of
from referee.tracking.thrown.plays import results
from referee.tracking.thrown.recording import leeway
from referee.tracking.thrown.scene import larger_first

_VIEWS_IN_A_STRETCH = 12


@dataclass(frozen=True, slots=True)
class Account:
    lines: tuple[Line, ...]
    matches: tuple[Match, ...]  # several, if the players went on after a match was won


@dataclass(frozen=True, slots=True)
class _Stretch:
    """Some views in a row, what they settled, and the tracker as it was before them."""

    tracker: SightTracker
    views: list[Observation] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    def see(self, tracker: SightTracker, observation: Observation) -> None:
        self.views.append(observation)
        self.lines.extend(tracker.see(observation))
        self.events.extend(tracker.settled_events)


class Hindsight:
    def __init__(self, setup: GameSetup, observations: Iterable[Observation] = ()) -> None:
        """`setup` is that of the first game to be seen."""
        self._setup, self._tracker = setup, SightTracker(setup, WIDE)
        self._stretches: list[_Stretch] = []
        self._given: dict[Answer, Answer] = {}  # as each was completed
        for observation in observations:
            self.see(observation)

    @property
    def lesson(self) -> tuple[int, Position] | None:
        """The id of the last view and what it showed, if that is sure enough to learn from."""
        return self._tracker.lesson

    def see(self, observation: Observation) -> None:
        if not self._stretches or len(self._stretches[-1].views) == _VIEWS_IN_A_STRETCH:
            self._stretches.append(_Stretch(copy(self._tracker)))
        self._stretches[-1].see(self._tracker, observation)

    def account(self, answers: Sequence[Answer] = ()) -> Account:
        """Works out again only what an answer that differs from last time can have changed."""
        if changed := set(answers) ^ set(self._given):
            lines = self._so_far()[0]
            self._given = {a: self._given.get(a) or self._completed(a, lines) for a in answers}
            since = min(answer.t - leeway(answer.kind) for answer in changed)
            self._go_over(since, max(map(deadline, changed)))
        lines, events = self._so_far()
        return Account(tuple(lines), _matches_of(events))

    def _so_far(self) -> tuple[list[Line], list[Event]]:
        tracker = copy(self._tracker)
        lines = [line for stretch in self._stretches for line in stretch.lines] + tracker.finish()
        events = [event for stretch in self._stretches for event in stretch.events]
        return lines, [*events, *tracker.settled_events, *tracker.best.events]

    def _go_over(self, since: float, until: float) -> None:
        """From before `since`, until the tracker stands after `until` as it did last time."""
        answers = self._tracker.answers = sorted(self._given.values(), key=lambda answer: answer.t)
        first = max(sum(stretch.views[0].t <= since for stretch in self._stretches) - 1, 0)
        tracker = copy(self._stretches[first].tracker if self._stretches else self._tracker)
        tracker.answers = answers
        for index, old in enumerate(self._stretches[first:], first):
            if index > first and _stand_alike(tracker, old.tracker, until):
                return
            self._stretches[index] = _Stretch(copy(tracker))
            for observation in old.views:
                self._stretches[index].see(tracker, observation)
        self._tracker = tracker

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


def _stand_alike(one: SightTracker, other: SightTracker, until: float) -> bool:
    """Whether both are past `until`, and would go on in the same way."""
    lines, others = ([noted.line for noted in tracker.best.noted] for tracker in (one, other))
    is_past = one.scene and one.scene.t > until and all(line.t > until for line in lines)
    keys = (replace(tracker.best, answered=0.0).key for tracker in (one, other))
    is_same = [line.content for line in lines] == [line.content for line in others]
    return (
        bool(is_past) and is_same and len(set(keys)) == 1 and one.best.events == other.best.events
    )


def _matches_of(events: Iterable[Event]) -> tuple[Match, ...]:
    matches = [Match()]
    for event in events:
        if isinstance(event, GameBegun):
            matches[-1] = _played(matches[-1])
            if matches[-1].games and matches[-1].game.ends_series:
                matches.append(Match())
        matches[-1] = matches[-1].apply(event)
    return tuple(match for match in map(_played, matches) if match.games)


def _played(match: Match) -> Match:
    """Without a last game that was only set up."""
    is_unplayed = match.games and not match.game.plays and not match.game.is_over
    return Match(match.games[:-1]) if is_unplayed else match

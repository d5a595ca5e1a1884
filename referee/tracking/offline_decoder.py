"""A whole recording at once: later views settle earlier ones, and a person's answers hold."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from heapq import merge

from referee.match import GameSetup, Match
from referee.match.events import Event, GameBegun, Irregular
from referee.tracking.backward import filled_in, likeliest_game, likeliest_start
from referee.tracking.beam.answers import deadline
from referee.tracking.beam.plays import results
from referee.tracking.beam.record import GUESS, leeway
from referee.tracking.beam.slots import code_of
from referee.tracking.beam.view_context import larger_first
from referee.tracking.decoder import WIDE, Decoder
from referee.tracking.lines import Answer, Line, LineKind
from referee.tracking.observation import Observation

_VIEWS_IN_A_STRETCH = 12
_CONTRADICTED_FOR = 60.0  # seconds


@dataclass(frozen=True, slots=True)
class Account:
    lines: tuple[Line, ...]
    matches: tuple[Match, ...]  # several, if the players went on after a match was won
    irregularities: tuple[tuple[int, Irregular], ...] = ()  # each with the number of its game


@dataclass(frozen=True, slots=True)
class _Stretch:
    """Some views in a row, what they settled, and the decoder as it was before them."""

    decoder: Decoder
    views: list[Observation] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    irregularities: list[tuple[int, Irregular]] = field(default_factory=list)

    def see(self, decoder: Decoder, observation: Observation) -> None:
        self.views.append(observation)
        self.lines.extend(decoder.see(observation))
        self.events.extend(decoder.settled_events)
        if decoder.irregularity:
            self.irregularities.append((decoder.best.game_number, decoder.irregularity))


class OfflineDecoder:
    def __init__(self, setup: GameSetup, views: Iterable[Observation], speed: float = 1) -> None:
        """`setup` is that of the first game to be seen.

        A time-lapse with this `speed` is decoded at the pace of the table. Its lines, events and
        answers keep the video's time.
        """
        self._speed = speed
        views = filled_in([replace(view, t=view.t * speed) for view in views])
        self._setup = likeliest_game(setup, views)
        self._decoder = Decoder(self._setup, WIDE, likeliest_start(self._setup, views))
        self._stretches: list[_Stretch] = []
        self._given: dict[Answer, Answer] = {}  # as each was completed
        for index, view in enumerate(views):
            if index % _VIEWS_IN_A_STRETCH == 0:
                self._stretches.append(_Stretch(copy(self._decoder)))
            self._stretches[-1].see(self._decoder, view)
        self._first_lines = self._so_far()[0]

    def account(self, answers: Sequence[Answer] = ()) -> Account:
        """Works out again only what an answer that differs from last time can have changed."""
        answers = [replace(answer, t=answer.t * self._speed) for answer in answers]
        if changed := set(answers) ^ set(self._given):
            lines = self._so_far()[0]
            self._given = {a: self._given.get(a) or self._completed(a, lines) for a in answers}
            since = min(answer.t - leeway(answer.kind) for answer in changed)
            self._go_over(since, max(map(deadline, changed)))
        lines, events = self._so_far()
        found = [each for stretch in self._stretches for each in stretch.irregularities]
        events = list(merge(events, (event for _, event in found), key=lambda event: event.t))
        return Account(
            tuple(self._in_video_time(self._doubted(line, answers)) for line in lines),
            _matches_of(replace(event, t=event.t / self._speed) for event in events),
            tuple((game, replace(event, t=event.t / self._speed)) for game, event in found),
        )

    def _doubted(self, line: Line, answers: Sequence[Answer]) -> Line:
        """A line that has come about only because another was struck out must be asked about."""
        is_near = any(not a.happened and abs(a.t - line.t) < _CONTRADICTED_FOR for a in answers)
        twins = (old for old in self._first_lines if old.content == line.content)
        is_new = is_near and not any(abs(old.t - line.t) <= leeway(line.kind) for old in twins)
        return replace(line, lead=min(line.lead, GUESS)) if is_new else line

    def _in_video_time(self, line: Line) -> Line:
        others = tuple(map(self._in_video_time, line.alternatives))
        t, began = line.t / self._speed, line.began / self._speed
        return replace(line, t=t, began=began, alternatives=others)

    def _so_far(self) -> tuple[list[Line], list[Event]]:
        decoder = copy(self._decoder)
        lines = [line for stretch in self._stretches for line in stretch.lines] + decoder.finish()
        events = [event for stretch in self._stretches for event in stretch.events]
        return lines, [*events, *decoder.settled_events, *decoder.best.events]

    def _go_over(self, since: float, until: float) -> None:
        """From before `since`, until the decoder stands after `until` as it did last time."""
        answers = self._decoder.answers = sorted(self._given.values(), key=lambda answer: answer.t)
        first = max(sum(stretch.views[0].t <= since for stretch in self._stretches) - 1, 0)
        decoder = copy(self._stretches[first].decoder if self._stretches else self._decoder)
        decoder.answers = answers
        for index, old in enumerate(self._stretches[first:], first):
            if index > first and _stand_alike(decoder, old.decoder, until):
                return
            self._stretches[index] = _Stretch(copy(decoder))
            for observation in old.views:
                self._stretches[index].see(decoder, observation)
        self._decoder = decoder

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


def _stand_alike(one: Decoder, other: Decoder, until: float) -> bool:
    """Whether both are past `until`, and would go on in the same way."""
    lines, others = ([noted.line for noted in decoder.best.noted] for decoder in (one, other))
    is_past = one.context and one.context.t > until and all(line.t > until for line in lines)
    keys = (replace(decoder.best, answered=0.0).key for decoder in (one, other))
    is_same = [line.content for line in lines] == [line.content for line in others]
    return (
        bool(is_past) and is_same and len(set(keys)) == 1 and one.best.events == other.best.events
    )


def _matches_of(events: Iterable[Event]) -> tuple[Match, ...]:
    matches = [Match()]
    for event in events:
        if isinstance(event, GameBegun):
            matches[-1] = _played(matches[-1])
            if matches[-1].games and not matches[-1].game.leads_on_to(event.setup.variant):
                matches.append(Match())
        if matches[-1].games or not isinstance(event, Irregular):
            matches[-1] = matches[-1].apply(event)
    return tuple(match for match in map(_played, matches) if match.games)


def _played(match: Match) -> Match:
    """Without a last game that was only set up."""
    is_unplayed = match.games and not match.game.plays and not match.game.is_over
    return Match(match.games[:-1]) if is_unplayed else match

"""What happened in a recording: the decoder's account of it, with a person's answers."""

from bisect import bisect_left
from collections.abc import Sequence
from heapq import merge
from operator import itemgetter
from pathlib import Path

from companion.system.errors import BadInput
from companion.transcribe.answers import AnswerFile
from companion.transcribe.cache import Cache
from companion.transcribe.codec import Json
from companion.transcribe.recording import Recording
from companion.transcribe.rereading import reread
from companion.transcribe.save_matches import match_files
from companion.transcribe.scanning import corners_at
from companion.transcribe.wording import doubt_words
from referee.match import Game, GameSetup, Match
from referee.match.events import Irregular
from referee.tracking.lines import Answer, Line, LineKind, irregularity_json
from referee.tracking.offline_decoder import Account, OfflineDecoder

_SAME_MOMENT = 1.0  # seconds


class Transcript:
    """Each answer is saved at once, and everything that follows it is worked out again."""

    def __init__(
        self, recording: Recording, cache: Cache, setup: GameSetup, kept: AnswerFile
    ) -> None:
        self.recording, self._cache, self._kept = recording, cache, kept
        self._speed = cache.bookmark.speed or 1.0
        self._views = reread(cache.observations, cache.bookmark.checkpoint)
        self.set_up(setup)

    def set_up(self, setup: GameSetup) -> None:
        """Works everything out again, with this setup for the first game."""
        self.setup = setup
        self._decoder = OfflineDecoder(setup, self._views, self._speed)
        self.first_lines = self._decoder.account().lines
        """As they were before any answer."""
        self._account = self._account_with(self.answers)

    def _account_with(self, answers: Sequence[Answer]) -> Account:
        return self._decoder.account(_latest_of(answers, _SAME_MOMENT / self._speed))

    @property
    def answers(self) -> Sequence[Answer]:
        return self._kept.answers

    @property
    def lines(self) -> Sequence[Line]:
        return self._account.lines

    @property
    def irregularities(self) -> Sequence[tuple[int, Irregular]]:
        """Each with the number of its game."""
        return self._account.irregularities

    @property
    def matches(self) -> Sequence[Match]:
        """More than one if the players went on after the match was over."""
        return self._account.matches

    @property
    def games(self) -> Sequence[Game]:
        return [game for match in self.matches for game in match.games]

    def as_json(self) -> list[Json]:
        """The lines, with one more for each irregularity."""
        further = (irregularity_json(event, game) for game, event in self.irregularities)
        return list(merge(map(Line.as_json, self.lines), further, key=itemgetter("t")))

    def setup_of(self, line: Line) -> GameSetup:
        return self.games[min(line.game, len(self.games)) - 1].setup

    def seating_at(self, t: float) -> Json:
        seen = self._cache.observations
        index = min(bisect_left(seen, t, key=lambda observation: observation.t), len(seen) - 1)
        seating = seen[index].evidence.seating
        return {"light": seating.light, "homes_on_right": seating.homes_on_right}

    def corners_at(self, t: float) -> tuple[float, ...]:
        return corners_at(self._cache.bookmark, t)

    def answer(self, answer: Answer) -> float:
        """Answers the time of the line. Raises `BadInput` if no game could have gone that way."""
        answers = (*self.answers, answer)
        account = self._account_with(answers)
        if answer.happened and not any(_meets(line, answer) for line in account.lines):
            raise BadInput("that does not fit with the turns before it; correct those first")
        self._kept.save(answers)
        self._account = account
        return answer.t

    def take_back(self) -> float | None:
        """Takes back the latest answer, and answers its time."""
        if not self.answers:
            return None
        *answers, last = self.answers
        self._kept.save(answers)
        self._account = self._account_with(answers)
        return last.t

    def match_files(self, output: Path | None = None) -> list[str]:
        remarks = [(line.game, self._remark(line)) for line in self.lines]
        return match_files(self.matches, remarks, output)

    def _remark(self, line: Line) -> str | None:
        if line.sure:
            return None
        words = doubt_words(line, self.setup_of(line))
        return f"In doubt at {self.recording.moment(line.t)}: {words}"


def _is_about_same_line(one: Answer, other: Answer, seconds: float) -> bool:
    """A game's end can share its moment with a play or a drop."""
    is_same_sort = (one.kind is LineKind.END) == (other.kind is LineKind.END)
    return is_same_sort and abs(one.t - other.t) < seconds


def _latest_of(answers: Sequence[Answer], seconds: float) -> tuple[Answer, ...]:
    """A later answer about a line replaces an earlier one, which an undo brings back."""
    return tuple(
        answer
        for index, answer in enumerate(answers, 1)
        if not any(_is_about_same_line(answer, later, seconds) for later in answers[index:])
    )


def _meets(line: Line, answer: Answer) -> bool:
    return (
        line.answered
        and (line.kind, line.player) == (answer.kind, answer.player)
        and answer.position in (None, line.position)
        and answer.points in (None, line.points)
        and (answer.dice is None or sorted(answer.dice) == sorted(line.dice or ()))
    )

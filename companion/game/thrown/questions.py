"""The latest line that the decoder is unsure of, and the views needed to act on an answer."""

from collections import deque
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass

from referee.tracking.decoder import Decoder
from referee.tracking.lines import SURE_LEAD, Answer, Line, LineKind
from referee.tracking.observation import Observation

_KEPT_VIEWS = 100
_OPEN_FOR = 2  # further lines; then the players have ignored it
_BEFORE_A_LINE = 3.0  # seconds
_MOST_CHOICES = 4


@dataclass(frozen=True, slots=True)
class Question:
    choices: tuple[Line, ...]  # the one on record comes first


class Questions:
    def __init__(self) -> None:
        self.open: Question | None = None
        self._views: deque[tuple[Decoder, Observation, bool]] = deque(maxlen=_KEPT_VIEWS)
        self._settled: deque[Line] = deque(maxlen=_OPEN_FOR + 1)

    def forget(self) -> None:
        self.open = None
        self._views.clear()
        self._settled.clear()

    def see(self, decoder: Decoder, observation: Observation, is_pressed: bool) -> list[Line]:
        """Shows the decoder a view, and answers the lines that this settles."""
        self._views.append((copy(decoder), observation, is_pressed))
        lines = decoder.see(observation, is_pressed=is_pressed)
        self._settled += lines
        self._ask_about([*self._settled, *decoder.open_lines])
        return lines

    def answer(self, decoder: Decoder, choice: Line) -> Decoder:
        """The decoder as it would be, had it known this all along."""
        views, self.open = list(self._views), None
        since = sum(observation.t < choice.t - _BEFORE_A_LINE for _, observation, _ in views)
        if since == len(views):
            return decoder
        again = copy(views[since][0])
        again.answers = sorted([*decoder.answers[-3:], Answer.of(choice)], key=lambda a: a.t)
        self.forget()
        self._views += views[:since]
        for _, observation, is_pressed in views[since:]:
            self.see(again, observation, is_pressed)
        again.warning = again.irregularity = None
        return again

    def _ask_about(self, lines: Iterable[Line]) -> None:
        """A result is not asked about: it is said, and can be changed."""
        earliest = self._views[0][1].t
        doubtful = [
            line
            for line in list(lines)[-_OPEN_FOR - 1 :]
            if not line.sure and line.kind is LineKind.PLAY and line.t >= earliest
            if _rivals(line)
        ]
        choices = (doubtful[0], *_rivals(doubtful[0])) if doubtful else ()
        self.open = Question(choices[:_MOST_CHOICES]) if choices else None


def _rivals(line: Line) -> list[Line]:
    return [other for other in line.alternatives if other.lead < SURE_LEAD + 1]

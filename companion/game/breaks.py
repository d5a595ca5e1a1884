"""Times a break. The time for which the box was switched off counts too."""

import math
from collections.abc import Callable

from companion.game.cues import Cue
from companion.game.outputs import Outbox
from companion.game.scorebook import Scorebook
from referee.match.events import BreakBegun

USUAL_MINUTES = 5
_LONGEST_OVERRUN = 3600  # seconds; then the timer stops


class BreakTimer:
    """`wall_clock` gives the seconds since 1970. It is read as a break begins, or at a start."""

    def __init__(
        self, scorebook: Scorebook, outbox: Outbox, wall_clock: Callable[[], float]
    ) -> None:
        self._book, self._say, self._wall_clock = scorebook, outbox.say, wall_clock
        self._missed = 0.0  # seconds of the stored break that passed after its last entry
        self._is_called = False
        if stored := self._break:
            self._missed = max(wall_clock() - stored.began - (scorebook.now - stored.t), 0.0)

    @property
    def seconds_left(self) -> int | None:
        """None unless there is a break; negative once the players are late."""
        if (taken := self._break) is None:
            return None
        left = taken.seconds - (self._book.now - taken.t) - self._missed
        return max(math.ceil(left - 1e-6), -_LONGEST_OVERRUN)

    def begin(self, minutes: int | None) -> None:
        seconds = 60 * (USUAL_MINUTES if minutes is None else minutes)
        self._book.record(BreakBegun(self._book.now, seconds, self._wall_clock()))
        self._missed, self._is_called = 0.0, False
        self._say(Cue.BREAK, time=seconds)

    def step(self) -> None:
        """Says once that the time is up. The clocks stand until somebody goes on."""
        left = self.seconds_left
        if left is not None and left <= 0 and not self._is_called:
            self._is_called = True
            self._say(Cue.BREAK_OVER)

    @property
    def _break(self) -> BreakBegun | None:
        game = self._book.game
        return game.timed_break if game else None

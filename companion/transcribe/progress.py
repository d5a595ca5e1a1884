"""A progress bar with the time left, on standard error."""

import shutil
import sys
import time
from collections.abc import Callable
from typing import TextIO

from companion.transcribe.recording import clock

_WIDTH = 24
_REDRAW = 0.25  # seconds
_LOG_EVERY = 30.0  # where it is no terminal


class Progress:
    """A terminal gets one line that is redrawn, and a log a new line now and then."""

    def __init__(
        self,
        seconds: float,
        stream: TextIO | None = None,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._seconds, self._stream, self._now = seconds, stream or sys.stderr, now
        self._is_terminal = self._stream.isatty()
        self._first: tuple[float, float] | None = None  # the video's time, and the clock's
        self._shown_at = now()
        self._length = 0

    def restart(self) -> None:
        """The work goes at another speed from here on."""
        self._first = None

    def show(self, t: float) -> None:
        now = self._now()
        self._first = self._first or (t, now)
        if now - self._shown_at < (_REDRAW if self._is_terminal else _LOG_EVERY):
            return
        self._shown_at = now
        share = min(t / self._seconds, 1) if self._seconds else 0
        line = f"{share:4.0%}  {clock(t)} of {clock(self._seconds)}"
        if (done := t - self._first[0]) > 0:
            line += f", {clock((self._seconds - t) * (now - self._first[1]) / done)} left"
        if self._is_terminal:
            line = f"[{'#' * round(share * _WIDTH):.<{_WIDTH}}] {line}"
            line = line[: shutil.get_terminal_size().columns - 1]
            self._stream.write(f"\r{line:<{self._length}}")
            self._length = len(line)
        else:
            self._stream.write(f"{line.strip()}\n")
        self._stream.flush()

    def close(self) -> None:
        if self._length:
            self._stream.write(f"\r{'':<{self._length}}\r")
            self._stream.flush()
            self._length = 0

"""A progress bar with the time left, on standard error."""

import sys
from typing import Never

from tqdm import tqdm

from companion.transcribe.recording import clock

_REDRAW = 0.25  # seconds
_LOG_EVERY = 30.0  # where it is no terminal


class Progress:
    """How far into a recording of this many seconds the work has come."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._bar: tqdm[Never] | None = None

    def show(self, t: float) -> None:
        if self._bar is None:  # made only now, so that the time left counts only this run
            pause = _REDRAW if sys.stderr.isatty() else _LOG_EVERY
            self._bar = tqdm(
                total=self._seconds,
                initial=min(t, self._seconds),
                bar_format="{percentage:3.0f}% |{bar:24}| {desc}, {remaining} left",
                mininterval=pause,
                delay=pause,
                miniters=0,
                smoothing=0,
                leave=False,
            )
        self._bar.set_description_str(f"{clock(t)} of {clock(self._seconds)}", refresh=False)
        self._bar.update(min(t, self._seconds) - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def restart(self) -> None:
        """The work goes at another speed from here on."""
        self.close()

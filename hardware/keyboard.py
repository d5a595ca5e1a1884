"""A laptop's stand-in for the buttons."""

import contextlib
import os
import select
import termios
import threading
import time
import tty
from typing import IO, Any

from hardware.events import Held, Post, Pressed, guarded

KEYS: dict[str, Pressed | Held] = {" ": Pressed(0), "m": Held(0), "b": Pressed(1), "n": Held(1)}
KEY_HELP = "space: button   m: hold (menu)   b, n: second button   Ctrl-C: quit"
REPEAT_SECONDS = 0.7  # a key that is kept down repeats sooner than this


class Keyboard:
    """Reads keys from a terminal or a pipe. With neither, or at its end, it does nothing."""

    def __init__(self, stream: IO[Any] | None, post: Post) -> None:
        self._post = guarded(post)
        self._saved_mode: list[Any] | None = None
        self._thread: threading.Thread | None = None
        if stream is None:
            return
        try:
            self._file = stream.fileno()
            if os.isatty(self._file):
                if _in_background(self._file):
                    return  # touching the terminal would stop the process
                self._saved_mode = termios.tcgetattr(self._file)
                tty.setcbreak(self._file)
        except (OSError, ValueError, termios.error):
            return
        self._wake, self._waker = os.pipe()
        self._thread = threading.Thread(target=self._run, name="keyboard", daemon=True)
        self._thread.start()

    def close(self) -> None:
        if self._thread:
            os.close(self._waker)
            self._thread.join()
            os.close(self._wake)
            self._thread = None
        if self._saved_mode:
            with contextlib.suppress(termios.error):
                termios.tcsetattr(self._file, termios.TCSANOW, self._saved_mode)

    def _run(self) -> None:
        last_key, last_time = "", 0.0
        with contextlib.suppress(OSError):  # the terminal was closed
            while self._wake not in select.select([self._file, self._wake], [], [])[0]:
                typed = os.read(self._file, 64)
                if not typed:
                    return
                for key in typed.decode("ascii", "ignore").lower():
                    now = time.monotonic()
                    repeated = key == last_key and now - last_time < REPEAT_SECONDS
                    last_key, last_time = key, now
                    if key in KEYS and not (repeated and self._saved_mode):
                        self._post(KEYS[key])


def _in_background(terminal: int) -> bool:
    try:
        return os.tcgetpgrp(terminal) not in (0, os.getpgrp())
    except OSError:  # not this process's controlling terminal
        return False

"""A laptop's stand-in for the buttons."""

import contextlib
import re
import threading
import time
from collections.abc import Callable
from typing import IO, Any

from hardware.events import Held, Post, Pressed, guarded
from hardware.host import host

KEYS: dict[str, Pressed | Held] = {" ": Pressed(0), "m": Held(0), "b": Pressed(1), "n": Held(1)}
KEY_HELP = "space: button   m: hold (menu)   b, n: second button   Ctrl-C: quit"
REPEAT_SECONDS = 0.7  # a key that is kept down repeats sooner than this
_POLL_SECONDS = 0.03
_SPECIAL_KEY = re.compile(r"\x1b[\[O][\d;]*.")  # the down arrow's code ends in B


class Keyboard:
    """Reads keys from a terminal or a pipe. With neither, or at its end, it does nothing."""

    def __init__(self, stream: IO[Any] | None, post: Post) -> None:
        self._post = guarded(post)
        self._opened = contextlib.ExitStack()
        self._closing = threading.Event()
        if stream is None:
            return
        try:
            read = self._opened.enter_context(host.keys(stream.fileno(), _POLL_SECONDS))
        except (OSError, ValueError):
            return
        thread = threading.Thread(
            target=self._run, args=(read, stream.isatty()), name="keyboard", daemon=True
        )
        thread.start()
        self._opened.callback(thread.join)

    def close(self) -> None:
        self._closing.set()
        self._opened.close()

    def _run(self, read: Callable[[], bytes | None], is_typed: bool) -> None:
        last_key, last_time = "", 0.0
        with contextlib.suppress(OSError):  # the terminal was closed
            while not self._closing.is_set() and (typed := read()) != b"":
                for key in _SPECIAL_KEY.sub("", (typed or b"").decode("ascii", "ignore")).lower():
                    now = time.monotonic()
                    repeated = key == last_key and now - last_time < REPEAT_SECONDS
                    last_key, last_time = key, now
                    if key in KEYS and not (repeated and is_typed):
                        self._post(KEYS[key])

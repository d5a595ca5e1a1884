"""The one queue through which everything reaches the loop."""

import queue
from collections.abc import Callable
from dataclasses import dataclass

from companion.game import Input
from companion.runtime.handle import Request
from hardware import events as parts
from hardware.cameras.frames import Shot


@dataclass(frozen=True, slots=True)
class Stop:
    """Ends the loop, as on SIGTERM."""


@dataclass(frozen=True, slots=True)
class Complaint:
    """A line for the terminal, from another thread."""

    line: str


@dataclass(frozen=True, slots=True)
class Perceived:
    """Perception's thread has finished a job."""


Event = Input | Shot | Perceived | Request | Stop | Complaint | parts.Event


class Inbox:
    """Any thread or signal handler may post, and the event gets its time then."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._queue: queue.SimpleQueue[tuple[float, Event]] = queue.SimpleQueue()

    def post(self, event: Event) -> None:
        self._queue.put((self._clock(), event))

    def take(self, seconds: float) -> tuple[float, Event] | None:
        try:
            return self._queue.get(timeout=seconds) if seconds > 0 else self._queue.get_nowait()
        except queue.Empty:
            return None

"""What the parts of the box report. Each takes one `post` callback, which must only enqueue."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

log = logging.getLogger(__name__)


class Part(StrEnum):
    CAMERA = "camera"
    PINS = "pins"  # the buttons, LEDs and buzzer
    SPEAKER = "speaker"


class Cause(StrEnum):
    MISSING = "missing"  # not there, or unplugged
    OFFLINE = "offline"  # it gives nothing over the network
    WAITING = "waiting"  # for a phone to send pictures
    REPLACED = "replaced"  # another phone has begun to send them
    BUSY = "busy"  # another program has it
    DENIED = "denied"  # this user may not open it
    NO_DRIVER = "no-driver"  # its library or program cannot be loaded
    HUNG = "hung"
    FROZEN = "frozen"  # the camera repeats one frame
    STUCK = "stuck"  # reopening keeps failing: the box should be switched off and on
    BROKEN = "broken"  # anything else


@dataclass(frozen=True, slots=True)
class Pressed:
    """A button was released within a second."""

    button: int = 0  # 0, or 1 for the second button


@dataclass(frozen=True, slots=True)
class Held:
    """A button has been down for a second. Its release is not a press."""

    button: int = 0


@dataclass(frozen=True, slots=True)
class FrameReady:
    """`LiveCamera.take` has a frame. Not posted again until that has been called."""


@dataclass(frozen=True, slots=True)
class Spoken:
    """The speaker is done with the sentence for which `say` returned `ticket`."""

    ticket: int
    heard: bool  # False if it was dropped, cut short or could not be played


@dataclass(frozen=True, slots=True)
class PartDown:
    """A part has failed. It is posted once for each cause, however often the part is retried."""

    part: Part
    cause: Cause
    detail: str  # one line of English, for the terminal and the log


@dataclass(frozen=True, slots=True)
class PartUp:
    """A part that was down works again."""

    part: Part


Event = Pressed | Held | FrameReady | Spoken | PartDown | PartUp
Post = Callable[[Event], None]


class PartFailed(Exception):
    def __init__(self, cause: Cause, detail: str) -> None:
        self.cause = cause
        self.detail = " ".join(detail.split())
        super().__init__(self.detail)

    @classmethod
    def of(cls, error: BaseException) -> "PartFailed":
        """Any error as a failure, so that a driver's surprise is named like the rest."""
        if isinstance(error, PartFailed):
            return error
        return cls(Cause.BROKEN, f"{type(error).__name__}: {error}")


def guarded(post: Post) -> Post:
    """`post`, unable to raise: one exception would end lgpio's thread and silence every button."""

    def deliver(event: Event) -> None:
        try:
            post(event)
        except Exception as error:
            log.error("%s was lost: %s: %s", event, type(error).__name__, error)

    return deliver


class Health:
    """Whether one part works. Posts only the changes."""

    def __init__(self, part: Part, post: Post) -> None:
        self.part = part
        self._post = guarded(post)
        self._lock = threading.Lock()
        self.fault: PartDown | None = None
        self.known = threading.Event()  # set once the part has worked or failed

    def down(self, failure: PartFailed) -> None:
        with self._lock:
            before, self.fault = self.fault, PartDown(self.part, failure.cause, failure.detail)
            if before is None or before.cause is not failure.cause:
                self._post(self.fault)
        self.known.set()

    def up(self) -> None:
        with self._lock:
            before, self.fault = self.fault, None
            if before is not None:
                self._post(PartUp(self.part))
        self.known.set()

"""A live camera that is watched over: it may hang or vanish, and the caller never waits for it."""

import contextlib
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hardware.cameras.frames import FrameSource, Shot
from hardware.events import Cause, FrameReady, Health, Part, PartFailed, Post, guarded

MOST_OPENINGS = 120  # each that fails may leak a file descriptor, even if the camera never worked
_ABSENT = Cause.MISSING, Cause.OFFLINE, Cause.WAITING, Cause.DENIED, Cause.NO_DRIVER


@dataclass(frozen=True, slots=True)
class Patience:
    """How long things may take, in seconds."""

    opening: float = 30.0  # importing picamera2 from a cold card is slow
    frame: float = 5.0  # longer than the drivers' own timeouts, which name the cause better
    frozen: float = 4.0
    healthy: float = 60.0  # working this long forgives earlier failures
    pauses: tuple[float, ...] = (1, 2, 4, 8, 15, 30)  # before each reopening; also their cap
    absent: float = 5.0  # between looks for a camera that is not there, which cost nothing
    stuck: float = 60.0


class LiveCamera:
    """Keeps the newest frame of `open_source()`, and reopens it when it fails.

    Every call into the driver, closing included, is made on a thread that nobody waits for.
    Reopening leaks memory, so when the attempts run out the fault becomes `STUCK`, attempts become
    rare, and `on_stuck` is called if a new process might cure it.
    """

    def __init__(
        self,
        open_source: Callable[[], FrameSource],
        post: Post,
        *,
        on_stuck: Callable[[], object] = lambda: None,
        patience: Patience | None = None,
    ) -> None:
        self._open_source = open_source
        self._post = guarded(post)
        self._on_stuck = on_stuck
        self._patience = patience or Patience()
        self.health = Health(Part.CAMERA, post)
        self._lock = threading.Lock()
        self._newest: Shot | None = None
        self._has_worked = False
        self._closing = threading.Event()
        self._reopening = threading.Event()
        self._session: _Session | None = None
        self._thread = threading.Thread(target=self._supervise, name="camera watch", daemon=True)
        self._thread.start()

    def take(self) -> Shot | None:
        """The newest frame, or None if there is none since the last call. Never waits."""
        with self._lock:
            shot, self._newest = self._newest, None
        return shot

    def reopen(self) -> None:
        """Calls `open_source` again at once, as for another frame size. That is no fault."""
        self._reopening.set()

    def close(self, timeout: float = 3.0) -> None:
        """Gives the driver `timeout` seconds to let go of the camera."""
        self._closing.set()
        self._reopening.set()  # ends a pause
        if session := self._session:
            session.stop()
        self._thread.join(timeout)
        if session := self._session:
            session.stop()
            session.thread.join(timeout)

    def _offer(self, shot: Shot) -> None:
        self._has_worked = True
        self.health.up()
        with self._lock:
            waiting, self._newest = self._newest, shot
        if waiting is None:
            self._post(FrameReady())

    def _supervise(self) -> None:
        patience, failures = self._patience, 0
        while not self._closing.is_set():
            previous = self._session
            self._reopening.clear()
            if previous and previous.thread.is_alive():
                failure = previous.failure  # still stuck in the driver, and holding the camera
            else:
                fault = self.health.fault
                suspect = fault is not None and fault.cause in (Cause.FROZEN, Cause.STUCK)
                session = _Session(self._open_source, self._offer, patience, suspect)
                self._session = session
                failure = session.watch(self._closing, self._reopening)
                if session.worked_for >= patience.healthy:
                    failures = 0
            if self._closing.is_set():
                return
            if failure is None:  # stopped in order to be reopened
                continue
            self.take()  # the last frame no longer shows the table
            if failure.cause in _ABSENT:
                pause = patience.stuck if failure.cause is Cause.NO_DRIVER else patience.absent
            elif failures < len(patience.pauses):
                pause = patience.pauses[failures]
                failures += 1
            else:
                pause = patience.stuck
                failures += 1
                if failure.cause is not Cause.BUSY:
                    failure = PartFailed(Cause.STUCK, f"reopening does not help: {failure.detail}")
            self.health.down(failure)
            if not self._closing.is_set():
                self._reopening.wait(pause)  # which also lets the players hear of it
            if self._closing.is_set():
                return
            if (failure.cause is Cause.STUCK and self._has_worked) or failures == MOST_OPENINGS:
                self._has_worked = False
                self._on_stuck()


class _Session:
    """One opening of the camera, on a thread of its own that may never come back."""

    def __init__(
        self,
        open_source: Callable[[], FrameSource],
        offer: Callable[[Shot], None],
        patience: Patience,
        suspect: bool,
    ) -> None:
        self._open_source = open_source
        self._offer = offer
        self._patience = patience
        self._suspect = suspect  # it froze before, so it is not back until the picture changes
        self._over = threading.Event()
        self._deadline = time.monotonic() + patience.opening
        self.failure: PartFailed | None = None
        self.worked_for = 0.0
        self.thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self.thread.start()

    def watch(self, closing: threading.Event, reopening: threading.Event) -> PartFailed | None:
        """Waits until it fails, hangs or is stopped."""
        hung = PartFailed(Cause.HUNG, "the camera does not answer")
        while not self._over.wait(self._patience.frame / 10) and not closing.is_set():
            if time.monotonic() > self._deadline:
                self.stop(hung)
            elif reopening.is_set():
                self.stop()
                self.thread.join(self._patience.opening)
                if self.thread.is_alive():
                    self.failure = hung
        return self.failure

    def stop(self, failure: PartFailed | None = None) -> None:
        if not self._over.is_set():
            self.failure = failure
            self._over.set()

    def _run(self) -> None:
        source = None
        try:
            source = self._open_source()
            self._read(source)
        except Exception as error:
            self.stop(PartFailed.of(error))
        finally:
            if source is not None:
                with contextlib.suppress(Exception):  # the next opening will name what is wrong
                    source.close()

    def _read(self, source: FrameSource) -> None:
        opened = changed = time.monotonic()
        last = None
        while not self._over.is_set():
            self._deadline = time.monotonic() + self._patience.frame
            shot = source.read()
            if shot is None:
                raise PartFailed(Cause.MISSING, "the camera has no more frames")
            now = time.monotonic()
            if last is None or not _is_repeat(shot, last):
                changed = now
                self._suspect = self._suspect and last is None
            elif now - changed > self._patience.frozen:
                raise PartFailed(Cause.FROZEN, "the camera repeats one frame")
            last = shot
            self.worked_for = changed - opened
            if not self._suspect and not self._over.is_set():
                self._offer(shot)


def _is_repeat(shot: Shot, last: Shot) -> bool:
    """A sensor's noise makes every frame differ, unless the picture is all black or all white."""
    sample = shot.frame[::16, ::16]
    return (
        not shot.may_repeat
        and np.array_equal(sample, last.frame[::16, ::16])
        and int(sample.max()) - int(sample.min()) > 8
        and np.array_equal(shot.frame, last.frame)
    )

"""Drives the table loop from the box: a real camera, real buttons and the real time."""

import contextlib
import secrets
import signal
import threading
import time
from collections.abc import Callable, Iterator
from typing import IO, Any, TextIO

from companion.game import Press, Tick, Timing
from companion.perception.contract import Perceiver
from companion.runtime.box import Box
from companion.runtime.inbox import Inbox, Stop
from companion.runtime.loop import Controls, TableLoop
from companion.runtime.outlets import BoxOutlet
from companion.runtime.recorder import BoardFile, Recorder
from companion.runtime.status import Status
from companion.runtime.table_start import PlayOptions, table_start
from companion.settings import Settings
from companion.speech import Book
from companion.storage import Store
from companion.system.home import profile_path
from hardware.cameras.frames import FrameSource
from hardware.events import PartFailed
from hardware.host import host
from hardware.system import switch_off
from referee.rules.position import Dice

_TICK_SECONDS = 0.1
_GOODBYE_SECONDS = 6.0


def fair_dice() -> Dice:
    """From the operating system's randomness."""
    return secrets.randbelow(6) + 1, secrets.randbelow(6) + 1


class LiveTable:
    """Opens the box, the store and the loop. `run` then serves until it is stopped."""

    def __init__(
        self,
        settings: Settings,
        perception: Perceiver,
        options: PlayOptions,
        *,
        source: Callable[[], FrameSource] | None = None,
        keys: IO[Any] | None = None,
        screen: TextIO | None = None,
        clock: Callable[[], float] = time.monotonic,
        roll: Callable[[], Dice] = fair_dice,
        board_file: BoardFile | None = None,
        with_dice: Callable[[Press], Press] = lambda press: press,
    ) -> None:
        self._clock = clock
        inbox = Inbox(clock)
        with contextlib.ExitStack() as opened:
            box = Box(settings, inbox.post, source=source, keys=keys, screen=screen)
            self.box = opened.enter_context(box)
            self.outlet = BoxOutlet(box, options.language)
            store = (
                Store(picture_bytes=settings.storage.pictures_mb * 10**6) if options.saves else None
            )
            start = table_start(options, store, self.outlet.complain)
            recorder = None
            if options.record:
                board = board_file or BoardFile(profile_path())
                recorder = Recorder(options.record, clock(), start, Timing(), board)
            self.loop = TableLoop(
                start,
                perception,
                self.outlet,
                roll=roll,
                timing=Timing(),
                clock=clock,
                store=store,
                recorder=recorder,
                inbox=inbox,
                controls=Controls(
                    box.camera.take, settings.pins.second_button is not None, with_dice
                ),
            )
            opened.callback(self.loop.close)
            self._opened = opened.pop_all()
        self.handle = self.loop.handle
        self.handle.offer_frame = box.offer_frame

    def run(self) -> None:
        """The watchdog is fed from here, so a loop that hangs is restarted."""
        loop, status = self.loop, Status(self.box, self.handle.recent)
        with stopping_on_signals(loop.inbox):
            loop.step(Tick(self._clock()))
            while not loop.is_stopped:
                if not loop.serve(_TICK_SECONDS):
                    loop.step(Tick(self._clock()))
                status.tick(loop.viewer.sight)
        if loop.switches_off:
            self._switch_off()

    def stop(self) -> None:
        """From any thread."""
        self.loop.inbox.post(Stop())

    def close(self) -> None:
        self._opened.close()

    def _switch_off(self) -> None:
        self.box.speaker.wait(_GOODBYE_SECONDS)
        try:
            switch_off()
        except PartFailed as failure:
            self.outlet.complain(failure.detail)
            self.outlet.say(Book(self.outlet.language).text("box.cannot-switch-off"))
            self.box.speaker.wait(_GOODBYE_SECONDS)


@contextlib.contextmanager
def stopping_on_signals(inbox: Inbox) -> Iterator[None]:
    """A signal ends the loop between two events, so the camera and the film are closed properly."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    numbers = [each for each in host.stop_signals if signal.getsignal(each) is not signal.SIG_IGN]
    before = [signal.signal(number, lambda *_: inbox.post(Stop())) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)

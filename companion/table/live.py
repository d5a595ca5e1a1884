"""Drives the table loop from the box: a real camera, real buttons and the real time."""

import contextlib
import secrets
import signal
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, TextIO

from companion.box import Box
from companion.home import profile_path
from companion.phrases import Book, languages
from companion.settings import Settings
from companion.sight.contract import Eyes
from companion.status import Status
from companion.storage import Store
from companion.table.inbox import Inbox, Stop
from companion.table.loop import TableLoop
from companion.table.outlets import BoxOutlet
from companion.table.recorder import Recorder
from hardware.events import PartFailed
from hardware.frames import FrameSource
from hardware.system import switch_off
from referee.game import Act, Action, Asked, Game, Noted, Referee, StartingPoint, Terms, Tick
from referee.rules.position import Dice

PATIENCE = 20.0  # seconds for which a press waits for a clear view
_TICK_SECONDS = 0.1
_GOODBYE_SECONDS = 6.0


def fair_dice() -> Dice:
    """From the operating system's randomness."""
    return secrets.randbelow(6) + 1, secrets.randbelow(6) + 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Wishes:
    """What the command line asks of a session."""

    terms: Terms = field(default_factory=Terms)
    insists: bool = False  # on these terms, rather than those of an open series
    start: StartingPoint | None = None
    new_game: bool = False  # give up a game or match that is under way
    language: str | None = None
    record: Path | None = None
    saves: bool = True


class LiveTable:
    """Opens the box, the store and the loop. `run` then serves until it is stopped."""

    def __init__(
        self,
        settings: Settings,
        eyes: Eyes,
        wishes: Wishes,
        *,
        source: Callable[[], FrameSource] | None = None,
        keys: IO[Any] | None = None,
        screen: TextIO | None = None,
        clock: Callable[[], float] = time.monotonic,
        roll: Callable[[], Dice] = fair_dice,
    ) -> None:
        self._clock, self._wishes, self._roll = clock, wishes, roll
        inbox = Inbox(clock)
        with contextlib.ExitStack() as opened:
            box = Box(settings, inbox.post, source=source, keys=keys, screen=screen)
            self.box = opened.enter_context(box)
            self.outlet = BoxOutlet(box, wishes.language)
            store = (
                Store(picture_bytes=settings.storage.pictures_mb * 10**6) if wishes.saves else None
            )
            game = self._game_to_resume(store) if store else None
            recorder = None
            if wishes.record:
                recorder = Recorder(
                    wishes.record, clock(), profile=profile_path(), patience=PATIENCE, game=game
                )
            self.loop = TableLoop(
                self._new_referee,
                eyes,
                self.outlet,
                clock=clock,
                store=store,
                game=game,
                recorder=recorder,
                inbox=inbox,
            )
            opened.callback(self.loop.close)
            self.loop.take_frame = box.camera.take
            self.loop.has_two_buttons = settings.pins.second_button is not None
            self._opened = opened.pop_all()
        self.handle = self.loop.handle

    def run(self) -> None:
        """The watchdog is fed from here, so a loop that hangs is restarted."""
        loop, status = self.loop, Status(self.box)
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

    def _new_referee(self, game: Game | None) -> Referee:
        terms, start = self._wishes.terms, self._wishes.start
        return Referee(
            self._roll,
            terms=terms,
            game=game,
            start=start,
            patience=PATIENCE,
            languages=languages(),
        )

    def _game_to_resume(self, store: Store) -> Game | None:
        game, wishes = store.resume(), self._wishes
        if game is None:
            return None
        is_under_way = not game.is_over or game.is_mid_match
        wants_other = wishes.start is not None or (
            wishes.insists and wishes.terms != game.setup.terms
        )
        if wishes.new_game:
            referee = self._new_referee(game)
            for act in (Act.ABANDON, Act.STOP):
                store.save(o for o in referee.handle(Asked(0, Action(act))) if isinstance(o, Noted))
            return None
        if is_under_way and wants_other:
            self.outlet.complain("a game or match is under way, and goes on; --new gives it up")
        return game if is_under_way or not wants_other else None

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
    wanted = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
    numbers = [number for number in wanted if signal.getsignal(number) is not signal.SIG_IGN]
    before = [signal.signal(number, lambda *_: inbox.post(Stop())) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)

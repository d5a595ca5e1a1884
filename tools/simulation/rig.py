"""`play`'s own loop on mock pins, with a camera and a clock that move only when told to."""

import contextlib
import os
import queue
import random
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self, TextIO

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.game import Act, Action
from companion.perception.contract import Frame, Perceiver
from companion.runtime.handle import Snapshot
from companion.runtime.live import LiveTable, fair_dice
from companion.runtime.table_start import PlayOptions
from companion.settings import Settings
from companion.settings.schema import SpeechSettings
from hardware.cameras.frames import Shot
from referee.rules.plays import legal_results
from referee.rules.position import Dice, Position
from simulation.sketches import SketchPerception, sketch

SILENT = Settings(speech=SpeechSettings(device="null"))  # speech is rendered, and played nowhere
_TIMEOUT = 30.0


class TimedPin(MockPWMPin):  # type: ignore[misc]
    """Remembers when it last changed, instead of every state that it has had."""

    changed_at = 0.0

    def _change_state(self, value: float) -> bool:
        has_changed = bool(super()._change_state(value))
        if has_changed:
            self.changed_at = time.perf_counter()
            del self.states[:-1]
        return has_changed


class HandCamera:
    """Gives the frames that it is handed. An exception that it is handed is raised instead."""

    def __init__(self) -> None:
        self.shots: queue.Queue[Shot | Exception | None] = queue.Queue()
        self.has_delivered = threading.Event()
        self._last: Shot | None = None
        self._is_delivering = False

    def read(self) -> Shot | None:
        if self._is_delivering:  # being asked again shows that the last one has been passed on
            self._is_delivering = False
            self.has_delivered.set()
        while True:
            try:
                shot = self.shots.get(timeout=3)
                break
            except queue.Empty:
                if self._last:  # rather than seem to hang
                    return self._with_noise(self._last)
        if isinstance(shot, Exception):
            raise shot
        self._is_delivering = True
        return shot and self._with_noise(shot)

    def close(self) -> None: ...

    def _with_noise(self, shot: Shot) -> Shot:
        frame = shot.frame.copy()
        frame[0, 0, 0] = 0 if self._last and self._last.frame[0, 0, 0] else 1
        self._last = Shot(shot.t, frame)
        return self._last


class Rig:
    """Each method returns once the loop has dealt with it."""

    def __init__(
        self,
        perception: Perceiver | None = None,
        options: PlayOptions | None = None,
        *,
        settings: Settings = SILENT,
        roll: Callable[[], Dice] = fair_dice,
        screen: TextIO | None = None,
    ) -> None:
        self.t = 0.0
        self.camera = HandCamera()
        with contextlib.ExitStack() as opened:
            self.pins = MockFactory(pin_class=TimedPin)
            opened.callback(setattr, Device, "pin_factory", Device.pin_factory)
            opened.callback(self.pins.reset)
            Device.pin_factory = self.pins
            self.table = LiveTable(
                settings,
                perception or SketchPerception(),
                options or PlayOptions(),
                source=lambda: self.camera,
                screen=screen or opened.enter_context(Path(os.devnull).open("w")),
                clock=lambda: self.t,
                roll=roll,
            )
            self._opened = opened.pop_all()
        self.wiring = settings.pins
        self.thread = threading.Thread(target=self.table.run, name="table", daemon=True)

    def __enter__(self) -> Self:
        self.thread.start()
        self.settle()
        return self

    def __exit__(self, *_: object) -> None:
        self.table.stop()
        self.thread.join()
        self.camera.shots.put(None)
        self.table.close()
        self._opened.close()

    @property
    def snapshot(self) -> Snapshot:
        return self.table.handle.snapshot

    def pin(self, name: str) -> Any:
        return self.pins.pin(self.wiring.pins()[name])

    def settle(self) -> None:
        """A request that is sure to be stale does nothing, and is answered in its turn."""
        deadline, calm = time.monotonic() + _TIMEOUT, 0
        while calm < 2 and time.monotonic() < deadline:
            self.table.handle.submit(None, expected_revision=-1).result(_TIMEOUT)
            calm = 0 if self.table.loop.viewer.is_busy else calm + 1
            time.sleep(0 if calm else 0.001)

    def feed(self, frame: Frame, seconds: float = 0.1) -> None:
        self.t = round(self.t + seconds, 6)
        self.camera.has_delivered.clear()
        self.camera.shots.put(Shot(self.t, frame))
        if not self.camera.has_delivered.wait(_TIMEOUT):
            raise TimeoutError("the frame was not taken")
        self.settle()

    def show(self, position: Position) -> None:
        """With sketches: a hand comes and goes, and leaves this."""
        self.feed(sketch(None))
        self.feed(sketch(position), 1.0)

    def press(self, after: float = 0.0, button: str = "button") -> float:
        """Answers the time of the release, by `time.perf_counter`."""
        self.t = round(self.t + after, 6)
        self.pin(button).drive_low()
        released = time.perf_counter()
        self.pin(button).drive_high()
        self.settle()
        return released

    def ask(self, act: Act, **fields: Any) -> str | None:
        answer = self.table.handle.submit(Action(act, **fields)).result(_TIMEOUT)
        if act is not Act.SWITCH_OFF:
            self.settle()
        return answer.reason

    def take_a_turn(self, chance: random.Random, *, slips: float = 0.0) -> None:
        """With sketches: whatever comes next, from setting up to a random legal play."""
        game = self.snapshot.game
        if game is None or game.is_over:
            self.show(self.snapshot.next_start)
        elif dice := game.standing.dice:
            variant, standing = game.setup.variant, game.standing
            results = legal_results(variant, standing.position, standing.player, dice)
            if chance.random() < slips:
                other = (dice[0] % 6 + 1, dice[1])
                wrong = legal_results(variant, standing.position, standing.player, other)[0]
                if wrong not in results:
                    self.show(wrong)
                    self.press()
            self.show(chance.choice(results))
        elif game.standing.is_playing:
            self.ask(Act.NAME_DOUBLE, number=chance.randint(1, 6))
            return
        else:
            self.show(game.standing.position)
        self.press()


@contextlib.contextmanager
def scratch_home() -> Iterator[Path]:
    """So that a benchmark never touches the real games."""
    before = os.environ.get("BGREF_HOME")
    with tempfile.TemporaryDirectory(prefix="bgref-") as folder:
        os.environ["BGREF_HOME"] = folder
        try:
            yield Path(folder)
        finally:
            del os.environ["BGREF_HOME"]
            os.environ.update({"BGREF_HOME": before} if before else {})

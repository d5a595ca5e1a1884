"""The verdict LEDs, the turn LEDs, the two dice and the buzzer."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from hardware.pins import Pins
from hardware.wiring import DIE_GROUPS


class Lamp(StrEnum):
    OFF = "off"
    GREEN = "green"  # steady
    AMBER = "amber"  # blinks slowly
    RED = "red"  # blinks fast


@dataclass(frozen=True, slots=True)
class Display:
    """Everything that the lights show."""

    lamp: Lamp = Lamp.OFF
    turn: int | None = None  # 0 lights `turn_light`, 1 `turn_dark`
    dice: tuple[int, int] | None = None  # a face of 0 is dark
    number: int | None = None  # amber blinks this many times, once, in place of `lamp`


TICK = 0.05
BLINKS = {Lamp.GREEN: (1, 1), Lamp.AMBER: (16, 28), Lamp.RED: (5, 8)}  # ticks lit, of how many
NUMBER_LEAD, NUMBER_LIT, NUMBER_PERIOD = 8, 5, 10  # ticks
TUMBLE_FACES = ((3, 6), (5, 2), (1, 4), (6, 3), (2, 5))  # for show: the roll is already made
TUMBLE_TICKS = 2 * len(TUMBLE_FACES)
BEEP_HERTZ, BEEP_SECONDS = 880, 0.15
TEST_STEP_SECONDS = 0.5
TEST_STEPS: tuple[dict[str, bool], ...] = (
    *({name: True} for name in ("green", "amber", "red", "turn_light", "turn_dark")),
    *(
        {f"{die}.{group}": face in faces for group, faces in enumerate(DIE_GROUPS)}
        for die in ("die_1", "die_2")
        for face in range(1, 7)
    ),
)
TEST_SECONDS = len(TEST_STEPS) * TEST_STEP_SECONDS


class Lights:
    """Shows a `Display` on the LEDs. Each call returns at once; a thread does the blinking."""

    def __init__(self, pins: Pins, *, clock: Callable[[], float] = time.monotonic) -> None:
        self._pins = pins
        self._clock = clock
        self._changed = threading.Condition()
        self._display = Display()
        self._lamp_since = 0.0
        self._tumble_since: float | None = None
        self._test_since: float | None = None
        self._beep_until: float | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._animate, name="lights", daemon=True)
        self._thread.start()

    def show(self, display: Display, *, tumble: bool = False) -> None:
        """Showing the same again disturbs no blink. `tumble` is for dice that were just rolled."""
        with self._changed:
            now, before = self._clock(), self._display
            if (display.lamp, display.number) != (before.lamp, before.number):
                self._lamp_since = now
            if tumble or display.dice != before.dice:
                self._tumble_since = now if tumble and display.dice else None
            self._display = display
            self.refresh()

    def beep(self) -> None:
        with self._changed:
            self._pins.buzz(BEEP_HERTZ)
            self._beep_until = self._clock() + BEEP_SECONDS
            self.refresh()

    def self_test(self) -> None:
        """Lights each LED in turn, for `TEST_SECONDS` in all, and then shows the game again."""
        with self._changed:
            self._test_since = self._clock()
            self.beep()

    def refresh(self) -> None:
        """Brings the pins up to the clock."""
        with self._changed:
            self._draw()
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _animate(self) -> None:
        with self._changed:
            while not self._closed:
                self._changed.wait(TICK / 2 if self._draw() else None)

    def _draw(self) -> bool:
        """Sets every pin, and answers whether any will change by itself."""
        now, display = self._clock(), self._display
        if self._beep_until is not None and now >= self._beep_until:
            self._beep_until = None
            self._pins.buzz(None)
        levels = self._lamps(int((now - self._lamp_since) / TICK)) | self._dice(now)
        levels |= {"turn_light": display.turn == 0, "turn_dark": display.turn == 1}
        if self._test_since is not None:
            step = int((now - self._test_since) / TEST_STEP_SECONDS)
            if step < len(TEST_STEPS):
                levels = dict.fromkeys(levels, False) | TEST_STEPS[step]
            else:
                self._test_since = None
        self._pins.light(levels)
        timers = (self._beep_until, self._test_since, self._tumble_since, display.number)
        return display.lamp in (Lamp.AMBER, Lamp.RED) or any(t is not None for t in timers)

    def _lamps(self, tick: int) -> dict[str, bool]:
        levels = {lamp.value: False for lamp in BLINKS}
        lamp, number = self._display.lamp, self._display.number
        if number is not None:
            blink, phase = divmod(tick - NUMBER_LEAD, NUMBER_PERIOD)
            levels["amber"] = 0 <= blink < number and phase < NUMBER_LIT
        elif lamp in BLINKS:
            lit, period = BLINKS[lamp]
            levels[lamp.value] = tick % period < lit
        return levels

    def _dice(self, now: float) -> dict[str, bool]:
        shown = self._display.dice or (0, 0)
        if self._tumble_since is not None:
            tick = int((now - self._tumble_since) / TICK)
            if tick < TUMBLE_TICKS:
                shown = TUMBLE_FACES[tick // 2]
            else:
                self._tumble_since = None
        return {
            f"{die}.{group}": face in faces
            for die, face in zip(("die_1", "die_2"), shown, strict=True)
            for group, faces in enumerate(DIE_GROUPS)
        }

"""The GPIO pins: opens each on its own, names those that fail, and tries them again."""

import contextlib
import os
import threading
import time
from collections.abc import Mapping
from typing import Any

import gpiozero

from hardware.events import Cause, Health, Held, Part, PartFailed, Post, Pressed, guarded
from hardware.gpio_chip import open_header
from hardware.system import on_raspberry_pi
from hardware.wiring import Wiring

BUTTONS = ("button", "second_button")
HOLD_SECONDS = 1.0
BOUNCE_SECONDS = 0.02  # lgpio drops any press shorter than this


class Pins:
    """The buttons, LEDs and buzzer, for any thread. No call raises or waits, whatever is wrong."""

    def __init__(
        self, wiring: Wiring, post: Post, *, retry: float = 5.0, hold: float = HOLD_SECONDS
    ) -> None:
        self.wiring = wiring
        self.health = Health(Part.PINS, post)
        self.failures: dict[str, PartFailed] = {}  # by the names of `Wiring.pins`
        self._post = guarded(post)
        self._hold = hold
        self._lock = threading.RLock()
        self._factory: Any = None
        self._devices: dict[str, Any] = {}
        self._levels: dict[str, bool] = {}
        self._closing = threading.Event()
        self._open_missing()
        self._thread = threading.Thread(target=self._retry, args=(retry,), name="pins", daemon=True)
        self._thread.start()

    def light(self, levels: Mapping[str, bool]) -> None:
        """Switches LEDs by name. One that cannot be opened gets its level when it comes back."""
        with self._lock:
            for name, lit in levels.items():
                if self._levels.get(name) != lit:
                    self._levels[name] = lit
                    self._drive(name, "value", lit)

    def buzz(self, hertz: int | None) -> None:
        with self._lock:
            if hertz and hasattr(self._devices.get("buzzer"), "frequency"):
                self._drive("buzzer", "frequency", hertz)
            self._drive("buzzer", "value", 0.5 if hertz else 0)

    def is_down(self, button: str) -> bool:
        with self._lock, contextlib.suppress(Exception):
            return bool(self._devices[button].is_pressed)
        return False

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        with self._lock:
            self.light(dict.fromkeys(self._levels, False))
            for name in list(self._devices):
                self._release(name)

    def _retry(self, pause: float) -> None:
        while not self._closing.wait(pause):
            if self.failures:
                self._open_missing()

    def _open_missing(self) -> None:
        pins = self.wiring.pins()
        try:
            self._factory = self._factory or _pin_factory()
        except PartFailed as failure:
            self.failures = dict.fromkeys(pins, failure)
            self.health.down(failure)
            return
        with self._lock:
            failures = {}
            for name in pins.keys() - self._devices.keys():
                try:
                    self._devices[name] = self._open(name, pins[name])
                except Exception as error:
                    failures[name] = _explain(error)
            self.failures = failures
            self._report()

    def _open(self, name: str, pin: int) -> Any:
        if name == "buzzer":
            with contextlib.suppress(gpiozero.PinPWMUnsupported):  # then it can only click
                return gpiozero.PWMOutputDevice(pin, pin_factory=self._factory)
        if name not in BUTTONS:
            lit = self._levels.get(name, False)
            return gpiozero.LED(pin, initial_value=lit, pin_factory=self._factory)
        button = gpiozero.Button(
            pin, bounce_time=BOUNCE_SECONDS, hold_time=self._hold, pin_factory=self._factory
        )
        gesture = _Gesture(BUTTONS.index(name), self._post)
        button.when_pressed = gesture.pushed
        button.when_held = gesture.held
        button.when_released = gesture.released
        return button

    def _drive(self, name: str, attribute: str, value: float) -> None:
        if name not in self._devices:
            return
        try:
            setattr(self._devices[name], attribute, value)
        except Exception as error:
            self._release(name)
            self.failures = self.failures | {name: _explain(error)}
            self._report()

    def _release(self, name: str) -> None:
        with contextlib.suppress(Exception):
            self._devices.pop(name).close()

    def _report(self) -> None:
        failed = {name: pin for name, pin in self.wiring.pins().items() if name in self.failures}
        if not failed:
            self.health.up()
            return
        first = self.failures[next(iter(failed))]
        names = ", ".join(f"GPIO {pin} ({name.split('.')[0]})" for name, pin in failed.items())
        self.health.down(PartFailed(first.cause, f"cannot use {names}: {first.detail}"))


class _Gesture:
    """Turns one button's edges into exactly one `Pressed` or `Held` for each push."""

    def __init__(self, button: int, post: Post) -> None:
        self._button = button
        self._post = post
        self._lock = threading.Lock()  # a hold is reported on another thread than the edges
        self._undecided = False
        self._holding = False
        self._quiet_until = 0.0

    def pushed(self) -> None:
        with self._lock:
            self._undecided = time.monotonic() >= self._quiet_until

    def held(self) -> None:
        with self._lock:
            if self._undecided:
                self._undecided, self._holding = False, True
                self._post(Held(self._button))

    def released(self) -> None:
        with self._lock:
            if self._undecided:
                self._post(Pressed(self._button))
            elif self._holding:  # a bounce now would pick the menu's first item
                self._quiet_until = time.monotonic() + 5 * BOUNCE_SECONDS
            self._undecided = self._holding = False


def _pin_factory() -> Any:
    """lgpio unless another is chosen: gpiozero's fallbacks only warn, and fail on a Pi 5."""
    if gpiozero.Device.pin_factory is not None:
        return gpiozero.Device.pin_factory
    chosen = os.environ.get("GPIOZERO_PIN_FACTORY")
    if chosen is None and not on_raspberry_pi():
        raise PartFailed(Cause.MISSING, "this computer has no GPIO pins")
    try:
        if chosen in (None, "lgpio"):
            gpiozero.Device.pin_factory = open_header()
        else:
            gpiozero.Device.ensure_pin_factory()
    except Exception as error:
        failure = _explain(error)
        raise PartFailed(failure.cause, f"the GPIO pins cannot be opened: {failure}") from error
    return gpiozero.Device.pin_factory


def _explain(error: Exception) -> PartFailed:
    if isinstance(error, PartFailed):
        return error
    detail = f"{type(error).__name__}: {error}"
    if isinstance(error, ImportError):
        return PartFailed(Cause.NO_DRIVER, detail)
    if isinstance(error, PermissionError):
        return PartFailed(Cause.DENIED, detail)
    if isinstance(error, gpiozero.GPIOPinInUse) or "busy" in str(error).lower():
        return PartFailed(Cause.BUSY, detail)
    return PartFailed(Cause.BROKEN, detail)

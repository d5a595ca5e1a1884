"""What the tests of the box share."""

import contextlib
import os
import threading
import time

import gpiozero
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.cameras.camera import Patience

BRISK = Patience(opening=5, frame=2, frozen=0.1, pauses=(0.01,) * 50, absent=0.01, stuck=0.05)

APLAY = """#!/bin/sh
cd "$(dirname "$0")"
if [ -e complaint ]; then cat complaint >&2; exit 1; fi
echo "$@" > arguments
cat > playing
if [ -e slow ]; then touch started; exec sleep 20; fi
mv playing played.wav
"""


class Posted:
    """A `post` callback that remembers."""

    def __init__(self):
        self.events = []
        self._changed = threading.Condition()

    def __call__(self, event):
        with self._changed:
            self.events.append(event)
            self._changed.notify_all()

    def of(self, kind, **fields):
        return [
            event
            for event in list(self.events)
            if isinstance(event, kind) and all(getattr(event, k) == v for k, v in fields.items())
        ]

    def expect(self, kind, **fields):
        with self._changed:
            found = self._changed.wait_for(lambda: self.of(kind, **fields), 15)
        assert found, f"no {kind.__name__} with {fields} in {self.events[-10:]}"
        return found[-1]


def eventually(condition, seconds=15):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(seconds / 1500)
    return result


@contextlib.contextmanager
def mock_pins():
    factory = gpiozero.Device.pin_factory = MockFactory(pin_class=MockPWMPin)
    try:
        yield factory
    finally:
        factory.reset()
        gpiozero.Device.pin_factory = None


def press(pin):
    pin.drive_low()
    pin.drive_high()


def stand_in(folder, name, script, monkeypatch):
    """Puts a program first on the PATH."""
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(script)
    (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    return folder

"""Holds a webcam's focus, exposure and white balance still, yet follows a change of light.

Each automatic settles and is then switched off. Many webcams report a stale value while they are
automatic, so a lock that visibly changes the picture is undone and not tried again.
"""

from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass

import cv2
import numpy as np

from hardware.cameras.exposure import (
    CHANGE_FRAMES,
    CHANGE_RATIO,
    CONTROL_DELAY_FRAMES,
    MOST_METERING_FRAMES,
    brightness,
)
from hardware.cameras.frames import Frame
from hardware.cameras.v4l2 import Control, Controls

SETTLED_FRAMES = 20  # an autofocus sweep takes up to two seconds
WATCH_EVERY = 5  # frames
_MANUAL_EXPOSURE, _APERTURE_PRIORITY, _FULL_AUTO = 1, 3, 0
_MAINS_CHOICES = {50: 1, 60: 2}


def _sharpness(frame: Frame) -> float:
    height, width = frame.shape[:2]
    middle = frame[height // 4 : -height // 4, width // 4 : -width // 4, 1]
    # Halving it averages out the noise, which is sharp at any focus.
    halved = cv2.resize(middle, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return (float(cv2.Laplacian(halved, cv2.CV_32F).std()) + 1) / brightness(frame)


def _warmth(frame: Frame) -> float:
    sample = frame[::32, ::32].astype(np.float32) + 8
    return float(np.median(sample[..., 2] / sample[..., 0]))


@dataclass(frozen=True, slots=True)
class _Automatic:
    switch: Control
    on: tuple[int, ...]  # the first that the camera accepts
    off: int
    value: Control
    measure: Callable[[Frame], float]
    tolerance: float  # the ratio by which locking may change the measure
    change: float  # the ratio at which a lasting change is metered again


_AUTOMATICS = (
    _Automatic(
        Control.FOCUS_AUTOMATIC_CONTINUOUS, (1,), 0, Control.FOCUS_ABSOLUTE, _sharpness, 1.2, 1.7
    ),
    _Automatic(
        Control.AUTO_EXPOSURE,
        (_APERTURE_PRIORITY, _FULL_AUTO),
        _MANUAL_EXPOSURE,
        Control.EXPOSURE_TIME_ABSOLUTE,
        brightness,
        1.15,
        CHANGE_RATIO,
    ),
    _Automatic(
        Control.WHITE_BALANCE_AUTOMATIC,
        (1,),
        0,
        Control.WHITE_BALANCE_TEMPERATURE,
        _warmth,
        1.1,
        1.25,
    ),
)


class WebcamLocks:
    """Give `follow` every frame."""

    def __init__(self, controls: Controls, mains_hz: int) -> None:
        self._controls = controls
        self._flicker = 10_000 / (2 * mains_hz)  # in the exposure control's units
        controls.set(Control.POWER_LINE_FREQUENCY, _MAINS_CHOICES[mains_hz])
        self._lockable = [each for each in _AUTOMATICS if self._unlock(each)]
        self._steps = self._run()
        next(self._steps)

    def follow(self, frame: Frame) -> None:
        if self._lockable:
            self._steps.send(frame)

    def close(self) -> None:
        """A webcam keeps its controls, and the next program expects them to be automatic."""
        for automatic in self._lockable:
            self._unlock(automatic)
        self._controls.close()

    def _run(self) -> Generator[None, Frame, None]:
        while True:
            frame = yield from self._settle()
            for automatic in list(self._lockable):
                before, accepted = automatic.measure(frame), self._lock(automatic)
                frame = yield from _skip(CONTROL_DELAY_FRAMES)
                if not accepted or _ratio(automatic.measure(frame), before) > automatic.tolerance:
                    self._unlock(automatic)
                    self._lockable.remove(automatic)
                    frame = yield from self._settle()
            yield from self._wait_for_change(frame)
            for automatic in self._lockable:
                self._unlock(automatic)

    def _settle(self) -> Generator[None, Frame, Frame]:
        recent: deque[list[float]] = deque(maxlen=SETTLED_FRAMES)
        for _ in range(MOST_METERING_FRAMES):
            frame = yield
            recent.append([automatic.measure(frame) for automatic in self._lockable])
            steady = (np.max(recent, axis=0) < 1.08 * np.min(recent, axis=0)).all()
            if len(recent) == SETTLED_FRAMES and steady:
                break
        return frame

    def _wait_for_change(self, locked: Frame) -> Generator[None, Frame, None]:
        usual = {automatic: automatic.measure(locked) for automatic in self._lockable}
        changed_frames = 0
        while changed_frames < CHANGE_FRAMES:
            frame = yield from _skip(WATCH_EVERY)
            changed = any(_ratio(a.measure(frame), usual[a]) > a.change for a in usual)
            changed_frames = changed_frames + WATCH_EVERY if changed else 0

    def _lock(self, automatic: _Automatic) -> bool:
        value = self._controls.get(automatic.value)
        if value is None or not self._controls.set(automatic.switch, automatic.off):
            return False
        if automatic.switch is Control.AUTO_EXPOSURE and value >= self._flicker:
            value = round(round(value / self._flicker) * self._flicker)
        return self._controls.set(automatic.value, value)

    def _unlock(self, automatic: _Automatic) -> bool:
        return any(self._controls.set(automatic.switch, on) for on in automatic.on)


def _skip(count: int) -> Generator[None, Frame, Frame]:
    """Returns the last of the next `count` frames."""
    for _ in range(count):
        frame = yield
    return frame


def _ratio(one: float, other: float) -> float:
    return max(one / other, other / one)

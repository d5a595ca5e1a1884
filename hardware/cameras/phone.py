"""A phone as the camera: its browser sends JPEG frames, and only the newest is kept."""

import threading
import time
from collections.abc import Callable
from typing import cast

import cv2
import numpy as np

from hardware.cameras.frames import Frame, Shot
from hardware.cameras.mjpeg import MjpegDecoder
from hardware.events import Cause, PartFailed

SILENCE_SECONDS = 2.0  # after which the camera is down, and another phone may take its place
FROZEN_SECONDS = 3.0
SIDES = range(120, 4097)  # in pixels
_THUMBNAIL = 32
_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
_LIKENESS, _LEAD = 0.6, 0.25  # the correlation that shows a turn, and its lead over no turn


class FrameRefused(Exception):
    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


class PhoneCamera:
    """A `FrameSource` that outlives its closing. Any thread may `offer`."""

    def __init__(
        self, on_replaced: Callable[[], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._on_replaced, self._clock = on_replaced, clock
        self._offering, self._arrival = threading.Lock(), threading.Condition()
        self._decoder = MjpegDecoder(most_pixels=SIDES[-1] ** 2)
        self._newest: Shot | None = None
        self._sender: str | None = None
        self._jpeg, self._changed_at, self._heard_at = b"", 0.0, 0.0
        self._delay = float("inf")
        self._turns, self._thumbnail = 0, np.zeros((_THUMBNAIL, _THUMBNAIL), np.uint8)

    def offer(self, jpeg: bytes, sender: str, taken_at: float | None = None) -> None:
        """`taken_at` is in seconds, by the sender's own clock. Raises `FrameRefused`."""
        now = self._clock()
        with self._offering:
            is_other = self._sender not in (None, sender)
            if is_other and now - self._heard_at < SILENCE_SECONDS:
                raise FrameRefused("camera-taken", "another phone is the camera")
            frame = self._decoded(jpeg)
            if is_other:
                self._on_replaced()
            self._sender, self._heard_at = sender, now
            if jpeg != self._jpeg:
                self._jpeg, self._changed_at = jpeg, now
            # A frame that was stuck in a gap in the Wi-Fi shows the table as it no longer is.
            usual_delay, self._delay = self._delay, now - (now if taken_at is None else taken_at)
            is_late = self._delay > usual_delay + SILENCE_SECONDS
            if is_late or now - self._changed_at > FROZEN_SECONDS:
                return
            shot = Shot(now, self._turned_back(frame), may_repeat=True)
            with self._arrival:
                self._newest = shot
                self._arrival.notify()

    def read(self) -> Shot:
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest, SILENCE_SECONDS)
            shot, self._newest = self._newest, None
        if shot is None:
            raise PartFailed(Cause.WAITING, "no picture is coming from a phone")
        return shot

    def close(self) -> None: ...

    def _decoded(self, jpeg: bytes) -> Frame:
        frame = self._decoder.decode(jpeg)
        if frame is None or any(side not in SIDES for side in frame.shape[:2]):
            sides = f"{SIDES[0]} to {SIDES[-1]} pixels"
            raise FrameRefused("bad-frame", f"a frame is one whole JPEG, with sides of {sides}")
        return frame

    def _turned_back(self, frame: Frame) -> Frame:
        """A browser turns the picture with the screen, at random if the phone lies flat."""
        side = min(frame.shape[:2])
        top, left = ((length - side) // 2 for length in frame.shape[:2])
        middle = np.ascontiguousarray(frame[top : top + side : 4, left : left + side : 4, 1])
        small = cv2.resize(middle, self._thumbnail.shape, interpolation=cv2.INTER_AREA)
        turned = [np.rot90(small, turns).astype(np.uint8) for turns in range(4)]
        likeness = [
            cv2.matchTemplate(each, self._thumbnail, cv2.TM_CCOEFF_NORMED).item() for each in turned
        ]
        if max(likeness) > max(_LIKENESS, likeness[self._turns] + _LEAD):
            self._turns = int(np.argmax(likeness))
        self._thumbnail = turned[self._turns]
        return cast(Frame, cv2.rotate(frame, _TURNS[self._turns])) if self._turns else frame

"""A USB webcam, through OpenCV."""

import os
import sys
import time
from pathlib import Path
from typing import cast

import cv2

from hardware.events import Cause, PartFailed
from hardware.film import silence_video_logs
from hardware.frames import FRAMES_PER_SECOND, Frame, Shot
from hardware.system import on_raspberry_pi

DEVICES = Path("/dev")
WANTED_SIZE = (1280, 960)  # the driver gives its nearest, mostly 1280x720


def find_webcam() -> str | None:
    """The first webcam, by the name that it keeps when it is plugged in again."""
    if sys.platform != "linux":
        return "0"
    stable = sorted((DEVICES / "v4l" / "by-id").glob("*-video-index0"))
    if stable:
        return str(stable[0])
    # On a Pi the numbered devices are its own codecs and camera pipeline.
    plain = DEVICES / "video0"
    return str(plain) if plain.exists() and not on_raspberry_pi() else None


class Webcam:
    """`read` drains the driver's buffers, so reading without pause gives no old frame."""

    def __init__(self, device: str | None = None) -> None:
        """`device` is a path or a number; by default the first webcam."""
        device = device or find_webcam()
        if device is None:
            raise PartFailed(Cause.MISSING, "no USB webcam is connected")
        silence_video_logs()
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")
        if sys.platform == "linux":
            self._path: Path | None = (
                DEVICES / f"video{device}" if device.isdecimal() else Path(device)
            )
            self._check_access()
            self._video = cv2.VideoCapture(str(self._path), cv2.CAP_V4L2)
        else:
            self._path = None
            self._video = cv2.VideoCapture(int(device) if device.isdecimal() else device)
        self._name = f"the webcam {self._path or device}"
        if not self._video.isOpened():
            self.close()
            raise PartFailed(
                Cause.BUSY if self._path else Cause.MISSING,
                f"{self._name} cannot be opened; another program may be using it",
            )
        # The format comes first: raw frames of this size are too slow for USB 2.
        self._video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._video.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        self._video.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
        self._due = 0.0
        self._has_worked = False

    def read(self) -> Shot:
        while True:
            if not self._video.grab():
                raise self._failure()
            now = time.monotonic()
            if now < self._due:
                continue  # skipped without the cost of decoding it
            found, frame = self._video.retrieve()
            if found:  # else one torn frame, which cheap webcams send now and then
                self._has_worked = True
                period = 1 / FRAMES_PER_SECOND
                self._due = max(self._due + period, now + period / 2)
                return Shot(now, cast(Frame, frame))
            if self._due and now > self._due + 2:
                raise PartFailed(Cause.BROKEN, f"{self._name} sends only damaged frames")
            self._due = self._due or now

    def close(self) -> None:
        self._video.release()

    def _check_access(self) -> None:
        if self._path is None:
            return
        if not self._path.exists():
            raise PartFailed(Cause.MISSING, f"the webcam {self._path} is not plugged in")
        if not os.access(self._path, os.R_OK | os.W_OK):
            raise PartFailed(Cause.DENIED, f"this user may not open the webcam {self._path}")

    def _failure(self) -> PartFailed:
        self._check_access()
        if self._has_worked:
            return PartFailed(Cause.HUNG, f"{self._name} has stopped sending frames")
        return PartFailed(
            Cause.BUSY, f"{self._name} sends nothing; another program may be using it"
        )

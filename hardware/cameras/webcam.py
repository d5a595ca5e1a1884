"""A USB webcam, through OpenCV."""

import contextlib
import os
import time
from pathlib import Path
from typing import cast

import cv2

from hardware.cameras.frames import FRAMES_PER_SECOND, Frame, Shot
from hardware.cameras.v4l2 import Controls
from hardware.cameras.webcam_locks import WebcamLocks
from hardware.events import Cause, PartFailed
from hardware.host import host
from hardware.system import on_raspberry_pi

DEVICES = Path("/dev")
USUAL_SIZE = (1280, 960)  # the driver gives its nearest, mostly 1280x720
SIZE_FOR_DICE = (1920, 1080)
TORN_SECONDS = 4.0  # with no whole frame for so long, the camera is down
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")


def find_webcam() -> str | None:
    """The first webcam, by the name that it keeps when it is plugged in again."""
    if not host.is_linux:
        return "0"
    stable = sorted((DEVICES / "v4l" / "by-id").glob("*-video-index0"))
    if stable:
        return str(stable[0])
    # On a Pi the numbered devices are its own codecs and camera pipeline.
    plain = DEVICES / "video0"
    return str(plain) if plain.exists() and not on_raspberry_pi() else None


class Webcam:
    """`read` drains the driver's buffers, so reading without pause gives no old frame."""

    def __init__(
        self, device: str | None = None, *, mains_hz: int = 50, for_dice: bool = False
    ) -> None:
        """`device` is a path or a number; by default the first webcam."""
        device = device or find_webcam()
        if device is None:
            raise PartFailed(Cause.MISSING, "no USB webcam is connected")
        self._locks: WebcamLocks | None = None
        # OpenCV would print pages about a failure that we name in one line. Version 5 moved this.
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")
        api = getattr(cv2, host.webcam_api)
        if host.is_linux:
            self._path: Path | None = (
                DEVICES / f"video{device}" if device.isdecimal() else Path(device)
            )
            self._check_access()
            self._video = cv2.VideoCapture(str(self._path), api)
        else:
            self._path = None
            self._video = cv2.VideoCapture(int(device) if device.isdecimal() else device, api)
        self._name = f"the webcam {self._path or device}"
        if not self._video.isOpened():
            self.close()
            if self._path is None:  # these systems do not say why
                why = "it is not connected, is in use, or has not been allowed"
                raise PartFailed(Cause.MISSING, f"{self._name} cannot be opened: {why}")
            why = "another program may be using it"
            raise PartFailed(Cause.BUSY, f"{self._name} cannot be opened; {why}")
        # The format comes first: raw frames of this size are too slow for USB 2.
        self._video.set(cv2.CAP_PROP_FOURCC, _MJPG)
        width, height = SIZE_FOR_DICE if for_dice else USUAL_SIZE
        self._video.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        self._video.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        if self._path:
            if self._video.get(cv2.CAP_PROP_FOURCC) == _MJPG:
                self._video.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # `retrieve` then gives the JPEG
            with contextlib.suppress(OSError):
                self._locks = WebcamLocks(Controls(self._path), mains_hz)
        from hardware.cameras.mjpeg import (
            MjpegDecoder,  # FFmpeg takes memory that only a webcam needs
        )

        self._decoder = MjpegDecoder()
        self._due = 0.0
        self._has_worked = False

    def read(self) -> Shot:
        torn_since = None
        while True:
            if not self._video.grab():
                raise self._failure()
            now = time.monotonic()
            if now < self._due:
                continue  # skipped without the cost of decoding it
            if (frame := self._retrieve()) is not None:
                break
            torn_since = torn_since or now
            if now > torn_since + TORN_SECONDS:
                raise PartFailed(Cause.BROKEN, f"{self._name} sends only damaged frames")
        self._has_worked = True
        period = 1 / FRAMES_PER_SECOND
        self._due = max(self._due + period, now + period / 2)
        if self._locks:
            self._locks.follow(frame)
        return Shot(now, frame)

    def close(self) -> None:
        if locks := self._locks:
            self._locks = None
            locks.close()
        self._video.release()

    def _retrieve(self) -> Frame | None:
        """None for a torn frame, which cheap webcams send now and then."""
        try:
            found, data = self._video.retrieve()
        except cv2.error:
            return None
        if not found or data is None:
            return None
        return cast(Frame, data) if data.ndim == 3 else self._decoder.decode(data.tobytes())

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

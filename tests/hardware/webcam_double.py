"""A stand-in for a USB webcam: OpenCV's V4L2 capture, and the kernel's control calls."""

import errno
import struct
import types

import cv2
import numpy as np

from hardware.cameras import v4l2, webcam
from hardware.cameras.v4l2 import Control

MJPG, YUYV = (cv2.VideoWriter.fourcc(*name) for name in ("MJPG", "YUYV"))
SIZES = (640, 480), (1280, 720), (1920, 1080)
SHRUNK = 8  # the pictures are this many times smaller than their size says, to save time
SWITCH_OF = {
    Control.FOCUS_ABSOLUTE: (Control.FOCUS_AUTOMATIC_CONTINUOUS, 1),
    Control.EXPOSURE_TIME_ABSOLUTE: (Control.AUTO_EXPOSURE, 3),
    Control.WHITE_BALANCE_TEMPERATURE: (Control.WHITE_BALANCE_AUTOMATIC, 1),
}


class Usb:
    """The camera and the room. Time passes only as frames are grabbed, 30 to the second."""

    def __init__(self):
        self.formats, self.streaming = [YUYV, MJPG], True
        self.format, self.size, self.grabbed = YUYV, SIZES[0], 0
        self.tear = lambda jpeg: jpeg
        self.stale = set()  # controls that report their last manual value while automatic
        self.right = dict(zip(SWITCH_OF, (30, 200, 4000), strict=True))  # what the room needs
        self.controls = dict(SWITCH_OF.values()) | {Control.POWER_LINE_FREQUENCY: 0}
        self.controls |= dict(zip(SWITCH_OF, (0, 50, 6500), strict=True))
        squares = np.random.default_rng(1).integers(70, 150, (12, 16, 1), np.uint8)
        self._scene = squares.repeat(3, axis=2)

    def install(self, monkeypatch):
        monkeypatch.setattr(cv2, "VideoCapture", lambda path, backend: Capture(self, backend))
        monkeypatch.setattr(v4l2, "host", self)
        clock = types.SimpleNamespace(monotonic=lambda: 1000 + self.grabbed / 30)
        monkeypatch.setattr(webcam, "time", clock)
        return self

    def is_automatic(self, control):
        switch, on = SWITCH_OF[control]
        return self.controls.get(switch, on) == on

    def ioctl(self, file, request, argument):
        control, value = struct.unpack("Ii", argument)
        if control not in self.controls:
            raise OSError(errno.EINVAL, "Invalid argument")
        automatic = control in SWITCH_OF and self.is_automatic(control)
        if request == 0xC008561B:
            known = self.right if automatic and control not in self.stale else self.controls
            return struct.pack("Ii", control, known[control])
        assert request == 0xC008561C
        if automatic:
            raise OSError(errno.EACCES, "Permission denied")
        if control == Control.AUTO_EXPOSURE and value not in (1, 3):
            raise OSError(errno.EINVAL, "Invalid argument")
        self.controls[control] = value
        return argument

    def picture(self):
        focus, exposure, balance = (
            1 if self.is_automatic(control) else self.controls[control] / right
            for control, right in self.right.items()
        )
        size = [length // SHRUNK for length in self.size]
        picture = cv2.resize(self._scene, size, interpolation=cv2.INTER_NEAREST)
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + 3 * abs(focus - 1))
        gains = np.array([1 / balance, 1, balance]) ** 0.45 * exposure**0.45
        return np.minimum(picture * gains, 255).astype(np.uint8)


class Capture:
    def __init__(self, usb, backend):
        assert backend == cv2.CAP_V4L2
        self._usb, self._converts, self._wanted = usb, True, {}
        usb.format, usb.size = usb.formats[0], SIZES[0]

    def isOpened(self):
        return True

    def get(self, name):
        assert name == cv2.CAP_PROP_FOURCC
        return float(self._usb.format)

    def set(self, name, value):
        usb = self._usb
        if name == cv2.CAP_PROP_FOURCC:
            usb.format = value if value in usb.formats else usb.format
        elif name == cv2.CAP_PROP_CONVERT_RGB:
            self._converts = bool(value)
        else:
            self._wanted[name] = value
        if name == cv2.CAP_PROP_FRAME_HEIGHT:
            wanted = self._wanted[cv2.CAP_PROP_FRAME_WIDTH], value
            sizes = SIZES if usb.format == MJPG else SIZES[:1]  # all that USB 2 can carry raw
            usb.size = min(sizes, key=lambda size: np.abs(np.subtract(size, wanted)).sum())
        return True

    def grab(self):
        self._usb.grabbed += 1
        return self._usb.streaming

    def retrieve(self):
        """Never False. A torn JPEG raises, gives None, or gives a picture that is part garbage."""
        picture = self._usb.picture()
        if self._usb.format != MJPG:
            return True, picture if self._converts else picture[..., :2].reshape(1, -1)
        jpeg = np.frombuffer(self._usb.tear(cv2.imencode(".jpg", picture)[1].tobytes()), np.uint8)
        if self._converts:
            return True, cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
        return True, jpeg.reshape(1, -1) if len(jpeg) else None

    def release(self):
        pass

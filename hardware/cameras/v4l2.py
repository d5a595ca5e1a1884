"""A webcam's V4L2 controls. OpenCV cannot set the mains frequency, or say which ones exist."""

import os
import struct
from enum import IntEnum
from pathlib import Path

from hardware.host import host

_GET, _SET = 0xC008561B, 0xC008561C  # VIDIOC_G_CTRL and VIDIOC_S_CTRL
_CONTROL = struct.Struct("Ii")  # struct v4l2_control


class Control(IntEnum):
    """Named as `v4l2-ctl --list-ctrls` names them."""

    WHITE_BALANCE_AUTOMATIC = 0x98090C
    POWER_LINE_FREQUENCY = 0x980918
    WHITE_BALANCE_TEMPERATURE = 0x98091A
    AUTO_EXPOSURE = 0x9A0901
    EXPOSURE_TIME_ABSOLUTE = 0x9A0902  # in tenths of a millisecond
    FOCUS_ABSOLUTE = 0x9A090A
    FOCUS_AUTOMATIC_CONTINUOUS = 0x9A090C


class Controls:
    """Only opening raises: most webcams lack some controls, or refuse some values."""

    def __init__(self, device: Path) -> None:
        self._file = os.open(device, os.O_RDWR)

    def get(self, control: Control) -> int | None:
        try:
            answer = host.ioctl(self._file, _GET, _CONTROL.pack(control, 0))
        except OSError:
            return None
        return int(_CONTROL.unpack(answer)[1])

    def set(self, control: Control, value: int) -> bool:
        try:
            host.ioctl(self._file, _SET, _CONTROL.pack(control, value))
        except OSError:
            return False
        return True

    def close(self) -> None:
        os.close(self._file)

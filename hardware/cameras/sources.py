"""The kinds of camera that a user can choose. The page feeds "phone", and the rest open here.

Drivers are imported as they are opened, so that reading the settings loads none.
"""

import re
from functools import partial
from typing import TYPE_CHECKING

from hardware.events import Cause, PartFailed
from hardware.system import on_raspberry_pi

if TYPE_CHECKING:
    from hardware.cameras.frames import FrameSource

NAMES = ("auto", "pi", "usb", "phone")
OTHER_CHOICES = "a webcam's number or path, or a stream's http:// or rtsp:// address"
_ADDRESS = re.compile(r"(https?|rtsps?)://.", re.IGNORECASE)
_PASSWORD = re.compile(
    r"(?<=://).*(?=@)|[^\s/:\"]{2,}:(?!//)\S*(?=@)|(?<=[?&_;/])(pass\w*|pwd|token)=[^\s&\"]*",
    re.IGNORECASE,
)


def is_device_or_address(choice: str) -> bool:
    return choice.isdecimal() or choice.startswith("/") or bool(_ADDRESS.match(choice))


def without_passwords(text: str) -> str:
    """For a message that may quote a camera's address, even a mistyped one."""
    return _PASSWORD.sub("***", text)


def open_camera(
    choice: str, *, focus_metres: float, mains_hz: int, for_dice: bool = False
) -> "FrameSource":
    """`for_dice` asks for the larger frames that thrown dice need."""
    if _ADDRESS.match(choice):
        from hardware.cameras.network import NetworkCamera

        return NetworkCamera(choice)

    from hardware.cameras.picamera import PiCamera
    from hardware.cameras.webcam import Webcam, find_webcam

    webcam = partial(Webcam, mains_hz=mains_hz, for_dice=for_dice)
    if choice not in ("auto", "pi"):
        return webcam(None if choice == "usb" else choice)
    if choice == "auto" and not on_raspberry_pi():
        return webcam()
    try:
        return PiCamera(focus_metres=focus_metres, mains_hz=mains_hz, for_dice=for_dice)
    except PartFailed as failure:
        absent = failure.cause in (Cause.MISSING, Cause.NO_DRIVER)
        if choice == "auto" and absent and find_webcam():
            return webcam()
        raise

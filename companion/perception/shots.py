"""Frames from the box's camera, for a command that looks at the board once."""

import time
from collections.abc import Iterator

from companion.runtime.box import Box
from hardware.cameras.frames import Shot

OPENING_SECONDS = 30.0
SETTLING_SECONDS = 2.5  # for the exposure
LOOKING_SECONDS = 8.0


def settled_shots(box: Box) -> Iterator[Shot]:
    """A few seconds' worth, once the camera has opened and settled. They end if it fails."""
    camera = box.camera
    if not camera.health.known.wait(OPENING_SECONDS) or camera.health.fault:
        return
    time.sleep(SETTLING_SECONDS)
    deadline = time.monotonic() + LOOKING_SECONDS
    while time.monotonic() < deadline and not camera.health.fault:
        if shot := camera.take():
            yield shot
        time.sleep(0.02)

"""Opens the GPIO chip behind the Pi's header, whatever number the kernel has given it."""

import contextlib
import importlib
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from hardware.events import Cause, PartFailed

DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4, older


def open_header() -> Any:
    """A gpiozero pin factory on lgpio. Raises `PartFailed`, or whatever the libraries raise."""
    # Importing lgpio makes a pipe in the working directory.
    elsewhere = "lgpio" not in sys.modules and not os.access(".", os.W_OK)
    with contextlib.chdir(tempfile.gettempdir()) if elsewhere else contextlib.nullcontext():
        lgpio = importlib.import_module("lgpio")
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        """gpiozero 2.0.1 ignores its `chip` argument, so its constructor is passed over."""

        def __init__(self, chip: int) -> None:
            super(LGPIOFactory, self).__init__()
            self._handle, self._chip, self.pin_class = lgpio.gpiochip_open(chip), chip, LGPIOPin

    return HeaderFactory(_header_chip(lgpio))


def _header_chip(lgpio: Any) -> int:
    names = (path.name.removeprefix("gpiochip") for path in DEVICES.glob("gpiochip*"))
    labels, forbidden = [], []
    for chip in sorted(int(name) for name in names if name.isdecimal()):
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:  # it gives no reason, but the device is there
            forbidden.append(f"{DEVICES}/gpiochip{chip}")
            continue
        try:
            labels.append(lgpio.gpio_get_chip_info(handle)[3])
        finally:
            lgpio.gpiochip_close(handle)
        if labels[-1] in HEADER_LABELS:
            return chip
    if forbidden:
        raise PartFailed(Cause.DENIED, f"this user may not open {', '.join(forbidden)}")
    found = ", ".join(labels) or "none"
    raise PartFailed(Cause.BROKEN, f"no GPIO chip belongs to the header (found: {found})")

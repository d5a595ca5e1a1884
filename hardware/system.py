"""The computer itself: systemd, and switching off."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

from hardware.events import Cause, PartFailed
from hardware.host import host

MODEL_FILE = Path("/proc/device-tree/model")


def on_raspberry_pi() -> bool:
    try:
        return b"Raspberry Pi" in MODEL_FILE.read_bytes()
    except OSError:
        return False


def is_appliance() -> bool:
    """Whether this is the installed service, whose unit says so."""
    return os.environ.get("BGREF_APPLIANCE") == "1"


class Watchdog:
    """Tells systemd that the loop is alive. Does nothing outside a service."""

    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        self._next_beat = 0.0

    @property
    def supervised(self) -> bool:
        return bool(self._address)

    def beat(self) -> None:
        """Signals life; call it on every turn of the loop. The first beat says that it is ready."""
        now = time.monotonic()
        if now >= self._next_beat:
            self._next_beat = now + 2
            self._notify("READY=1\nWATCHDOG=1")

    def stopping(self) -> None:
        self._notify("STOPPING=1")

    def restart(self) -> None:
        """Ends this process as `systemctl stop` would, if systemd is there to start another."""
        if self.supervised:
            os.kill(os.getpid(), signal.SIGTERM)

    def _notify(self, message: str) -> None:
        if not self._address:
            return
        address = "\0" + self._address[1:] if self._address[0] == "@" else self._address
        with (
            contextlib.suppress(OSError),
            socket.socket(host.local_sockets, socket.SOCK_DGRAM) as sock,
        ):
            sock.setblocking(False)
            sock.sendto(message.encode(), address)


def switch_off() -> bool:
    """Powers the installed box down. Answers False anywhere else: a laptop should only quit.

    Raises `PartFailed` if the system refuses.
    """
    if not is_appliance():
        return False
    command = ["systemctl", "--no-ask-password", "poweroff"]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=10, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise PartFailed(Cause.BROKEN, f"cannot switch off: {error}") from error
    if done.returncode:
        raise PartFailed(Cause.DENIED, f"cannot switch off: {done.stderr}")
    return True

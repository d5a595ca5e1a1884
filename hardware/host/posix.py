"""Linux and macOS."""

import contextlib
import fcntl
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import termios
import tty
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

assert sys.platform != "win32"  # which also tells mypy

_MAC_VOICES = {
    "de": "Anna",
    "el": "Melina",
    "en": "Samantha",
    "es": "Paulina",
    "fr": "Thomas",
    "nb": "Nora",
    "tr": "Yelda",
}


class _Posix:
    stop_signals = signal.SIGTERM, signal.SIGINT, signal.SIGHUP
    local_sockets = socket.AF_UNIX
    replace = staticmethod(Path.replace)

    def start(self) -> list[str]:
        """Prepares the process, and answers its command line."""
        return sys.argv[1:]

    @contextlib.contextmanager
    def keys(self, file: int, seconds: float) -> Iterator[Callable[[], bytes | None]]:
        """A function that waits `seconds` for keys: None if none came, and empty at the end."""

        def read() -> bytes | None:
            return os.read(file, 64) if select.select([file], [], [], seconds)[0] else None

        if not os.isatty(file):
            yield read
            return
        if _in_background(file):
            raise OSError("touching the terminal would stop the process")
        mode = None
        with contextlib.suppress(termios.error):  # the terminal may be closed at any time
            mode = termios.tcgetattr(file)
            tty.setcbreak(file)
        try:
            yield read
        finally:
            with contextlib.suppress(termios.error):
                if mode:
                    termios.tcsetattr(file, termios.TCSANOW, mode)

    def start_in_background(
        self, command: list[str], niceness: int, **options: Any
    ) -> subprocess.Popen[bytes]:
        """At low priority, and out of the reach of Ctrl-C, which is for bgref."""
        nice = ["nice", "-n", str(niceness)] if shutil.which("nice") else []
        return subprocess.Popen([*nice, *command], process_group=0, **options)

    def ioctl(self, file: int, request: int, argument: bytes) -> bytes:
        return fcntl.ioctl(file, request, argument)

    @contextlib.contextmanager
    def as_owner_of(self, folder: Path) -> Iterator[None]:
        """Lets root act as the folder's owner, since root's files would lock the service out."""
        owner = folder.stat() if os.geteuid() == 0 and folder.exists() else None
        if owner is None or owner.st_uid == 0:
            yield
            return
        group = os.getegid()
        os.setegid(owner.st_gid)
        os.seteuid(owner.st_uid)
        try:
            yield
        finally:
            os.seteuid(0)
            os.setegid(group)


class Linux(_Posix):
    is_linux = True
    webcam_api = "CAP_V4L2"  # in OpenCV
    voice_name = "espeak-ng"
    camera_cure = "Plug in a webcam, or switch off and connect a camera module."
    sound_cure = (
        "Plug in a USB speaker, raise the level in alsamixer, "
        "or set speech.device to a name from aplay -L."
    )
    firewall_cure = "with ufw, sudo ufw allow {first}:{last}/tcp"

    def has_desktop(self) -> bool:
        return bool({"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ})

    def speech_command(self, wav: Path, language: str, words_per_minute: int) -> list[str] | None:
        """Has the system's own voice speak its standard input into `wav`. Linux has none."""
        return None

    @contextlib.contextmanager
    def player(self, wav: bytes, device: str) -> Iterator[tuple[list[str], bytes]]:
        """A command that plays the sound, and its standard input."""
        yield ["aplay", "-q", f"--device={device}", "-"], wav


class MacOS(_Posix):
    is_linux = False
    webcam_api = "CAP_AVFOUNDATION"
    voice_name = "say"
    camera_cure = (
        "Connect a webcam, close other programs that use it, and allow your terminal under "
        "System Settings, Privacy & Security, Camera."
    )
    sound_cure = "Choose an output, and raise its volume, under System Settings, Sound."
    firewall_cure = "allow Python under System Settings, Network, Firewall, Options"

    def has_desktop(self) -> bool:
        return True

    def speech_command(self, wav: Path, language: str, words_per_minute: int) -> list[str] | None:
        voice = ["-v", _MAC_VOICES[language]] if language in _MAC_VOICES else []
        output = ["--file-format=WAVE", "--data-format=LEI16@22050", "-o", str(wav)]
        return ["say", *voice, "-r", str(words_per_minute), *output, "-f", "-"]

    @contextlib.contextmanager
    def player(self, wav: bytes, device: str) -> Iterator[tuple[list[str], bytes]]:
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            file.write(wav)
            file.flush()
            yield ["afplay", file.name], b""


def _in_background(terminal: int) -> bool:
    try:
        return os.tcgetpgrp(terminal) not in (0, os.getpgrp())
    except OSError:  # not this process's controlling terminal
        return False

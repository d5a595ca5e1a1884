"""Windows. `posix.py` says what each method is for."""

import _winapi
import contextlib
import ctypes
import glob
import io
import mimetypes
import msvcrt
import os
import signal
import socket
import stat
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

assert sys.platform == "win32"  # which also tells mypy

_ESCAPE_CODES = 0x4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
_SPEAK = """
$ErrorActionPreference = 'Stop'
Add-Type -AssemblyName System.Speech
$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer
$voice.GetInstalledVoices().VoiceInfo | Where-Object {{ $_.Culture.Name -like '{language}*' }} |
    Select-Object -First 1 | ForEach-Object {{ $voice.SelectVoice($_.Name) }}
$voice.Rate = {rate}
$voice.SetOutputToWaveFile('{name}')
$voice.Speak([IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd())
$voice.Dispose()
"""
_PLAY = "import sys, winsound as w; w.PlaySound(sys.stdin.buffer.read(), w.SND_MEMORY)"


class Windows:
    is_linux = False
    webcam_api = "CAP_MSMF"
    voice_name = "Windows' own voice"
    camera_cure = (
        "Connect a webcam, close other programs that use it, and allow desktop apps under "
        "Settings, Privacy & security, Camera."
    )
    sound_cure = "Choose an output, and raise its volume, under Settings, System, Sound."
    firewall_cure = (
        "mark the Wi-Fi as private under Settings, Network & internet, and tick Python under "
        "Windows Security, Firewall, Allow an app"
    )
    stop_signals = signal.SIGTERM, signal.SIGINT, signal.SIGBREAK
    local_sockets = socket.AF_UNSPEC  # only systemd is spoken to over them

    def start(self) -> list[str]:
        # Without this, OpenCV takes up to a minute to open some webcams.
        os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
        # The registry often calls these plain text, which a browser will not run.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("text/css", ".css")
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
                console, mode = ctypes.windll.kernel32, ctypes.c_ulong()
                handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
                if console.GetConsoleMode(handle, ctypes.byref(mode)):
                    console.SetConsoleMode(handle, mode.value | _ESCAPE_CODES)
        return [name for word in sys.argv[1:] for name in _expanded(word)]

    @contextlib.contextmanager
    def keys(self, file: int, seconds: float) -> Iterator[Callable[[], bytes | None]]:
        def read() -> bytes | None:
            if os.isatty(file):
                if msvcrt.kbhit():
                    key = msvcrt.getch()
                    if key not in (b"\0", b"\xe0"):
                        return key
                    msvcrt.getch()  # an arrow or a function key, whose second byte is a letter
            # While a read waits on standard input, Windows can load no library.
            elif not is_pipe or _winapi.PeekNamedPipe(msvcrt.get_osfhandle(file))[0]:
                return os.read(file, 64)
            time.sleep(seconds)
            return None

        is_pipe = stat.S_ISFIFO(os.fstat(file).st_mode)
        yield read

    def as_owner_of(self, folder: Path) -> contextlib.nullcontext[None]:
        return contextlib.nullcontext()

    def replace(self, source: Path, target: Path) -> Path:
        """Tries for a second, since Windows replaces no file that somebody is reading."""
        for _ in range(20):
            with contextlib.suppress(PermissionError):
                return source.replace(target)
            time.sleep(0.05)
        return source.replace(target)

    def start_in_background(
        self, command: list[str], niceness: int, **options: Any
    ) -> subprocess.Popen[bytes]:
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if niceness else 0
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | priority
        return subprocess.Popen(command, creationflags=flags, **options)

    def ioctl(self, file: int, request: int, argument: bytes) -> bytes:
        raise OSError("Windows has no ioctl")

    def has_desktop(self) -> bool:
        return True

    def speech_command(self, wav: Path, language: str, words_per_minute: int) -> list[str] | None:
        """The command must run in the folder of `wav`, so that no path needs quoting."""
        rate = min(max(round((words_per_minute - 160) / 20), -10), 10)
        script = _SPEAK.format(language=language, rate=rate, name=wav.name)
        return ["powershell", "-NoProfile", "-NonInteractive", "-Command", script]

    @contextlib.contextmanager
    def player(self, wav: bytes, device: str) -> Iterator[tuple[list[str], bytes]]:
        yield [sys.executable, "-I", "-S", "-c", _PLAY], wav


def _expanded(word: str) -> list[str]:
    """The files that a word with a * stands for, which the shell leaves to the program."""
    pattern = glob.escape(word).replace("[*]", "*")
    return sorted(glob.glob(pattern)) or [word] if "*" in word else [word]  # noqa: PTH207

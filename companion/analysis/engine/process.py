"""The GNU Backgammon process: started at the first question, and started again if it is lost."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import threading
from enum import StrEnum
from pathlib import Path
from typing import Any

from companion.system.errors import BadInput

Json = dict[str, Any]

_DEBIAN_GAMES = "/usr/games"  # not on a service's PATH
_SCRIPT = Path(__file__).with_name("gnubg_script.py")


class EngineTrouble(StrEnum):
    ABSENT = "absent"
    SLOW = "slow"
    DIED = "died"


class EngineError(BadInput):
    """GNU Backgammon gave no answer. The next question starts it afresh."""

    def __init__(self, trouble: EngineTrouble, message: str) -> None:
        super().__init__(message)
        self.trouble = trouble


def find_gnubg() -> str:
    """The program's path. Raises `EngineError`, saying how to install it, if there is none."""
    path = os.pathsep.join((os.environ.get("PATH", os.defpath), _DEBIAN_GAMES))
    if program := shutil.which("gnubg", path=path):
        return program
    message = "this needs GNU Backgammon; install it with: sudo apt install gnubg"
    raise EngineError(EngineTrouble.ABSENT, message)


class GnubgProcess:
    """Answers one question at a time, from any thread."""

    def __init__(self, *, niceness: int, timeout: float) -> None:
        self._niceness, self._timeout = niceness, timeout
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._link: socket.socket | None = None

    @property
    def pid(self) -> int | None:
        return process.pid if (process := self._process) else None

    def ask(self, request: Json) -> Json:
        with self._lock:
            try:
                if self._process and self._process.poll() is not None:
                    self._stop()
                link = self._link or self._start()
                link.sendall(json.dumps(request).encode() + b"\n")
                answer = _receive(link)
            except TimeoutError:
                self._stop()
                message = f"GNU Backgammon gave no answer within {self._timeout:g} seconds"
                raise EngineError(EngineTrouble.SLOW, message) from None
            except (OSError, ValueError) as error:
                self._stop()
                message = f"GNU Backgammon stopped: {getattr(error, 'strerror', None) or error}"
                raise EngineError(EngineTrouble.DIED, message) from None
        if "error" in answer:
            raise EngineError(EngineTrouble.DIED, f"GNU Backgammon failed: {answer['error']}")
        return answer

    def close(self) -> None:
        """Ends the process, and with it any question that another thread is waiting on."""
        if process := self._process:
            process.kill()
        with self._lock:
            self._stop()

    def _start(self) -> socket.socket:
        program = find_gnubg()
        nice = ["nice", "-n", str(self._niceness)] if shutil.which("nice") else []
        self._link, theirs = socket.socketpair()
        self._link.settimeout(self._timeout)
        # It writes to its settings folder as it starts, and never afterwards.
        with tempfile.TemporaryDirectory(prefix="bgref-engine-") as folder:
            with theirs:
                shutil.copy(_SCRIPT, folder)
                options = ["--tty", "--quiet", "--no-rc", "--prefsdir", folder]
                self._process = subprocess.Popen(
                    [*nice, program, *options, "--python", _SCRIPT.name],
                    cwd=folder,
                    env=_environment(theirs.fileno()),
                    pass_fds=[theirs.fileno()],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    process_group=0,  # Ctrl-C is for bgref, which then closes the engine
                )
            _receive(self._link)
        return self._link

    def _stop(self) -> None:
        if self._link:
            self._link.close()
        if self._process:
            self._process.kill()
            self._process.wait()
        self._link = self._process = None


def _environment(socket_number: int) -> dict[str, str]:
    """Without our Python's settings, which would mislead the one inside GNU Backgammon."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return kept | {"LC_ALL": "C.UTF-8", "LANGUAGE": "C", "BGREF_ENGINE_SOCKET": str(socket_number)}


def _receive(link: socket.socket) -> Json:
    data = b""
    while not data.endswith(b"\n"):
        if not (more := link.recv(1 << 16)):
            raise ConnectionError("it ended without an answer")
        data += more
    answer: Json = json.loads(data)
    return answer

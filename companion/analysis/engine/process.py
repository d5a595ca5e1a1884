"""The engine's process: started at the first question, and started again if it is lost.

Either engine says `{}` when it is ready, and then answers each line of JSON with another.
"""

import contextlib
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from enum import StrEnum
from pathlib import Path
from typing import Any

from companion.system.errors import BadInput
from hardware.host import host

Json = dict[str, Any]

GNUBG, BGSAGE = "GNU Backgammon", "bgsage"
_DEBIAN_GAMES = "/usr/games"  # not on a service's PATH
_SCRIPT = Path(__file__).with_name("gnubg_script.py")


class EngineTrouble(StrEnum):
    ABSENT = "absent"
    SLOW = "slow"
    DIED = "died"


class EngineError(BadInput):
    """The engine gave no answer. The next question starts it afresh."""

    def __init__(self, trouble: EngineTrouble, message: str) -> None:
        super().__init__(message)
        self.trouble = trouble


def find_gnubg() -> str | None:
    path = os.pathsep.join((os.environ.get("PATH", os.defpath), _DEBIAN_GAMES))
    return shutil.which("gnubg", path=path)


def find_engine() -> str:
    """The name of the engine to use. Raises `EngineError`, saying how to get one."""
    present = {"gnubg": find_gnubg(), "bgsage": importlib.util.find_spec("bgsage")}
    # Only Linux's builds of GNU Backgammon are known to have the Python that its script needs.
    order = ["gnubg", "bgsage"] if host.is_linux else ["bgsage", "gnubg"]
    if chosen := os.environ.get("BGREF_ENGINE", "").strip().lower():
        if not present.get(chosen):
            message = f"BGREF_ENGINE is {chosen}; it must be gnubg or bgsage, and be installed"
            raise EngineError(EngineTrouble.ABSENT, message)
        order = [chosen]
    for engine in filter(present.get, order):
        return GNUBG if engine == "gnubg" else BGSAGE
    cure = (
        "sudo apt install gnubg" if host.is_linux else "pip install bgsage, on Python 3.11 to 3.14"
    )
    raise EngineError(EngineTrouble.ABSENT, f"this needs an engine; install one with: {cure}")


class EngineProcess:
    """Answers one question at a time, from any thread."""

    def __init__(self, *, niceness: int, timeout: float) -> None:
        self._niceness, self._timeout = niceness, timeout
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self.name = ""  # of the engine that was last started

    @property
    def pid(self) -> int | None:
        return process.pid if (process := self._process) else None

    def ask(self, request: Json) -> Json:
        with self._lock:
            try:
                if self._process and self._process.poll() is not None:
                    self._stop()
                process = self._process or self._start()
                assert process.stdin
                process.stdin.write(json.dumps(request).encode() + b"\n")
                process.stdin.flush()
                answer = self._receive(process)
            except TimeoutError:
                self._stop()
                seconds = f"{self._timeout:g}"
                message = f"the engine {self.name} gave no answer within {seconds} seconds"
                raise EngineError(EngineTrouble.SLOW, message) from None
            except (OSError, ValueError) as error:
                self._stop()
                why = getattr(error, "strerror", None) or error
                message = f"the engine {self.name} stopped: {why}"
                raise EngineError(EngineTrouble.DIED, message) from None
        if "error" in answer:
            raise EngineError(
                EngineTrouble.DIED, f"the engine {self.name} failed: {answer['error']}"
            )
        return answer

    def close(self) -> None:
        """Ends the process, and with it any question that another thread is waiting on."""
        if process := self._process:
            process.kill()
        with self._lock:
            self._stop()

    def _start(self) -> subprocess.Popen[bytes]:
        self.name = find_engine()
        if self.name == BGSAGE:
            return self._run([sys.executable, "-P", "-m", f"{__package__}.bgsage_script"])
        # It writes to its settings folder as it starts, and never afterwards.
        with tempfile.TemporaryDirectory(prefix="bgref-engine-") as folder:
            shutil.copy(_SCRIPT, folder)
            options = [
                "--tty",
                "--quiet",
                "--no-rc",
                "--prefsdir",
                folder,
                "--python",
                _SCRIPT.name,
            ]
            return self._run([str(find_gnubg()), *options], cwd=folder, env=_gnubg_environment())

    def _run(self, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self._process = host.start_in_background(command, self._niceness, **pipes, **options)
        self._receive(self._process)
        return self._process

    def _receive(self, process: subprocess.Popen[bytes]) -> Json:
        """Lines that are no answer, such as a greeting, are passed over."""
        assert process.stdout
        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            process.kill()

        timer = threading.Timer(self._timeout, give_up)
        timer.daemon = True
        timer.start()
        try:
            for line in process.stdout:
                if line.startswith(b"{"):
                    return dict(json.loads(line))
        finally:
            timer.cancel()
        raise TimeoutError if is_late.is_set() else ConnectionError("it ended without an answer")

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:  # which closes the pipes, and waits
                process.kill()


def _gnubg_environment() -> dict[str, str]:
    """Without our Python's settings, which would mislead the one inside GNU Backgammon."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return kept | {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"}

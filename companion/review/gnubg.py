"""Runs GNU Backgammon's analysis as a process that gives way to everything else."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from companion.errors import BadInput

_DEBIAN_GAMES = "/usr/games"  # not on a service's PATH
_POLL_SECONDS = 0.1

# Runs in GNU Backgammon's own Python, in the folder that holds the files.
_SCRIPT = """
import json
import gnubg

with open("commands.json") as file:
    for command in json.load(file):
        gnubg.command(command)
with open("analysis.json", "w") as file:
    json.dump(gnubg.match(boards=0, statistics=1), file)
"""


class ReviewError(BadInput):
    """The match cannot be reviewed. The message says why."""


class ReviewCancelled(Exception):
    """The caller asked for the review to stop."""


def find_gnubg() -> str:
    """The program's path. Raises `ReviewError`, saying how to install it, if there is none."""
    path = os.pathsep.join((os.environ.get("PATH", os.defpath), _DEBIAN_GAMES))
    if program := shutil.which("gnubg", path=path):
        return program
    raise ReviewError("a review needs GNU Backgammon; install it with: sudo apt install gnubg")


def analyse(
    mat: str, settings: Sequence[str], *, must_wait: Callable[[], bool], cancel: threading.Event
) -> dict[str, Any]:
    """The analysed match, as GNU Backgammon's `match()` gives it."""
    program = find_gnubg()
    commands = ["set display off", "set threads 1", *settings, "import mat match.mat"]
    try:
        with tempfile.TemporaryDirectory(prefix="bgref-review-") as name:
            folder = Path(name)
            (folder / "match.mat").write_text(mat, encoding="utf-8")
            (folder / "commands.json").write_text(json.dumps([*commands, "analyse match"]))
            (folder / "script.py").write_text(_SCRIPT)
            options = ["--tty", "--quiet", "--no-rc", "--prefsdir", name, "--python", "script.py"]
            status = _run([*_lowest_priority(), program, *options], folder, must_wait, cancel)
            return _result(folder, status)
    except OSError as error:
        raise ReviewError(f"GNU Backgammon could not be run: {error.strerror}") from None


def _lowest_priority() -> list[str]:
    idle = ["chrt", "--idle", "0"] if shutil.which("chrt") else []
    return ["nice", "-n", "19", *idle] if shutil.which("nice") else idle


def _run(
    command: list[str], folder: Path, must_wait: Callable[[], bool], cancel: threading.Event
) -> int:
    while must_wait() and not cancel.wait(_POLL_SECONDS):
        pass
    # In a group of its own, a stopped process is ended by the kernel if this one dies.
    with (
        (folder / "output.txt").open("wb") as output,
        subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            process_group=0,
        ) as process,
    ):
        try:
            is_stopped = False
            while process.poll() is None:
                if cancel.wait(_POLL_SECONDS):
                    raise ReviewCancelled
                if must_wait() != is_stopped:
                    is_stopped = not is_stopped
                    process.send_signal(signal.SIGSTOP if is_stopped else signal.SIGCONT)
            return process.returncode
        finally:
            process.kill()


def _result(folder: Path, status: int) -> dict[str, Any]:
    try:
        analysis = json.loads((folder / "analysis.json").read_text())
    except (FileNotFoundError, ValueError):
        analysis = None
    if isinstance(analysis, dict):
        return analysis
    said = (folder / "output.txt").read_text(errors="replace").strip().rpartition("\n")[2]
    raise ReviewError(f"GNU Backgammon gave no analysis (exit status {status}): {said[:200]}")

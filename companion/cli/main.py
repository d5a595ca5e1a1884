"""The `bgref` command."""

import argparse
import importlib
import os
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from companion.system.errors import BadInput
from hardware.cameras.sources import without_passwords
from hardware.host import host

COMMANDS = {
    "play": "referee a game on the board under the camera",
    "demo": "referee a short film that ships with bgref; needs no hardware",
    "hall": "show every table of a club evening on one page, and collect the results",
    "calibrate": "learn a board from one picture of the start position",
    "doctor": "check the camera, button, lights, speaker and storage",
    "voice": "fetch a clearer voice, for Piper",
    "read": "count the checkers in photos",
    "judge": "list or judge plays, one JSON object a line on standard input",
    "replay": "referee a recorded film, or a report",
    "report": "save the last few turns at the table, after a wrong verdict",
    "transcribe": "turn a video of a match into a match file",
    "games": "list the stored games",
    "delete": "take a match out of the stored games, or bring it back",
    "rename": "change a player's name in all the stored games",
    "backup": "save the games, board, settings, quiz and answers as one file",
    "restore": "bring a backup back; what is stored already stays",
    "repair": "salvage the stored games from a damaged file",
    "export": "write a stored game or match as a .mat file",
    "review": "analyse a stored match or a match file",
    "import": "store the match in a .mat or .sgf file",
    "hint": "show the best plays or the cube action for a position ID",
    "check": "referee a .mat or .sgf match file",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see '{self.prog} --help')")


def _without_secrets(message: str) -> str:
    """A mistyped command may be quoted with a camera's password in it, or a table's key."""
    return re.sub(r"(?i)(#(key|watch|camera)=)[^\s.][^\s']*", r"\1***", without_passwords(message))


def _run(argv: Sequence[str]) -> int:
    parser = _Parser(prog="bgref", description="A camera referee for a real backgammon board.")
    parser.add_argument("--version", action="version", version=version("backgammon-referee"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, so `judge` and `check` never wait for OpenCV.
        if argv and argv[0] == name:
            module = importlib.import_module(f"companion.cli.commands.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    return int(args.run(args))


def main(argv: Sequence[str] | None = None) -> int:
    try:
        if sys.stdout is None:
            raise BadInput("standard output is closed")
        status = _run(host.start() if argv is None else argv)
        sys.stdout.flush()
        return status
    except BadInput as error:
        print("bgref:", *_without_secrets(str(error)).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python's last flush must not complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader has left, as `head` does
            return 0
        print(f"bgref: {error.filename or 'output'}: {error.strerror or error}", file=sys.stderr)
        return 2

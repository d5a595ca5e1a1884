"""`bgref doctor`: checks each part, and says what to do about each failure."""

import argparse
import itertools
import json
import sys
from dataclasses import asdict

from companion.cli.commands.camera_option import add_camera_option, with_camera
from companion.cli.doctor import network, software
from companion.cli.doctor.examine import Person, examine
from companion.cli.doctor.findings import Finding, State
from companion.settings import read_settings
from companion.system.errors import BadInput
from companion.system.lock import is_referee_running


def configure(parser: argparse.ArgumentParser) -> None:
    add_camera_option(parser)
    parser.add_argument("--json", action="store_true", help="one JSON object; asks nothing")
    parser.add_argument(
        "--no-questions",
        action="store_true",
        help="do not ask for a press, or what was seen and heard (only a terminal is ever asked)",
    )
    parser.epilog = "It also works while the referee is running. Exit status 1: a part failed."


def run(args: argparse.Namespace) -> int:
    attended = not (args.json or args.no_questions) and sys.stdin and sys.stdin.isatty()
    settings, problems = read_settings()
    settings = with_camera(settings, args.camera)
    if args.camera and is_referee_running():
        raise BadInput("a running referee tests only its own camera; stop it, or omit --camera")
    found = [
        *software.settings_file(problems),
        *examine(settings, Person() if attended else None),
        *network.phones(settings),
        *software.voice(settings),
        software.engine(),
        software.storage(),
        software.videos(),
    ]
    failures = list(dict.fromkeys(f.part for f in found if f.state is State.FAILED))
    if args.json:
        print(json.dumps({"ok": not failures, "checks": [asdict(finding) for finding in found]}))
    else:
        _print(found)
        print(f"\nFailed: {', '.join(failures)}." if failures else "\nNothing failed.")
    return 1 if failures else 0


def _print(found: list[Finding]) -> None:
    """A cure that several parts in a row share is given once."""
    for advice, group in itertools.groupby(found, key=lambda finding: finding.advice):
        for finding in group:
            state = "FAILED" if finding.state is State.FAILED else finding.state
            print(f"{state:<10}{finding.part:<15}{finding.detail}")
        if advice:
            print(f"{'':<22}-> {advice}")

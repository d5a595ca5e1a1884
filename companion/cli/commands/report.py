"""`bgref report`: has the running referee save its last few turns, after a wrong verdict."""

import argparse

from companion.runtime import status
from companion.runtime.recent_play import MOST_SAID
from companion.system.errors import BadInput
from companion.system.lock import is_referee_running

_PATIENCE = 30.0  # seconds


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("said", nargs="*", metavar="WORDS", help="what would have been right")


def run(args: argparse.Namespace) -> int:
    if len(said := " ".join(args.said)) > MOST_SAID:
        raise BadInput(f"a report's words are at most {MOST_SAID} characters")
    if not is_referee_running():
        raise BadInput("no referee is running; report a verdict before 'bgref play' is stopped")
    answer = status.ask("report", said=said, timeout=_PATIENCE)
    if answer is None or not answer.saved:
        raise BadInput(answer.refusal if answer else "the running referee does not answer")
    print(f"Saved {answer.saved}. It has not been sent anywhere.")
    return 0

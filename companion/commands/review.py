"""`bgref review`: what GNU Backgammon thinks of a stored match."""

import argparse
import json
import sys
from functools import cache

from companion.errors import BadInput
from companion.output import show
from companion.review.analysis import DEFAULT_PLIES, review_match, review_to_json
from companion.review.giving_way import is_game_on
from companion.review.text import review_lines
from companion.storage import match_record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "id", metavar="ID", type=int, nargs="?", help="from 'bgref games' (default: the latest)"
    )
    parser.add_argument(
        "--worst", metavar="N", type=int, default=5, help="how many plays to show (default: 5)"
    )
    parser.add_argument(
        "--plies",
        type=int,
        choices=range(4),
        default=DEFAULT_PLIES,
        help=f"how far to look ahead; 0 is rough and quick (default: {DEFAULT_PLIES})",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.epilog = "It needs the program gnubg, and stands still while a game is being played."


def run(args: argparse.Namespace) -> int:
    if args.worst < 0:
        raise BadInput("--worst cannot be negative")

    @cache
    def explain_once() -> None:
        print("bgref: the review waits until the game is over or paused", file=sys.stderr)

    def must_wait() -> bool:
        if waiting := is_game_on():
            explain_once()
        return waiting

    record = match_record(args.id)
    if sys.stderr.isatty():
        print("Analysing; on a Raspberry Pi this takes minutes.", file=sys.stderr)
    review = review_match(record, plies=args.plies, must_wait=must_wait)
    if args.json:
        show(json.dumps(review_to_json(review, args.worst)))
    else:
        show("\n".join(review_lines(review, args.worst)))
    return 0

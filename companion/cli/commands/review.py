"""`bgref review`: what the engine thinks of a stored match, or of a match file."""

import argparse
import json
import sys
import time
from pathlib import Path

from companion.analysis.engine import DEFAULT_PLIES, Engine, find_engine
from companion.analysis.review.analysis import check_reviewable, review_match
from companion.analysis.review.archive import Archive
from companion.analysis.review.document import review_document
from companion.analysis.review.every_decision import every_decision
from companion.analysis.review.priority import POLL_SECONDS, is_game_on
from companion.analysis.review.report import Json, review_to_json
from companion.analysis.review.stored import archived_review, record_to_review
from companion.analysis.review.text import review_lines
from companion.cli.commands.plies_option import add_plies_option
from companion.cli.output import show
from companion.storage.match_file import check_file
from companion.system.errors import BadInput
from companion.system.files import replace_file
from referee.match.record import MatchRecord

_LONGEST_ID = 18  # digits


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "id",
        metavar="ID|FILE",
        nargs="?",
        help="a number from 'bgref games' (default: the latest), or a match file",
    )
    parser.add_argument(
        "--worst", metavar="N", type=int, default=5, help="how many plays to show (default: 5)"
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE.html", type=Path, help="also save every play, with boards"
    )
    add_plies_option(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.epilog = "It stands still while a game is being played."


def run(args: argparse.Namespace) -> int:
    if args.worst < 0:
        raise BadInput("--worst cannot be negative")
    if args.output:
        _check_output(args.output)
    record = _record(args.id)
    review = _review(record, args.plies, in_full=bool(args.output))
    _show_progress("")
    if args.output:
        replace_file(args.output, review_document(review, record).encode(errors="replace"))
    review.pop("timeline", None)
    review.pop("every_decision", None)
    if args.json:
        show(json.dumps(review | {"worst": review["worst"][: args.worst]}))
    else:
        show("\n".join(review_lines(review, args.worst)))
    return 0


def _check_output(path: Path) -> None:
    """Before the minutes of analysis; and a slip must not write over the match file."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"a review is saved as HTML, so the name must end in .html, not {path.name}")
    if not path.parent.is_dir():
        raise BadInput(f"cannot write {path}: there is no folder {path.parent}")


def _review(record: MatchRecord, plies: int, *, in_full: bool) -> Json:
    check_reviewable(record)
    find_engine()
    with Engine() as engine:
        if record.games[0].id and plies == DEFAULT_PLIES:
            return archived_review(record, engine, Archive(), _give_way, in_full=in_full)
        review = review_match(record, engine, plies=plies, before_each=_give_way)
    return review_to_json(review) | {"every_decision": every_decision(review)}


def _record(name: str | None) -> MatchRecord:
    if name is None:
        return record_to_review()
    if name.isdecimal() and len(name) <= _LONGEST_ID:
        return record_to_review(int(name))
    report, *others = check_file(name)
    if others:
        raise BadInput(f"{name} holds {len(others) + 1} matches; import it, and review each by ID")
    if report.damaged:
        print(f"bgref: {name} is damaged in places; 'bgref check' says where", file=sys.stderr)
    return report.record


def _give_way(share_done: float) -> None:
    if is_game_on():
        _show_progress("")
        print("bgref: the review waits until the game is over or paused", file=sys.stderr)
        while is_game_on():
            time.sleep(POLL_SECONDS)
    _show_progress(f"Analysing: {share_done:.0%}")


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:<16}\r", end="", file=sys.stderr, flush=True)

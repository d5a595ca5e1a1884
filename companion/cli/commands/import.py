"""`bgref import`: keeps the matches in files among the stored games."""

import argparse
import json

from companion.cli.output import game_numbers, show
from companion.storage.importing import import_match
from companion.storage.match_file import FILE_HELP, check_file
from companion.system.errors import BadInput
from referee.match.record import MatchRecord


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help=FILE_HELP)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each match")
    parser.epilog = "A match that is stored already is not stored again."


def run(args: argparse.Namespace) -> int:
    failures = []
    for name in args.files:
        try:
            _import(name, as_json=args.json)
        except BadInput as error:
            failures.append(str(error))
    if failures:
        raise BadInput("; ".join(failures))
    return 0


def _import(name: str, *, as_json: bool) -> None:
    reports = [report for report in check_file(name) if _has_content(report.record)]
    if not reports:
        raise BadInput(f"{name}: there is no play in it")
    for report in reports:
        record, (ids, is_new) = report.record, import_match(report.games)
        if as_json:
            flaws = {"illegal": len(report.illegal), "damaged": len(report.damaged)}
            show(json.dumps({"file": name, "games": ids, "is_new": is_new} | flaws))
            continue
        score = ", ".join(f"{record.name(person)} {record.score[person]}" for person in range(2))
        show(f"{name}: {score}; {'stored' if is_new else 'already stored'} as {game_numbers(ids)}")
        if report.illegal or report.damaged:
            show("It has an illegal play or is damaged in places; 'bgref check' says where.")


def _has_content(record: MatchRecord) -> bool:
    """A saved position has no play, and is still worth keeping."""
    return any(game.entries or game.start != record.variant.start for game in record.games)

"""`bgref import`: keeps the matches in files among the stored games."""

import argparse
import json
from datetime import date

from companion.cli.output import game_numbers, show
from companion.storage.importing import import_match
from companion.storage.match_file import check_file
from companion.system.errors import BadInput
from referee.match.from_record import games_from_record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="+", help="a .mat or .sgf file, or - for standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each file")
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
    report = check_file(name)
    record = report.record
    if not any(game.entries for game in record.games):
        raise BadInput(f"{name}: there is no play in it")
    try:
        games = games_from_record(record)
    except ValueError as error:
        raise BadInput(f"{name}: {error}") from None
    ids, is_new = import_match(games, _valid_date(record.date))
    if as_json:
        flaws = {"illegal": len(report.illegal), "damaged": len(report.damaged)}
        show(json.dumps({"file": name, "games": ids, "is_new": is_new} | flaws))
        return
    score = ", ".join(f"{record.name(person)} {record.score[person]}" for person in range(2))
    show(f"{name}: {score}; {'stored' if is_new else 'already stored'} as {game_numbers(ids)}")
    if report.illegal or report.damaged:
        show("It has an illegal play or is damaged in places; 'bgref check' says where.")


def _valid_date(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        return ""

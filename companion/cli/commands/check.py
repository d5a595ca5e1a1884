"""`bgref check`: referees match files."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from companion.cli.output import show
from companion.storage.match_file import FILE_HELP, check_file
from companion.system.errors import BadInput
from referee.formats.report import IllegalPlay, MatchReport
from referee.rules.position import Side
from referee.rules.steps import notation


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help=FILE_HELP)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each match")
    parser.epilog = (
        "The exit status is 1 if a play is illegal, and 2 if a file cannot be read; the other "
        "files are still checked. A damaged record alone gives 0."
    )


def run(args: argparse.Namespace) -> int:
    has_several = len(args.files) > 1
    failures: list[str] = []
    has_illegal_play = False
    for name in args.files:
        try:
            reports = check_file(name)
        except BadInput as error:
            failures.append(str(error))
            if has_several:
                as_json = json.dumps({"file": name, "error": str(error)})
                show(as_json if args.json else f"== {name}\nNot checked. {error}\n")
            continue
        has_illegal_play |= any(report.illegal for report in reports)
        if args.json:
            show("\n".join(json.dumps({"file": name} | _as_json(report)) for report in reports))
        else:
            text = "\n\n".join("\n".join(_as_text(report)) for report in reports)
            show(f"== {name}\n{text}\n" if has_several else text)
    if failures:
        raise BadInput(failures[0] + (f" (and {len(failures) - 1} more)" if failures[1:] else ""))
    return int(has_illegal_play)


def _as_json(report: MatchReport) -> dict[str, Any]:
    return {
        "games": len(report.record.games),
        "names": [report.record.name(person) for person in range(2)],
        "plays": report.plays,
        "turns": _turns(report),
        "score": list(report.record.score),
        "illegal": [
            {
                "game": play.game,
                "move": play.move,
                "fault": play.ruling.fault,
                "line": play.line,
                "player": "left" if play.ruling.player is Side.LIGHT else "right",
                "written": play.written,
            }
            for play in report.illegal
        ],
        "damaged": [asdict(damage) for damage in report.damaged],
    }


def _turns(report: MatchReport) -> int:
    """As `bgref games` counts them: those with no move too."""
    return sum(game.plays for game in report.games)


def _as_text(report: MatchReport) -> Iterator[str]:
    record = report.record
    names = (record.name(0), record.name(1))
    kind = f"match to {record.length}" if record.length else "money play"
    if not record.uses_cube:
        kind = f"cubeless {kind}" if record.length else "single games"
    yield f"{names[0]} {record.score[0]}, {names[1]} {record.score[1]} ({kind})"
    yield ", ".join(
        f"{count} {noun}{'s' * (count != 1)}"
        for count, noun in (
            (len(record.games), "game"),
            (_turns(report), "turn"),
            (len(report.illegal), "illegal play"),
        )
    )
    for play in report.illegal:
        yield f"\nIllegal: game {play.game}, move {play.move} (line {play.line}), by {play.name}"
        yield from _details(play)
    if report.damaged:
        yield "\nThe record is damaged, so not every play could be checked:"
    for damage in report.damaged:
        yield f"  line {damage.line} (game {damage.game}): {damage.reason}"


def _details(play: IllegalPlay) -> Iterator[str]:
    ruling = play.ruling
    yield f"  played   {ruling.dice[0]}{ruling.dice[1]}: {notation(ruling.steps) or 'nothing'}"
    yield f"  fault    {ruling.fault}" + (f" ({ruling.culprit})" if ruling.culprit else "")
    yield f"  nearest  {notation(ruling.nearest_steps) or 'no move'}"

"""`bgref check`: referee a match file."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from companion.match_file import check_file
from companion.output import show
from referee.formats.mat.report import IllegalPlay, MatchReport
from referee.rules.position import Side
from referee.rules.steps import notation


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a .mat or .sgf file, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.epilog = "The exit status is 1 if a play is illegal. A damaged record alone gives 0."


def run(args: argparse.Namespace) -> int:
    report = check_file(args.file)
    show(json.dumps(_as_json(report)) if args.json else "\n".join(_as_text(report)))
    return 1 if report.illegal else 0


def _as_json(report: MatchReport) -> dict[str, Any]:
    return {
        "games": len(report.record.games),
        "plays": report.plays,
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


def _as_text(report: MatchReport) -> Iterator[str]:
    record = report.record
    names = (record.name(0), record.name(1))
    kind = f"match to {record.length}" if record.length else "money play"
    yield f"{names[0]} {record.score[0]}, {names[1]} {record.score[1]} ({kind})"
    yield ", ".join(
        f"{count} {noun}{'s' * (count != 1)}"
        for count, noun in (
            (len(record.games), "game"),
            (report.plays, "play"),
            (len(report.illegal), "illegal play"),
        )
    )
    for play in report.illegal:
        name = names[play.ruling.player is Side.DARK]
        yield f"\nIllegal: game {play.game}, move {play.move} (line {play.line}), by {name}"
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

"""`bgref export`: a stored match as a file, or one of its positions as IDs."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.cli.date_option import day
from companion.cli.output import show
from companion.storage import match_record, stored_game, stored_games
from companion.storage.export import export_match, names_sgf, position_ids, standing_before
from companion.system.errors import BadInput
from companion.system.files import replace_file

_DETAILS = ("event", "round", "place")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "id", metavar="ID", type=int, nargs="?", help="from 'bgref games' (default: the latest)"
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="a .mat or .sgf file, instead of standard output"
    )
    parser.add_argument(
        "--all", action="store_true", help="every stored match, each as a file in the folder of -o"
    )
    for detail in _DETAILS:
        parser.add_argument(f"--{detail}", metavar="TEXT", help="for the file's header")
    parser.add_argument("--date", type=day, metavar="YYYY-MM-DD", help="for the file's header")
    parser.add_argument("--sgf", action="store_true", help="write SGF, whatever the file is called")
    parser.add_argument(
        "--ids", action="store_true", help="write the position's GNU Backgammon ID and XGID instead"
    )
    parser.add_argument(
        "--play", metavar="N", type=int, help="the IDs of the position before play N (from 1)"
    )
    parser.epilog = "Acey-Deucey is written as a transcript, since no match file can hold it."


def run(args: argparse.Namespace) -> int:
    details = {key: text for key in (*_DETAILS, "date") if (text := getattr(args, key)) is not None}
    wants_ids = args.ids or args.play is not None
    if args.all:
        if wants_ids or args.id is not None or args.output == "-":
            raise BadInput(
                "--all writes files into a folder; it takes no ID, --ids, --play or '-o -'"
            )
        _save_all(Path(args.output or "."), details, args.sgf)
        return 0
    if wants_ids:
        game = stored_game(args.id).game
        ids = position_ids(game.setup, standing_before(game, args.play))
        text = f"{ids.gnubg}\n{ids.xgid}\n"
    else:
        as_sgf = names_sgf(args.output or "") or args.sgf
        export = export_match(replace(match_record(args.id), **details), as_sgf=as_sgf)
        text = export.text
        if export.is_transcript and (as_sgf or (args.output or "").lower().endswith(".mat")):
            print("bgref: no match file can hold this game, so it is a transcript", file=sys.stderr)
    if args.output in (None, "-"):
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
    else:
        replace_file(Path(args.output), text.encode())
    return 0


def _save_all(folder: Path, details: dict[str, Any], as_sgf: bool) -> None:
    """Each file's name begins with the number of its match's first game, so no two are alike."""
    first_games = list(dict.fromkeys(stored.series for stored in stored_games()))
    if not first_games:
        raise BadInput("no game is stored yet")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot make the folder {folder}: {error.strerror}") from None
    for game_id in first_games:
        export = export_match(replace(match_record(game_id), **details), as_sgf=as_sgf)
        path = folder / f"{game_id:04}-{export.filename}"
        replace_file(path, export.text.encode())
        show(str(path))

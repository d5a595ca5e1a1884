"""`bgref export`: a stored match as a file, or one of its positions as IDs."""

import argparse
import sys
from pathlib import Path

from companion.errors import BadInput
from companion.export import export_match, position_ids, standing_before
from companion.storage import database_path, match_record, stored_game


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "id", metavar="ID", type=int, nargs="?", help="from 'bgref games' (default: the latest)"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="instead of standard output")
    parser.add_argument(
        "--ids", action="store_true", help="write the position's GNU Backgammon ID and XGID instead"
    )
    parser.add_argument(
        "--play", metavar="N", type=int, help="the IDs of the position before play N (from 1)"
    )
    parser.epilog = "Acey-Deucey is written as a transcript, since .mat cannot hold it."


def run(args: argparse.Namespace) -> int:
    if args.ids or args.play is not None:
        game = stored_game(args.id).game
        ids = position_ids(game.setup, standing_before(game, args.play))
        text = f"{ids.gnubg}\n{ids.xgid}\n"
    else:
        export = export_match(match_record(args.id))
        text = export.text
        if export.is_transcript and (args.output or "").lower().endswith(".mat"):
            print("bgref: .mat cannot hold Acey-Deucey, so this is a transcript", file=sys.stderr)
    if args.output in (None, "-"):
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
    else:
        _save(Path(args.output), text.encode())
    return 0


def _save(path: Path, content: bytes) -> None:
    """An earlier file of this name is replaced only by a whole new one."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a pipe or a device; for a folder this fails
            return
        target = path.resolve()
        if str(target).startswith(str(database_path().resolve())):
            raise BadInput(f"{path} is where the games are stored; choose another name")
        unfinished = target.with_name(f".{target.name}.part")
        try:
            unfinished.write_bytes(content)
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None

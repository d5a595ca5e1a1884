"""`bgref backup`: saves the games, and all else that a person made, as one file."""

import argparse
import sys
from pathlib import Path

from companion.cli.output import show
from companion.storage.backup.writing import backup_name, described, save_backup


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a zip file, or a folder for one")
    parser.epilog = "A game may be under way. Only an earlier backup is ever overwritten."


def run(args: argparse.Namespace) -> int:
    path = args.file / backup_name() if args.file.is_dir() else args.file
    contents = save_backup(path)
    if contents.salvage:
        print(f"bgref: the stored games are damaged: {contents.salvage}", file=sys.stderr)
    show(f"Saved {described(contents.games, contents.files)} to {path}.")
    return 0

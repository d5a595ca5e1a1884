"""`bgref restore`: brings a backup's games, board and settings back."""

import argparse
import sys
from pathlib import Path

from companion.cli.output import show
from companion.storage.backup import described, restore
from companion.system.home import home_folder


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="from bgref backup, or the page")
    parser.epilog = "Games that are stored already stay, and a file that is replaced is kept."


def run(args: argparse.Namespace) -> int:
    restored = restore(args.file)
    games = restored.games
    for whose, salvage in ("backup's", games.backup_salvage), ("stored", games.home_salvage):
        if salvage:
            print(f"bgref: the {whose} games were damaged: {salvage}", file=sys.stderr)
    show(f"Restored {described(games.added + games.extended, restored.files)} to {home_folder()}.")
    if games.present:
        show(f"Left as stored already: {described(games.present, ())}.")
    for path in restored.set_aside:
        show(f"The file that was replaced is now {path}.")
    return 0

"""`bgref restore`: brings a backup's games, board and settings back."""

import argparse
import sys
from pathlib import Path

from companion.cli.output import game_numbers, show
from companion.storage.backup.restoring import restore
from companion.storage.backup.writing import described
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
    changed = games.added + games.extended + games.mended
    show(f"Restored {described(changed, restored.files)} to {home_folder()}.")
    for count, words in (
        (games.mended, "Mended from the backup: {}."),
        (games.present, "Left as stored already: {}."),
        (games.deleted, "Left among the deleted games: {}. See 'bgref games --deleted'."),
    ):
        if count:
            show(words.format(described(count, ())))
    if games.with_gaps:
        show(f"Something is still lost from {game_numbers(games.with_gaps)}.")
    for path in restored.set_aside:
        show(f"The file that was replaced is now {path}.")
    return 0

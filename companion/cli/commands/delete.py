"""`bgref delete`: takes a match out of the stored games, or brings it back."""

import argparse

from companion.cli.output import game_numbers, show
from companion.storage import delete_match, undelete_match


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", type=int, help="any game of it, from 'bgref games'")
    parser.add_argument("--undo", action="store_true", help="bring it back")
    parser.epilog = "'bgref games --deleted' lists what can be brought back."


def run(args: argparse.Namespace) -> int:
    if args.undo:
        show(f"Brought back {game_numbers(undelete_match(args.id))}.")
    else:
        deleted = game_numbers(delete_match(args.id))
        show(f"Deleted {deleted}. To bring it back: bgref delete --undo {args.id}")
    return 0

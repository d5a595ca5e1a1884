"""`bgref rename`: changes a player's name in all the stored games."""

import argparse

from companion.cli.output import show
from companion.storage import player_names, rename_player
from companion.system.errors import BadInput


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", nargs="?")
    parser.add_argument("new", metavar="NEW", nargs="?", help="it may be in use already")
    parser.add_argument("--list", action="store_true", help="show the names that are in use")
    parser.epilog = 'Put a name with spaces in quotes: bgref rename "A. Lund" "Anna Lund"'


def run(args: argparse.Namespace) -> int:
    if args.list:
        show("\n".join(player_names()) or "No stored game has a name in it.")
    elif args.new is None:
        raise BadInput("give the old name and the new one, or --list")
    else:
        count = rename_player(args.old, args.new)
        show(f"{args.old} is now {args.new}, in {count} game{'s' * (count != 1)}.")
    return 0

"""`bgref repair`: sets damaged stored games aside, and salvages all that can be read."""

import argparse

from companion.cli.output import show
from companion.storage.salvage import repair_database


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes nothing unless something is damaged, and deletes nothing."


def run(args: argparse.Namespace) -> int:
    salvage = repair_database()
    show(f"{salvage}." if salvage else "Nothing is damaged.")
    if salvage and salvage.with_gaps:
        show("To mend what is lost, restore a backup: bgref restore FILE")
    return 0

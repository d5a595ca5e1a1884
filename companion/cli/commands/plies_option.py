"""The option that sets how deeply `bgref review` and `bgref hint` look."""

import argparse

from companion.analysis.engine import DEFAULT_PLIES


def add_plies_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plies",
        type=int,
        choices=range(4),
        default=DEFAULT_PLIES,
        help=f"how far to look ahead; 0 is rough and quick (default: {DEFAULT_PLIES})",
    )

"""The value of a `--date` option."""

import argparse

from referee.formats.header import iso_date


def day(text: str) -> str:
    if found := iso_date(text.strip()):
        return found
    raise argparse.ArgumentTypeError(f"{text!r:.40} is not a date such as 2025-03-09")

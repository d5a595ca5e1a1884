"""Prints text that may hold players' names."""

import sys


def show(text: str) -> None:
    """Like `print`, but a letter that the terminal's encoding lacks becomes a question mark."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))

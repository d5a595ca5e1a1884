"""Prints text that may hold players' names."""

import sys
from collections.abc import Sequence


def show(text: str) -> None:
    """Like `print`, but a letter that the terminal's encoding lacks becomes a question mark."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))


def game_numbers(ids: Sequence[int]) -> str:
    """Such as "game 3", "games 3 to 6" or "games 3, 8"."""
    if len(ids) > 1 and list(ids) == list(range(ids[0], ids[-1] + 1)):
        return f"games {ids[0]} to {ids[-1]}"
    return f"game{'s' * (len(ids) > 1)} {', '.join(map(str, ids))}"

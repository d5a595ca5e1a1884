"""Names, comments and our own marks, written so that no reader takes them for plays."""

import re
import unicodedata
from collections.abc import Iterator

from referee.formats.sheet import one_line

CORRECTED = "; (corrected by the players)"
"""Follows a play whose board or turn was corrected where no position can be set."""
CENTRED = "; (the cube is centred)"
"""Follows a set position, in which a cube above 1 always has an owner."""
GAMMONS_COUNT = "-0"
"""As the cube of a set position: at 1, but owned, which ends GNU Backgammon's Jacoby rule."""

_NAME_BYTES = 31  # GNU Backgammon cuts a name here, even inside a letter
_COMMENT_WIDTH = 200
_FOR_LEFT, _CONTINUED = "<", "+"
# Signs that look like brackets and a colon, and mean nothing to a reader of the format.
_BRACKETS, _COLON = str.maketrans("()", "\u2768\u2769"), "\ua789"
_PLAIN = str.maketrans(f"\u2768\u2769{_COLON}", "():")


def safe_names(names: tuple[str, str]) -> tuple[str, str]:
    """The names as they can stand above each game."""

    def safe(name: str, fallback: str) -> str:
        name = one_line(re.sub(r'[:;()\[\]"=]', " ", unicodedata.normalize("NFC", name)))
        name = re.sub(r",(?= *[-+]?[0-9.])|^[\s#>]+", " ", name)
        name = re.sub("(?<=Game) ", "_", " ".join(name.split()) + " ").strip()
        # One byte is kept for telling two equal names apart.
        name = name.encode()[: _NAME_BYTES - 1].decode(errors="ignore").strip()
        return re.sub("Game$", "Game_", name) or fallback

    first, second = safe(names[0], "Player 1"), safe(names[1], "Player 2")
    return first, second if second.lower() != first.lower() else f"{second}2"


def concession_note(name: str) -> str:
    """The comment that marks a game that was given up."""
    return f"{name} concedes"


def comment_rows(text: str, *, is_for_left: bool = False) -> Iterator[str]:
    """A comment among a game's rows, in as many lines as it needs.

    GNU Backgammon has none, but skips a row up to its first closing bracket, provided that the row
    has no second colon, no two spaces together and no word that begins a game.
    """
    text = one_line(unicodedata.normalize("NFC", text)).replace("Game ", "Game\xa0")
    for start in range(0, len(text), _COMMENT_WIDTH):
        head, colon, rest = text[start : start + _COMMENT_WIDTH].translate(_BRACKETS).partition(":")
        if start:
            mark = _CONTINUED
        else:
            mark = f"{_FOR_LEFT} " if is_for_left else " " * (text[0] in _CONTINUED + _FOR_LEFT)
        yield f"; ({mark}{head}{colon}{rest.replace(':', _COLON)})"


def read_comments(rows: list[tuple[int, str]]) -> Iterator[tuple[int, str, bool]]:
    """For each comment in these numbered lines: its line, its text, and if it is for the left."""
    joined: list[tuple[int, list[str]]] = []
    for line, row in rows:
        if joined and row.startswith(f"; ({_CONTINUED}") and row.endswith(")"):
            joined[-1][1].append(row[len("; (+") : -1])
        else:
            own = re.fullmatch(r"; \(([^()]*)\)", row)
            joined.append((line, [own[1] if own else f" {row.lstrip(';#')}"]))
    for line, parts in joined:
        text = "".join(parts).translate(_PLAIN)
        if plain := one_line(text.removeprefix(_FOR_LEFT)):
            yield line, plain, text.startswith(_FOR_LEFT)

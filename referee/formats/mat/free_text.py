"""Names, tags and comments, without what a reader of the format would take for something else."""

import re
import unicodedata

from referee.match.record import MatchRecord

_NAME_BYTES = 31  # GNU Backgammon cuts a name here, even inside a letter
_LONGEST_TEXT = 200


def safe_names(record: MatchRecord) -> tuple[str, str]:
    def safe(name: str, fallback: str) -> str:
        name = _without(name, ':;()[]"=')
        name = re.sub(r",(?= *[-+]?[0-9.])|^[\s#>]+", " ", name)
        name = re.sub("(?<=Game) ", "_", " ".join(name.split()) + " ").strip()
        # One byte is kept for telling two equal names apart.
        name = name.encode()[: _NAME_BYTES - 1].decode(errors="ignore").strip()
        return re.sub("Game$", "Game_", name) or fallback

    first, second = safe(record.names[0], "Player 1"), safe(record.names[1], "Player 2")
    return first, second if second.lower() != first.lower() else f"{second}2"


def tag_line(tag: str, value: str) -> str:
    value = _without(value.replace('"', "'"), "[]=")
    return f'; [{tag} "{value[:_LONGEST_TEXT]}"]'


def comment_line(text: str) -> str:
    """A comment among a game's rows.

    GNU Backgammon has none, but skips a row up to its first closing bracket, provided that the row
    has no second colon, no two spaces together and no word that begins a game.
    """
    text = _without(text, "()=")[:_LONGEST_TEXT].replace("Game", "game")
    head, colon, rest = text.partition(":")
    return f"; ({head}{colon}{rest.replace(':', '.')})"


def _without(text: str, characters: str) -> str:
    """The text on one line, with single spaces in place of these characters."""
    text = unicodedata.normalize("NFC", text)
    return " ".join(
        "".join(c if c.isprintable() and c not in characters else " " for c in text).split()
    )

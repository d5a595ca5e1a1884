"""Reads the match file or the position that a command was given."""

from pathlib import Path

from companion.storage.export import position_ids
from companion.system.errors import BadInput
from companion.system.streams import standard_input
from referee.errors import InvalidMatchFile
from referee.formats.checking import MAX_BYTES, check_matches
from referee.formats.report import MatchReport
from referee.formats.text import decode_text
from referee.formats.xg import is_xg
from referee.match.events import Rolled

_LARGEST_POSITION_FILE = 65_536
FILE_HELP = "a .mat, .sgf, .xg, .xgp or .bgf file, or - for standard input"


def check_file(name: str) -> list[MatchReport]:
    """A report on each match in the file. Its content decides its format; `-` is standard input."""
    try:
        return check_matches(_read(name))
    except OSError as error:
        raise BadInput(f"{name}: {error.strerror}") from None
    except InvalidMatchFile as error:
        raise BadInput(f"{name}: {error}") from None


def position_text(given: str) -> str:
    """The text of the file that `given` names, or the XGID of an `.xgp` file; or else `given`."""
    try:
        with Path(given).open("rb") as file:
            data = file.read(_LARGEST_POSITION_FILE + 1)
    except (OSError, ValueError) as error:
        if given.lower().endswith((".json", ".txt", ".xgp")):
            raise BadInput(f"{given}: {getattr(error, 'strerror', error)}") from error
        return given
    if is_xg(data):
        games = check_file(given)[0].games
        if len(games) != 1 or games[0].plays > 1:
            raise BadInput(f"{given} holds a match, not one position")
        rolls = (entry for entry in games[0].line if isinstance(entry.event, Rolled))
        return position_ids(games[0].setup, next(rolls, games[0].line[0]).standing).xgid
    if len(data) > _LARGEST_POSITION_FILE:
        raise BadInput(f"{given} is too large to be a position")
    return decode_text(data)


def _read(name: str) -> bytes:
    """One byte more than the limit is enough to refuse a file of any size."""
    if name == "-":
        return standard_input().read(MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_BYTES + 1)

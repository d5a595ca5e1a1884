"""Reads and referees the match file that a command was given."""

from pathlib import Path

from companion.system.errors import BadInput
from companion.system.streams import standard_input
from referee.errors import InvalidMatchFile
from referee.formats.mat.checking import check_match
from referee.formats.mat.report import MatchReport
from referee.formats.sgf.checking import MAX_BYTES, check_sgf, is_sgf


def check_file(name: str) -> MatchReport:
    """A `.mat` or an `.sgf` file, whatever it is called; `-` is standard input."""
    try:
        data = _read(name)
        return check_sgf(data) if is_sgf(data) else check_match(data)
    except OSError as error:
        raise BadInput(f"{name}: {error.strerror}") from None
    except InvalidMatchFile as error:
        raise BadInput(f"{name}: {error}") from None


def _read(name: str) -> bytes:
    """One byte more than the larger limit is enough to refuse a file of any size."""
    if name == "-":
        return standard_input().read(MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_BYTES + 1)

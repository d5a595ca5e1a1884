"""The result sheet as CSV, and the match files as one zip."""

import csv
import io
import zipfile
from collections.abc import Sequence
from pathlib import PurePosixPath

from companion.hall.results import Result, slug

_COLUMNS = (
    *("Table", "Began", "Game", "Length", "Player 1", "Player 2", "Score 1", "Score 2"),
    *("Winner", "Status", "File"),
)
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # and their wide forms


def result_sheet(results: Sequence[Result]) -> bytes:
    """With a byte order mark, without which Excel misreads every name that is not ASCII."""
    text = io.StringIO()
    sheet = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow(_COLUMNS)
    for number, result in enumerate(results, 1):
        winner = "" if result.winner is None else result.names[result.winner]
        cells = (
            *(result.table, result.began.replace("T", " "), result.variant, result.length),
            *(*result.names, *result.score, winner, result.status, _file_name(number, result)),
        )
        sheet.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return text.getvalue().encode("utf-8-sig")


def match_files(results: Sequence[Result]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, result in enumerate(results, 1):
            if result.file:
                archive.writestr(_file_name(number, result), result.file.text)
    return content.getvalue()


def _file_name(number: int, result: Result) -> str:
    """It begins with its row on the sheet, so no two are alike and none is a device's."""
    if result.file is None:
        return ""
    given = PurePosixPath(result.file.name)
    suffix = ".mat" if given.suffix == ".mat" else ".txt"
    return f"{number:03}-{slug(f'{result.table} {given.stem}')}{suffix}"


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula.

    Where the list separator is a semicolon, a spreadsheet begins a new cell after one.
    """
    parts = " ".join(cell.split()).split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_FORMULA_STARTS) else p for p in parts)

"""Lets SQLite read the rows of a file that it refuses to open.

In a scratch copy with a new first page, each page that holds rows is declared a table of its own.
So a lost header, index or inner page costs nothing. SQLite's `.recover` would do much the same,
but Python's `sqlite3` lacks it, and Debian builds the `sqlite3` program without what it needs.
"""

import contextlib
import sqlite3
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from companion.storage.database import PAGE_BYTES

_TABLE_LEAF = b"\x0d"  # a page's first byte; see https://www.sqlite.org/fileformat2.html
_LOG_HEADER, _FRAME_HEADER = 32, 24
_COLUMNS = 24  # more than any table has
_MOST_ROWS = 100  # on one page


class LoosePages:
    """The pages of `damaged` and of its write-ahead log. `scratch` is removed on closing."""

    def __init__(self, damaged: Path, scratch: Path) -> None:
        with contextlib.ExitStack() as opened:
            opened.callback(scratch.unlink, missing_ok=True)
            with scratch.open("w+b") as copy:
                _copy_pages(damaged, copy)
                self._leaves = _leaves(copy)
                copy.seek(0)
                copy.write(_blank_first_page())
            _declare_tables(scratch, self._leaves)
            self._database = opened.enter_context(contextlib.closing(sqlite3.connect(scratch)))
            self._database.text_factory = lambda text: text.decode(errors="replace")
            self.close = opened.pop_all().close

    def rows(self, *, with_blobs: bool) -> Iterator[tuple[Any, ...]]:
        """Either the rows of pictures or all others, each as its table would give it."""
        for page in self._leaves:
            for rowid, first, *rest in self._readable(
                page, f"(typeof(c4) = 'blob') = {with_blobs}"
            ):
                while rest and rest[-1] is None:
                    rest.pop()
                yield rowid if first is None else first, *rest  # an INTEGER PRIMARY KEY is NULL

    def _readable(self, page: int, condition: str) -> list[tuple[Any, ...]]:
        query = f"SELECT rowid, * FROM page_{page}"
        with contextlib.suppress(sqlite3.DatabaseError):
            return self._database.execute(f"{query} WHERE {condition}").fetchall()
        rows: list[tuple[Any, ...]] = []
        for offset in range(_MOST_ROWS):  # one bad row stops a query, so each gets its own
            with contextlib.suppress(sqlite3.DatabaseError):
                one_row = f"SELECT * FROM ({query} LIMIT 1 OFFSET {offset}) WHERE {condition}"
                rows += self._database.execute(one_row)
        return rows


def _copy_pages(damaged: Path, copy: BinaryIO) -> None:
    with damaged.open("rb") as file:
        for offset in range(0, damaged.stat().st_size, PAGE_BYTES):
            copy.write(_read(file, offset, PAGE_BYTES))
    # SQLite would drop all of the log after its first bad byte.
    log_path = damaged.with_name(damaged.name + "-wal")
    with contextlib.suppress(FileNotFoundError), log_path.open("rb") as log:
        salt, step, uncommitted = _read(log, 16, 8), _FRAME_HEADER + PAGE_BYTES, {}
        last_page = (damaged.stat().st_size + log_path.stat().st_size) // PAGE_BYTES
        for offset in range(_LOG_HEADER, log_path.stat().st_size - step + 1, step):
            page, ends_commit, frame_salt = struct.unpack(">II8s", _read(log, offset, 16))
            if frame_salt == salt and 0 < page <= last_page:  # else left from an earlier log
                uncommitted[page] = offset + _FRAME_HEADER
                while ends_commit and uncommitted:
                    page, start = uncommitted.popitem()
                    copy.seek((page - 1) * PAGE_BYTES)
                    copy.write(_read(log, start, PAGE_BYTES))


def _read(file: BinaryIO, offset: int, size: int) -> bytes:
    try:
        file.seek(offset)
        return file.read(size).ljust(size, b"\0")
    except OSError:  # a bad sector
        return bytes(size)


def _leaves(copy: BinaryIO) -> list[int]:
    pages = range(2, copy.seek(0, 2) // PAGE_BYTES + 1)
    return [page for page in pages if _read(copy, (page - 1) * PAGE_BYTES, 1) == _TABLE_LEAF]


def _blank_first_page() -> bytes:
    with contextlib.closing(sqlite3.connect(":memory:")) as blank:
        blank.executescript(f"PRAGMA page_size = {PAGE_BYTES}; CREATE VIEW blank AS SELECT 1")
        page = blank.serialize()
    return page[:28] + bytes(4) + page[32:]  # with no page count, the file's size counts


def _declare_tables(scratch: Path, pages: list[int]) -> None:
    columns = ", ".join(f"c{n}" for n in range(_COLUMNS))
    tables = ((f"page_{n}", n, f"CREATE TABLE page_{n} ({columns})") for n in pages)
    with contextlib.closing(sqlite3.connect(scratch)) as database, database:
        database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA writable_schema = ON"
        )
        database.executemany("INSERT INTO sqlite_master VALUES ('table', ?1, ?1, ?2, ?3)", tables)

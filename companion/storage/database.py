"""The SQLite file: its place, its format, and what can be wrong with it."""

import errno
import re
import sqlite3
from enum import StrEnum
from pathlib import Path

from companion.system.home import database_path as database_path

FORMAT_VERSION = 2  # the tables are those of version 1, whose rows are still read
APPLICATION_ID = 0x62677266  # "bgrf"
SET_ASIDE = "set_aside"
"""A key in a game's setup: the table does not go on with this game after a restart."""

CLOCK = "clock_reading"
"""A key in a game's setup, and the only part of a stored game that is ever overwritten."""

_CANNOT_GROW = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE")

_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        series INTEGER NOT NULL,  -- the id of the first game of its match or series
        began TEXT NOT NULL,
        setup TEXT NOT NULL
    )""",
    """CREATE TABLE entries (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, number)
    )""",
    """CREATE TABLE pictures (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        bytes INTEGER NOT NULL,
        jpeg BLOB NOT NULL,
        UNIQUE (game, number)
    )""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class Trouble(StrEnum):
    FULL = "full"
    DAMAGED = "damaged"
    NEWER = "newer"
    UNUSABLE = "unusable"  # not allowed, read-only, locked


class StorageFailed(Exception):
    def __init__(self, trouble: Trouble, detail: str) -> None:
        super().__init__(detail)
        self.trouble = trouble

    @classmethod
    def of(cls, error: Exception, path: Path) -> "StorageFailed":
        if isinstance(error, StorageFailed):
            return error
        name = getattr(error, "sqlite_errorname", "")
        no_space = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        if no_space or name in _CANNOT_GROW:
            return cls(Trouble.FULL, f"{path} cannot grow, so the disk seems full: {error}")
        passing = ("BUSY", "LOCKED", "CANTOPEN", "READONLY", "IOERR", "PERM", "PROTOCOL")
        if isinstance(error, OSError) or name.removeprefix("SQLITE_").startswith(passing):
            return cls(Trouble.UNUSABLE, f"{path} cannot be used: {error}")
        return cls(Trouble.DAMAGED, f"{path} is damaged ({error}); run bgref repair")


def is_damage(error: Exception) -> bool:
    """Whether SQLite found the file itself to be wrong."""
    is_sqlites = isinstance(error, sqlite3.DatabaseError)
    return is_sqlites and StorageFailed.of(error, Path()).trouble is Trouble.DAMAGED


def open_to_read(path: Path) -> sqlite3.Connection | None:
    """None if nothing has been stored yet. It changes nothing in the file."""
    if not path.exists():
        return None
    try:
        return _open_to_read(path, "mode=ro")
    except sqlite3.OperationalError:
        # With no log beside it the file is whole, and can be read from a full or read-only disk.
        log = path.with_name(path.name + "-wal")
        if log.exists() and log.stat().st_size:
            raise
        return _open_to_read(path, "immutable=1")


def open_checked(path: Path) -> sqlite3.Connection | None:
    """Like `open_to_read`, once every page of the file has been checked."""
    database = open_to_read(path)
    try:
        if (
            database
            and (verdict := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok"
        ):
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
    except BaseException:
        if database:
            database.close()
        raise
    return database


def open_to_write(path: Path) -> sqlite3.Connection:
    """Checks the file first, without writing, so that a damaged or newer one stays as it is."""
    if reader := open_checked(path):
        reader.close()
    path.parent.mkdir(parents=True, exist_ok=True)
    # A short wait for a lock: the dice must not wait for another program.
    database = sqlite3.connect(path, timeout=0.5, isolation_level=None, check_same_thread=False)
    database.text_factory = _decoded
    try:
        if reader is None:
            database.execute("PRAGMA journal_mode = MEMORY")  # so a kill leaves no journal to undo
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        with database:
            database.execute("BEGIN IMMEDIATE")
            if _is_blank(database):
                for statement in _SCHEMA:
                    database.execute(statement)
            elif database.execute("PRAGMA user_version").fetchone()[0] < FORMAT_VERSION:
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    except BaseException:
        database.close()
        raise
    return database


def _decoded(text: bytes) -> str:
    """So that a bad byte spoils its own row, and not the whole query."""
    return text.decode(errors="replace")


def _open_to_read(path: Path, mode: str) -> sqlite3.Connection | None:
    database = sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True, isolation_level=None)
    database.text_factory = _decoded
    try:
        database.execute("BEGIN")  # one moment's view, whatever is written meanwhile
        if not _is_blank(database):
            _check_format(database, path)
            return database
    except BaseException as error:
        database.close()
        if isinstance(error, UnicodeError):  # SQLite's complaint quotes the bad byte
            raise sqlite3.DatabaseError("its list of tables is malformed") from error
        raise
    database.close()
    return None


def _is_blank(database: sqlite3.Connection) -> bool:
    has_tables = database.execute("SELECT 1 FROM sqlite_master").fetchone()
    return not has_tables and not database.execute("PRAGMA user_version").fetchone()[0]


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        detail = (
            f"has format version {version}, and this bgref reads {FORMAT_VERSION}; update bgref"
        )
        raise StorageFailed(Trouble.NEWER, f"{path} {detail}")
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise sqlite3.DatabaseError("it is not a file of bgref's games")
    tables = database.execute("SELECT sql FROM sqlite_master WHERE type = 'table'").fetchall()
    if not {_words(each) for each in _SCHEMA[:3]} <= {_words(sql) for (sql,) in tables}:
        raise sqlite3.DatabaseError("its tables are not as bgref makes them")


def _words(statement: object) -> str:
    return " ".join(re.sub("--.*", "", str(statement)).split())

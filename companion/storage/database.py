"""The SQLite file: opening it, its tables, and what can be wrong with it."""

import contextlib
import errno
import sqlite3
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from pathlib import Path

from companion.storage import version_2
from companion.storage.codec import UNREADABLE
from companion.storage.rows import TABLES, is_damage, write_game
from companion.system.errors import BadInput
from companion.system.home import database_path

FORMAT_VERSION = 3
APPLICATION_ID = 0x62677266  # "bgrf"
PAGE_BYTES = 4096
_LAST_VERSION = 0xFFFF  # past this a version is damage, and not a newer bgref's

_CANNOT_GROW = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE")
_PICTURES = """CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    checksum INTEGER,
    UNIQUE (game, number)
)"""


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
        no_space = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        if no_space or getattr(error, "sqlite_errorname", "") in _CANNOT_GROW:
            return cls(Trouble.FULL, f"{path} cannot grow, so the disk seems full: {error}")
        if isinstance(error, OSError | sqlite3.Error) and not is_damage(error):
            return cls(Trouble.UNUSABLE, f"{path} cannot be used: {error}")
        return cls(Trouble.DAMAGED, f"{path} is damaged ({error}); run bgref repair")


FAILURES = (StorageFailed, sqlite3.Error, OSError, *UNREADABLE)


@contextlib.contextmanager
def failing_as_bad_input(path: Path, name: str = "") -> Iterator[None]:
    """Turns a failure of the file at `path` into `BadInput`, which calls the file `name`."""
    try:
        yield
    except FAILURES as error:
        detail = str(StorageFailed.of(error, path))
        raise BadInput(detail.replace(str(path), name or str(path))) from error


@contextlib.contextmanager
def reading(path: Path | None) -> Iterator[sqlite3.Connection]:
    """One moment's view of the games, by default the user's. Raises `BadInput`."""
    path = path or database_path()
    with failing_as_bad_input(path), contextlib.closing(open_to_read(path)) as database:
        yield database


@contextlib.contextmanager
def editing(path: Path | None) -> Iterator[sqlite3.Connection]:
    """One transaction beside any running table. Raises `BadInput`."""
    path = path or database_path()
    with failing_as_bad_input(path), contextlib.closing(open_to_write(path)) as database, database:
        database.execute("PRAGMA busy_timeout = 10000")
        database.execute("BEGIN IMMEDIATE")
        yield database


def open_to_read(path: Path) -> sqlite3.Connection:
    """Changes nothing in the file: an older format is upgraded in temporary tables."""
    if (database := _open_as_it_is(path)) is None:
        return _empty_database()
    with _closing_on_failure(database):
        if _is_older(database):
            _upgrade(database, "temp")
            database.execute("CREATE TEMP VIEW pictures AS SELECT *, NULL FROM main.pictures")
    return database


def open_to_write(path: Path) -> sqlite3.Connection:
    """Makes or upgrades the file. One of a newer format, or not bgref's, stays as it is."""
    if reader := _open_as_it_is(path):
        reader.close()
    path.parent.mkdir(parents=True, exist_ok=True)
    # A short wait for a lock: the dice must not wait for another program.
    database = sqlite3.connect(path, timeout=0.5, isolation_level=None, check_same_thread=False)
    database.text_factory = _decoded
    with _closing_on_failure(database):
        if reader is None:
            database.execute(f"PRAGMA page_size = {PAGE_BYTES}")
            database.execute("PRAGMA journal_mode = MEMORY")  # so a kill leaves no journal to undo
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA secure_delete = ON")  # so that a salvage finds no stale row
        with database:
            database.execute("BEGIN IMMEDIATE")
            if _is_blank(database):
                _create(database)
            elif _is_older(database):
                _upgrade(database, "main")
                database.execute("ALTER TABLE pictures ADD COLUMN checksum INTEGER")
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    return database


def check_pages(path: Path, *, thoroughly: bool = False) -> None:
    """Raises `sqlite3.DatabaseError` for a bad page. `thoroughly` checks the entries' index too."""
    if database := _open_as_it_is(path):
        checks = ["integrity_check"] if thoroughly else ["quick_check", "integrity_check(games)"]
        with contextlib.closing(database):
            for check in checks:
                if (verdict := database.execute(f"PRAGMA {check}").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(" ".join(verdict.split())[:200])


def _open_as_it_is(path: Path) -> sqlite3.Connection | None:
    """A read-only connection, or None if nothing has been stored yet."""
    if not path.exists():
        return None
    try:
        return _connect_read_only(path, "mode=ro")
    except sqlite3.OperationalError:
        # With no log beside it the file is whole, and can be read from a full or read-only disk.
        log = path.with_name(path.name + "-wal")
        if log.exists() and log.stat().st_size:
            raise
        return _connect_read_only(path, "immutable=1")


def _connect_read_only(path: Path, mode: str) -> sqlite3.Connection | None:
    database = sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True, isolation_level=None)
    database.text_factory = _decoded
    with _closing_on_failure(database):
        database.execute("PRAGMA temp_store = MEMORY")
        database.execute("BEGIN")  # one moment's view, whatever is written meanwhile
        if not _is_blank(database):
            _check_format(database, path)
            return database
    database.close()
    return None


@contextlib.contextmanager
def _closing_on_failure(database: sqlite3.Connection) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        database.close()
        if isinstance(error, UnicodeError):  # SQLite's complaint quotes the bad byte
            raise sqlite3.DatabaseError("its list of tables is malformed") from error
        raise


def _decoded(text: bytes) -> str:
    """Decodes leniently, so that a bad byte spoils its own row and not the whole query."""
    return text.decode(errors="replace")


def _is_blank(database: sqlite3.Connection) -> bool:
    has_tables = database.execute("SELECT 1 FROM sqlite_master").fetchone()
    return not has_tables and not database.execute("PRAGMA user_version").fetchone()[0]


def _is_older(database: sqlite3.Connection) -> bool:
    return _column_names(database) == version_2.COLUMNS


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if FORMAT_VERSION < version <= _LAST_VERSION:
        detail = f"has format version {version}, and this bgref reads {FORMAT_VERSION}"
        raise StorageFailed(Trouble.NEWER, f"{path} {detail}; update bgref")
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise sqlite3.DatabaseError("it is not a file of bgref's games")
    if _columns(database) != _own_columns() and not _is_older(database):
        raise sqlite3.DatabaseError("its tables are not as bgref makes them")


def _columns(database: sqlite3.Connection) -> list[list[tuple[object, ...]]]:
    tables = ("games", "entries", "pictures")
    return [database.execute(f"PRAGMA main.table_info({table})").fetchall() for table in tables]


def _column_names(database: sqlite3.Connection) -> list[str]:
    return [" ".join(str(column[1]) for column in table) for table in _columns(database)]


@cache
def _own_columns() -> list[list[tuple[object, ...]]]:
    with contextlib.closing(_empty_database()) as database:
        return _columns(database)


def _empty_database() -> sqlite3.Connection:
    _create(database := sqlite3.connect(":memory:", isolation_level=None))
    return database


def _create(database: sqlite3.Connection) -> None:
    for statement in (*TABLES, _PICTURES):
        database.execute(statement.format(schema="main"))
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _upgrade(database: sqlite3.Connection, schema: str) -> None:
    """Puts the games of version 1 or 2 into today's tables. Temporary ones hide the old."""
    headers = database.execute("SELECT * FROM games").fetchall()
    games = list(version_2.upgraded(headers, database.execute("SELECT * FROM entries")))
    if schema == "main":
        database.execute("DROP TABLE entries")
        database.execute("DROP TABLE games")
    for statement in TABLES:
        database.execute(statement.format(schema=schema))
    for game, spoilt in games:
        write_game(database, game)
        unsound = ((game.header.id, *row) for row in spoilt.items())
        database.executemany("INSERT INTO entries VALUES (?, ?, ?, -1)", unsound)

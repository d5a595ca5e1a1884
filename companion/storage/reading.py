"""Stored games. Each call opens its own connection, so any thread or process may make it.

They raise `BadInput` if the database cannot be opened, or has no such game. Damage inside one game
never hides another.
"""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from companion.storage.codec import UNREADABLE, from_json
from companion.storage.database import (
    CLOCK,
    SET_ASIDE,
    StorageFailed,
    database_path,
    is_damage,
    open_checked,
    open_to_read,
)
from companion.storage.mending import mended_game, parsed
from companion.system.errors import BadInput
from referee.match import Game
from referee.match import match_record as record_of
from referee.match.clock import Clock
from referee.match.record import MatchRecord

_LARGEST_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    series: int  # the id of the first game of its match or series
    began: str  # local time, as YYYY-MM-DDTHH:MM:SS; a Pi without a clock may have it wrong
    game: Game  # `game.entries` has every roll, play, warning and undo; `game.line` what counts
    pictures: frozenset[int]  # the indices in `game.entries` of the warnings that have one
    is_damaged: bool = False  # then `game` is what could be read of it
    clock: Clock | None = None  # its last reading

    @property
    def holds_table(self) -> bool:
        """Whether the players mean to go on with it, or with its match or money session."""
        game = self.game
        return game.is_under_way or (game.setup.terms.money and not game.ends_series)


def stored_games(
    path: Path | None = None,
    *,
    newest_first: bool = False,
    limit: int = -1,
    offset: int = 0,
    on_damage: Callable[[int], object] = lambda game_id: None,
) -> Iterator[StoredGame]:
    """One at a time, oldest first. Use it up on the thread that began it.

    `on_damage` hears of each damaged game, also of one that is left out as wholly unreadable.
    """
    with _reading(path) as database:
        if database:
            query = f"SELECT id FROM games ORDER BY id {'DESC' * newest_first} LIMIT ? OFFSET ?"
            for (game_id,) in database.execute(query, (limit, offset)).fetchall():
                stored = _read_game(database, game_id)
                if stored is None or stored.is_damaged:
                    on_damage(game_id)
                if stored:
                    yield stored


def stored_game(game_id: int | None = None, path: Path | None = None) -> StoredGame:
    """By default the latest."""
    with _reading(path) as database:
        return _readable_game(*_find(database, game_id))


def match_record(game_id: int | None = None, path: Path | None = None) -> MatchRecord:
    """A game, by default the latest, with the rest of its match or series."""
    with _reading(path) as database:
        database, game_id = _find(database, game_id)
        query = "SELECT id FROM games WHERE series = (SELECT series FROM games WHERE id = ?)"
        ids = sorted(row[0] for row in database.execute(query, (game_id,)))
        games = [_readable_game(database, each) for each in ids]
    return record_of([stored.game for stored in games], ids, games[0].began[:10])


def warning_picture(game_id: int, index: int, path: Path | None = None) -> bytes | None:
    """The JPEG behind the warning `game.entries[index]`, unless it has made way for newer ones."""
    with _reading(path) as database:
        if database is None or max(abs(game_id), abs(index)) > _LARGEST_ID:
            return None
        query = "SELECT jpeg FROM pictures WHERE game = ? AND number = ?"
        row = database.execute(query, (game_id, index)).fetchone()
        return bytes(row[0]) if row else None


def check_database(path: Path | None = None) -> int:
    """Checks every page of the file, and answers how many games it holds."""
    with _reading(path, open_checked) as database:
        return int(database.execute("SELECT count(*) FROM games").fetchone()[0]) if database else 0


def damaged_games(path: Path | None = None) -> list[int]:
    """Reads every game, and answers the ids of those that have a bad or missing row."""
    damaged: list[int] = []
    for _ in stored_games(path, on_damage=damaged.append):
        pass
    return damaged


def read_table_game(database: sqlite3.Connection) -> StoredGame | None:
    """The latest game that is not set aside, and of which anything can be read."""
    query = "SELECT id FROM games WHERE NOT instr(setup, ?) OR setup IS NULL ORDER BY id DESC"
    ids = database.execute(query, (f'"{SET_ASIDE}":true',))
    return next(filter(None, (_read_game(database, game_id) for (game_id,) in ids)), None)


def entry_texts(database: sqlite3.Connection, game_id: int) -> dict[int, object]:
    return dict(database.execute("SELECT number, entry FROM entries WHERE game = ?", (game_id,)))


def _read_game(database: sqlite3.Connection, game_id: int) -> StoredGame | None:
    """None if nothing of it can be read."""
    header, texts, pictures = None, {}, []
    with _ignoring_damage():
        query = "SELECT series, began, setup FROM games WHERE id = ?"
        header = database.execute(query, (game_id,)).fetchone()
        texts = entry_texts(database, game_id)
        query = "SELECT CAST(number AS INTEGER) FROM pictures WHERE game = ?"
        pictures = database.execute(query, (game_id,)).fetchall()
    if header is None or (mended := mended_game(header[2], texts)) is None:
        return None
    numbers = frozenset(number for (number,) in pictures if number in range(mended.intact))
    series, began, clock = header[0], str(header[1]), _clock_in(header[2])
    return StoredGame(game_id, series, began, mended.game, numbers, not mended.is_whole, clock)


def _clock_in(setup_text: object) -> Clock | None:
    try:
        return from_json(Clock, (parsed(setup_text) or {})[CLOCK])
    except UNREADABLE:
        return None


def _readable_game(database: sqlite3.Connection, game_id: int) -> StoredGame:
    if (stored := _read_game(database, game_id)) is None:
        raise ValueError(f"game {game_id} cannot be read")
    return stored


@contextlib.contextmanager
def _ignoring_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise


def _find(
    database: sqlite3.Connection | None, game_id: int | None
) -> tuple[sqlite3.Connection, int]:
    latest = database.execute("SELECT max(id) FROM games").fetchone()[0] if database else None
    if database is None or latest is None:
        raise BadInput("no game is stored yet")
    if game_id is None:
        return database, latest
    query = "SELECT 1 FROM games WHERE id = ?"
    if not 0 < game_id <= latest or not database.execute(query, (game_id,)).fetchone():
        raise BadInput(f"there is no game {game_id}; the latest is {latest} (see 'bgref games')")
    return database, game_id


@contextlib.contextmanager
def _reading(
    path: Path | None, opener: Callable[[Path], sqlite3.Connection | None] = open_to_read
) -> Iterator[sqlite3.Connection | None]:
    path, database = path or database_path(), None
    try:
        database = opener(path)
        yield database
    except (StorageFailed, sqlite3.Error, OSError, *UNREADABLE) as error:
        raise BadInput(str(StorageFailed.of(error, path))) from error
    finally:
        if database:
            database.close()

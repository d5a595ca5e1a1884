"""Stored games. Each call opens its own connection, so any thread or process may make it.

They raise `BadInput` if the database is damaged or newer, or has no such game.
"""

import contextlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from companion.errors import BadInput
from companion.storage.codec import UNREADABLE, game_from_json
from companion.storage.database import (
    StorageFailed,
    check_soundness,
    database_path,
    open_to_read,
)
from referee.match import Game
from referee.match import match_record as record_of
from referee.match.events import Rolled, Source
from referee.match.record import MatchRecord
from referee.rules.position import Side

SET_ASIDE = "set_aside"
"""A key in a game's setup: the table does not go on with this game after a restart."""

_LARGEST_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    series: int  # the id of the first game of its match or series
    began: str  # local time, as YYYY-MM-DDTHH:MM:SS; a Pi without a clock may have it wrong
    game: Game  # `game.entries` has every roll, play, warning and undo; `game.line` what counts
    pictures: frozenset[int]  # the indices in `game.entries` of the warnings that have one


@dataclass(frozen=True, slots=True)
class DiceCounts:
    """One player's electronic rolls. Chance gives each face, and doubles, one in six."""

    name: str  # empty for a player who gave none
    side: Side | None  # the colour of such a player
    faces: tuple[int, ...]  # how many dice showed one, two, and so on
    rolls: int
    doubles: int


def stored_games(
    path: Path | None = None, *, newest_first: bool = False, limit: int = -1, offset: int = 0
) -> Iterator[StoredGame]:
    """One at a time, oldest first. Use it up on the thread that began it."""
    with _reading(path) as database:
        if database:
            query = f"SELECT id FROM games ORDER BY id {'DESC' * newest_first} LIMIT ? OFFSET ?"
            for (game_id,) in database.execute(query, (limit, offset)).fetchall():
                yield read_game(database, game_id)


def stored_game(game_id: int | None = None, path: Path | None = None) -> StoredGame:
    """By default the latest."""
    with _reading(path) as database:
        return read_game(*_find(database, game_id))


def match_record(game_id: int | None = None, path: Path | None = None) -> MatchRecord:
    """A game, by default the latest, with the rest of its match or series."""
    with _reading(path) as database:
        database, game_id = _find(database, game_id)
        query = "SELECT id FROM games WHERE series = (SELECT series FROM games WHERE id = ?)"
        ids = sorted(row[0] for row in database.execute(query, (game_id,)))
        games = [read_game(database, each) for each in ids]
    return record_of([stored.game for stored in games], ids, games[0].began[:10])


def warning_picture(game_id: int, index: int, path: Path | None = None) -> bytes | None:
    """The JPEG behind the warning `game.entries[index]`, unless it has made way for newer ones."""
    with _reading(path) as database:
        if database is None or max(abs(game_id), abs(index)) > _LARGEST_ID:
            return None
        query = "SELECT jpeg FROM pictures WHERE game = ? AND number = ?"
        row = database.execute(query, (game_id, index)).fetchone()
        return bytes(row[0]) if row else None


def dice_counts(game_id: int | None = None, path: Path | None = None) -> list[DiceCounts]:
    """Over every game, or over one. Undone rolls count once; opening and own dice do not count."""
    faces: dict[tuple[str, Side | None], Counter[int]] = {}
    doubles: Counter[tuple[str, Side | None]] = Counter()
    for stored in stored_games(path) if game_id is None else [stored_game(game_id, path)]:
        for entry in stored.game.entries:
            if isinstance(roll := entry.event, Rolled) and roll.source is Source.ROLLED:
                name = stored.game.setup.name(roll.side)
                player = name, None if name else roll.side
                faces.setdefault(player, Counter()).update(roll.dice)
                doubles[player] += roll.dice[0] == roll.dice[1]
    return [
        DiceCounts(*player, tuple(seen[n] for n in range(1, 7)), seen.total() // 2, doubles[player])
        for player, seen in faces.items()
    ]


def check_database(path: Path | None = None) -> int:
    """Checks every page of the file, and answers how many games it holds."""
    with _reading(path) as database:
        if database is None:
            return 0
        check_soundness(database)
        return int(database.execute("SELECT count(*) FROM games").fetchone()[0])


def read_game(database: sqlite3.Connection, game_id: int) -> StoredGame:
    query = "SELECT series, began, setup FROM games WHERE id = ?"
    series, began, setup = database.execute(query, (game_id,)).fetchone()
    rows = database.execute("SELECT entry FROM entries WHERE game = ? ORDER BY number", (game_id,))
    game = game_from_json(json.loads(setup), (json.loads(text) for (text,) in rows))
    pictures = database.execute("SELECT number FROM pictures WHERE game = ?", (game_id,))
    return StoredGame(game_id, series, began, game, frozenset(row[0] for row in pictures))


def read_table_game(database: sqlite3.Connection) -> StoredGame | None:
    """The latest game that is not set aside."""
    for game_id, setup in database.execute("SELECT id, setup FROM games ORDER BY id DESC"):
        if not json.loads(setup).get(SET_ASIDE):
            return read_game(database, game_id)
    return None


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
def _reading(path: Path | None) -> Iterator[sqlite3.Connection | None]:
    path, database = path or database_path(), None
    try:
        database = open_to_read(path)
        yield database
    except (StorageFailed, sqlite3.Error, OSError, *UNREADABLE) as error:
        raise BadInput(str(StorageFailed.of(error, path))) from error
    finally:
        if database:
            database.close()

"""Stored games. Each call opens its own connection, so any thread or process may make it.

They raise `BadInput` if the database cannot be opened, or has no such game. Damage inside one game
never hides another.
"""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from companion.storage.codec import UNREADABLE, from_json, parsed
from companion.storage.database import check_pages, reading
from companion.storage.mending import decode_game
from companion.storage.rows import (
    FILE,
    GameRows,
    Header,
    game_ids,
    ignoring_damage,
    is_sound_picture,
    read_game,
    series_headers,
)
from companion.storage.summary import folded
from companion.system.errors import BadInput
from companion.system.home import database_path
from referee.match import Game
from referee.match import match_record as record_of
from referee.match.clock import Clock
from referee.match.record import Comment, GameRecord, MatchRecord

_LARGEST_ID = 2**63 - 1
_MOST_SEARCH_WORDS = 20
_GAP_COMMENT = "The stored game was damaged, and something is lost from it"


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    series: int  # the id of the first game of its match or series
    # YYYY-MM-DDTHH:MM:SS in local time, which a Pi without a clock may have wrong. A game from a
    # file or a video has only its date, or nothing.
    began: str
    game: Game  # `game.entries` has every roll, play, warning and undo; `game.line` what counts
    pictures: frozenset[int]  # the indices in `game.entries` of the warnings that have one
    clock: Clock | None = None  # its last reading
    is_imported: bool = False
    is_deleted: bool = False
    is_damaged: bool = False  # and not yet repaired
    has_gaps: bool = False  # `game` is what is left of it, until a backup mends it

    @property
    def holds_table(self) -> bool:
        """Whether the players mean to go on with it, or with its match or money session."""
        game = self.game
        return game.is_under_way or (game.setup.terms.money and not game.ends_series)


class IndexRow(NamedTuple):
    """What is known of a game without decoding it."""

    id: int
    series: int
    began: str
    names: tuple[str, str]  # the first person's and the second's; empty if none was given
    plays: int
    stamp: str  # changes whenever its entries do


def stored_games(
    path: Path | None = None,
    *,
    newest_first: bool = False,
    by_date: bool = False,
    search: str = "",
    deleted: bool = False,
    limit: int = -1,
    offset: int = 0,
    on_damage: Callable[[int], object] = lambda game_id: None,
) -> Iterator[StoredGame]:
    """The games, or else the `deleted` ones, one at a time. Use it up on the thread that began it.

    They come by id, or `by_date` with the newest first and the undated last. Each word of `search`
    must be in a name, the event, its round or place, or the date. `on_damage` hears of each damaged
    game, also of one that is left out as wholly unreadable.
    """
    with reading(path) as database:
        if by_date or search or offset or limit >= 0:
            condition, values = _filter(search, deleted)
            order = "began DESC, id DESC" if by_date else f"id {'DESC' * newest_first}"
            query = f"SELECT id FROM games WHERE {condition} ORDER BY {order} LIMIT ? OFFSET ?"
            ids = [row[0] for row in database.execute(query, (*values, limit, offset))]
        else:  # trusts no index, so that damage cannot hide a game
            ids = sorted(game_ids(database), reverse=newest_first)
        for game_id in ids:
            rows = read_game(database, game_id)
            if rows.header.is_deleted == deleted:
                stored = decoded(database, rows)
                if stored.is_damaged if stored else rows.is_damaged:
                    on_damage(game_id)
                if stored:
                    yield stored


def count_games(path: Path | None = None, *, search: str = "", deleted: bool = False) -> int:
    condition, values = _filter(search, deleted)
    with reading(path) as database:
        query = f"SELECT count(*) FROM games WHERE {condition}"
        return int(database.execute(query, values).fetchone()[0])


def game_index(path: Path | None = None) -> list[IndexRow]:
    """A row for each game that is not deleted, by id."""
    columns = "id, series, began, first_name, second_name, plays, entries, lost, moves"
    with reading(path) as database:
        found = database.execute(
            f"SELECT {columns} FROM games WHERE NOT is_deleted AND lost < entries ORDER BY id"
        )
        return [
            IndexRow(
                game_id,
                series,
                began,
                (first, second),
                plays,
                f"{zlib.crc32(ascii(rest).encode()):x}",
            )
            for game_id, series, began, first, second, plays, *rest in found
        ]


def stored_game(game_id: int | None = None, path: Path | None = None) -> StoredGame:
    """The game of this id, even if it is deleted. By default the latest that is not."""
    with reading(path) as database:
        return _readable_game(database, find_game(database, game_id).id)


def match_record(game_id: int | None = None, path: Path | None = None) -> MatchRecord:
    """A game, by default the latest, with the rest of its match or series."""
    games = match_games(game_id, path)
    record = record_of(
        [stored.game for stored in games], [stored.id for stored in games], games[0].began[:10]
    )
    listed: list[GameRecord] = []
    is_ruled = any(stored.game.rulings for stored in games)
    for game, stored in zip(record.games, games, strict=True):
        if stored.has_gaps:
            game = replace(game, comments=(Comment(-1, _GAP_COMMENT), *game.comments))
        if listed and not (record.length or record.uses_cube or is_ruled):
            # Single games can be deleted one by one, and their points then do not count.
            game = replace(game, score=replace(record, games=(listed[-1],)).score)
        listed.append(game)
    return replace(record, games=tuple(listed))


def match_games(game_id: int | None = None, path: Path | None = None) -> list[StoredGame]:
    """The stored games behind `match_record`, in the order of play."""
    with reading(path) as database:
        header = find_game(database, game_id)
        if header.is_deleted:
            raise BadInput(
                f"game {header.id} is deleted; 'bgref delete --undo {header.id}' brings it back"
            )
        _readable_game(database, header.id)
        ids = [each.id for each in series_headers(database, header.series) if not each.is_deleted]
        rows = [read_game(database, each) for each in dict.fromkeys((*ids, header.id))]
        games = filter(None, (decoded(database, each) for each in rows))
        return sorted(games, key=lambda stored: (stored.game.setup.number, stored.id))


def warning_picture(game_id: int, index: int, path: Path | None = None) -> bytes | None:
    """The JPEG behind the warning `game.entries[index]`, unless it has made way for newer ones."""
    if max(abs(game_id), abs(index)) > _LARGEST_ID:
        return None
    with reading(path) as database:
        query = "SELECT * FROM pictures WHERE game = ? AND number = ?"
        row = database.execute(query, (game_id, index)).fetchone()
        return row[4] if row and is_sound_picture(row) else None


def check_database(path: Path | None = None) -> int:
    """Checks every page of the file, and answers how many games it holds, deleted ones too."""
    with reading(path) as database:
        check_pages(path or database_path(), thoroughly=True)
        return int(database.execute("SELECT count(*) FROM games").fetchone()[0])


def damaged_games(path: Path | None = None) -> list[int]:
    """The ids of the games that have a bad or missing row, or a bad picture."""
    with reading(path) as database:
        return damaged_ids(database)


def damaged_ids(database: sqlite3.Connection) -> list[int]:
    ids = {game_id for game_id in game_ids(database) if read_game(database, game_id).is_damaged}
    pictures = database.execute("SELECT * FROM pictures")
    ids |= {
        row[1] if isinstance(row[1], int) else 0 for row in pictures if not is_sound_picture(row)
    }
    return sorted(ids)


def table_rows(database: sqlite3.Connection) -> GameRows | None:
    """The latest game that was played at this table, unless it is deleted or wholly lost."""
    for (game_id,) in database.execute("SELECT id FROM games ORDER BY id DESC"):
        if not read_game(database, game_id, entries=False).header.is_aside:
            rows = read_game(database, game_id)
            if rows.texts or rows.is_damaged:
                return None if rows.header.is_deleted else rows
    return None


def rated_series(path: Path | None = None) -> int | None:
    """The series of the rated match that is under way at the table, if one is."""
    with reading(path) as database:
        stored = read_table_game(database)
    is_on = stored and stored.game.setup.terms.is_rated and stored.game.is_under_way
    return stored.series if stored and is_on else None


def read_table_game(database: sqlite3.Connection) -> StoredGame | None:
    """The game that the table goes on with."""
    rows = table_rows(database)
    return decoded(database, rows) if rows else None


def find_game(database: sqlite3.Connection, game_id: int | None) -> Header:
    """The header of this game, or of the latest. Raises `BadInput` if there is none."""
    query = "SELECT id FROM games WHERE NOT is_deleted AND lost < entries ORDER BY id DESC LIMIT 1"
    (latest,) = database.execute(query).fetchone() or (None,)
    wanted = latest if game_id is None else game_id
    query = "SELECT 1 FROM games WHERE id = ?1 UNION SELECT 1 FROM entries WHERE game = ?1"
    if wanted and abs(wanted) <= _LARGEST_ID and database.execute(query, (wanted,)).fetchone():
        return read_game(database, wanted, entries=False).header
    if latest is None:
        raise BadInput("no game is stored yet")
    raise BadInput(f"there is no game {game_id}; the latest is {latest} (see 'bgref games')")


def decoded(database: sqlite3.Connection, rows: GameRows) -> StoredGame | None:
    """The game in these rows, or None if nothing of it can be read."""
    header, pictures = rows.header, []
    if (found := decode_game(header.setup, rows.texts)) is None:
        return None
    with ignoring_damage():
        query = "SELECT number FROM pictures WHERE game = ?"
        pictures = [row[0] for row in database.execute(query, (header.id,))]
    in_place = {number for index, number in enumerate(found.numbers) if index == number}
    is_damaged = rows.is_damaged or len(found.numbers) < len(rows.texts)
    return StoredGame(
        header.id,
        header.series,
        header.began,
        found.game,
        frozenset(in_place.intersection(pictures)),
        _clock(header.clock),
        is_imported=header.source == FILE,
        is_deleted=bool(header.is_deleted),
        is_damaged=is_damaged,
        has_gaps=is_damaged or rows.has_gaps,
    )


def _filter(search: str, deleted: bool) -> tuple[str, list[object]]:
    words = folded(search).split()[:_MOST_SEARCH_WORDS]
    condition = "is_deleted = ? AND lost < entries" + " AND instr(words, ?)" * len(words)
    return condition, [deleted, *words]


def _clock(text: str) -> Clock | None:
    try:
        return from_json(Clock, parsed(text)) if text else None
    except UNREADABLE:
        return None


def _readable_game(database: sqlite3.Connection, game_id: int) -> StoredGame:
    if (stored := decoded(database, read_game(database, game_id))) is None:
        raise ValueError(f"game {game_id} cannot be read")
    return stored

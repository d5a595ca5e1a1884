"""Stores matches from a file or a video. The table never goes on with them."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

from companion.storage.database import editing
from companion.storage.editing import mark_deleted
from companion.storage.identity import place_match, write_match
from companion.storage.rows import FILE, VIDEO, Header, next_id
from companion.storage.summary import new_rows
from referee.match import Game


def import_match(
    games: Sequence[Game], date: str = "", path: Path | None = None
) -> tuple[list[int], bool]:
    """Stores all of a file's match, or none. Answers the games' ids, and whether they are new.

    `date` is for games whose occasion has none.
    """
    with editing(path) as database:
        return _store(database, games, FILE, date)


def store_transcript(matches: Sequence[Sequence[Game]], video: str) -> list[int]:
    """Stores a video's matches in place of any earlier version. `video` is its content's digest."""
    sources = [f"{VIDEO}:{video}:{number}" for number in range(1, len(matches) + 1)]
    with editing(None) as database:
        ids = [_store(database, *each)[0] for each in zip(matches, sources, strict=True)]
        query = "SELECT id, source FROM games WHERE instr(source, ?) = 1"
        earlier = database.execute(query, (f"{VIDEO}:{video}:",)).fetchall()
        mark_deleted(database, (game for game, source in earlier if source not in sources), True)
    return [game_id for match in ids for game_id in match]


def _store(
    database: sqlite3.Connection, games: Sequence[Game], source: str, date: str = ""
) -> tuple[list[int], bool]:
    header = Header(began=games[0].setup.occasion.date or date, source=source, is_aside=True)
    rows, first = [new_rows(game, header) for game in games], next_id(database)
    if placed := place_match(database, rows, last_id=first, undeletes=True):
        return placed.ids, placed.has_new_moves
    write_match(database, rows, ids := list(range(first, first + len(rows))))
    return ids, True

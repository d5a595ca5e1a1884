"""Stores a match from elsewhere. The table never goes on with it."""

import contextlib
import sqlite3
from collections.abc import Sequence

from companion.storage.codec import row_text, to_json
from companion.storage.database import SET_ASIDE, StorageFailed, database_path, open_to_read
from companion.storage.reading import match_record
from companion.storage.store import Store
from companion.system.errors import BadInput
from referee.match import Game
from referee.match import match_record as record_of


def import_match(games: Sequence[Game], date: str = "") -> tuple[list[int], bool]:
    """The games' ids, and whether they are new. All of them are stored, or none."""
    with contextlib.closing(Store()) as store:
        if not store.failure and (ids := _ids_if_stored(games)):
            return ids, False
        store.sets_aside, store.began = True, f"{date}T00:00:00" if date else None
        store.save(entry for game in games for entry in game.entries)
        if store.failure or store.game_id is None:
            raise BadInput(str(store.failure))
        return list(range(store.game_id - len(games) + 1, store.game_id + 1)), True


def _ids_if_stored(games: Sequence[Game]) -> list[int]:
    setup, path = row_text(to_json(games[0].setup) | {SET_ASIDE: True}), database_path()
    try:
        if (database := open_to_read(path)) is None:
            return []
        with contextlib.closing(database):
            alike = database.execute("SELECT id FROM games WHERE setup = ?", (setup,)).fetchall()
    except (StorageFailed, sqlite3.Error) as error:
        raise BadInput(str(StorageFailed.of(error, path))) from error
    for (first,) in alike:
        stored = match_record(first)
        ids = [game.id or 0 for game in stored.games]
        if len(ids) == len(games) and stored == record_of(games, ids, stored.date):
            return ids
    return []

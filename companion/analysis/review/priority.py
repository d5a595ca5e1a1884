"""Tells whether a review would compete with a game on this machine."""

import contextlib
import sqlite3
import time
from functools import lru_cache

from companion.storage import StorageFailed, database_path
from companion.storage.database import open_to_read
from companion.storage.reading import read_table_game
from companion.system.lock import is_referee_running

QUIET_SECONDS = 180
"""The box is always on and a game may be left for days, so recent play is what counts."""

POLL_SECONDS = 0.25
_REREAD_SECONDS = 5


def is_game_on() -> bool:
    """Whether a referee is running, and has stored a roll or a play in the last few minutes."""
    if not is_referee_running():
        return False
    database = database_path()
    for file in (database.with_name(f"{database.name}-wal"), database):
        with contextlib.suppress(OSError):
            written, now = file.stat().st_mtime, time.time()
            if 0 <= now - written < QUIET_SECONDS:
                return _is_unfinished(written, now // _REREAD_SECONDS)
    return False


@lru_cache(maxsize=1)
def _is_unfinished(*_fresh_while: float) -> bool:
    """Cached, since reading the game before each decision would itself slow it."""
    try:
        with contextlib.closing(open_to_read(database_path())) as database:
            stored = read_table_game(database)
    except (StorageFailed, sqlite3.Error, OSError):
        return False
    return stored is not None and not (stored.game.is_over or stored.game.standing.paused)

"""Every game, entry by entry, in one SQLite file."""

from companion.storage.database import StorageFailed, Trouble, database_path
from companion.storage.reading import (
    DiceCounts,
    StoredGame,
    check_database,
    dice_counts,
    match_record,
    stored_game,
    stored_games,
    warning_picture,
)
from companion.storage.store import Store

__all__ = [
    "DiceCounts",
    "StorageFailed",
    "Store",
    "StoredGame",
    "Trouble",
    "check_database",
    "database_path",
    "dice_counts",
    "match_record",
    "stored_game",
    "stored_games",
    "warning_picture",
]

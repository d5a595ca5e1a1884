"""Every game, entry by entry, in one SQLite file."""

from companion.storage.copying import Merged, copy_games, merge_games, repair_database
from companion.storage.database import StorageFailed, Trouble, database_path
from companion.storage.reading import (
    StoredGame,
    check_database,
    damaged_games,
    match_record,
    stored_game,
    stored_games,
    warning_picture,
)
from companion.storage.salvage import Salvage, damaged_files
from companion.storage.store import Store

__all__ = [
    "Merged",
    "Salvage",
    "StorageFailed",
    "Store",
    "StoredGame",
    "Trouble",
    "check_database",
    "copy_games",
    "damaged_files",
    "damaged_games",
    "database_path",
    "match_record",
    "merge_games",
    "repair_database",
    "stored_game",
    "stored_games",
    "warning_picture",
]

"""Every game, entry by entry, in one SQLite file."""

from companion.storage.database import StorageFailed, Trouble
from companion.storage.editing import delete_match, player_names, rename_player, undelete_match
from companion.storage.reading import (
    IndexRow,
    StoredGame,
    check_database,
    count_games,
    damaged_games,
    game_index,
    match_games,
    match_record,
    stored_game,
    stored_games,
    warning_picture,
)
from companion.storage.store import Store
from companion.system.home import database_path

__all__ = [
    "IndexRow", "StorageFailed", "Store", "StoredGame", "Trouble", "check_database", "count_games",
    "damaged_games", "database_path", "delete_match", "game_index", "match_games", "match_record",
    "player_names", "rename_player", "stored_game", "stored_games", "undelete_match",
    "warning_picture",
]  # fmt: skip

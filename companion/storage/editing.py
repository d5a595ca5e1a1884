"""Changes that a person makes to stored games: deleting, bringing back, and renaming a player."""

import sqlite3
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from companion.storage.codec import parsed, row_text
from companion.storage.database import editing, reading
from companion.storage.mending import decode_game
from companion.storage.reading import decoded, find_game, read_table_game
from companion.storage.rows import GameRows, read_game, series_headers, write_header
from companion.storage.summary import folded, summarised
from companion.system.errors import BadInput
from companion.system.home import database_path
from companion.system.lock import is_referee_running
from referee.match import Terms


def delete_match(game_id: int, path: Path | None = None) -> list[int]:
    """Hides a game's whole match or money session, or a single game. Answers the games' ids."""
    path = path or database_path()
    with editing(path) as database:
        ids, table = _ids_of_match(database, game_id), read_table_game(database)
        is_in_play = table is not None and table.id in ids and table.game.is_under_way
        if is_in_play and is_referee_running(path.parent):
            raise BadInput(f"game {game_id} is being played; end it or give it up first")
        mark_deleted(database, ids, True)
    return ids


def undelete_match(game_id: int, path: Path | None = None) -> list[int]:
    """Brings back what `delete_match` hid. Answers the games' ids."""
    with editing(path) as database:
        mark_deleted(database, ids := _ids_of_match(database, game_id), False)
    return ids


def rename_player(old: str, new: str, path: Path | None = None) -> int:
    """Renames a player in every game, deleted ones too. Answers how many games changed."""
    old, new = (unicodedata.normalize("NFC", " ".join(name.split())) for name in (old, new))
    if not (old and new):
        raise BadInput("a name cannot be empty")
    try:
        Terms(names=(old, new))
    except ValueError as error:
        raise BadInput(str(error)) from None
    with editing(path) as database:
        spellings = _names(database, "1")
        exact = [name for name in spellings if unicodedata.normalize("NFC", name) == old]
        alike = exact or [name for name in spellings if folded(name) == folded(old) and name != new]
        if not exact and len(alike) != 1:
            raise BadInput(f"no player is called {old}; 'bgref rename --list' shows the names")
        changed, query = 0, "SELECT id FROM games WHERE ? IN (first_name, second_name)"
        for (game_id,) in [row for name in alike for row in database.execute(query, (name,))]:
            rows = _with_sound_header(database, game_id)
            names = [
                new if name in alike else name
                for name in (rows.header.first_name, rows.header.second_name)
            ]
            if names[0] == names[1]:
                raise BadInput(
                    f"{old} played against {new} in game {game_id}, so they are two people"
                )
            write_header(database, header := with_names(rows, *names).header)
            changed += (header.first_name, header.second_name) != (
                rows.header.first_name,
                rows.header.second_name,
            )
    return changed


def player_names(path: Path | None = None) -> list[str]:
    """The names in the games that are not deleted, in alphabetical order."""
    with reading(path) as database:
        return _names(database, "NOT is_deleted")


def with_names(rows: GameRows, first: str, second: str) -> GameRows:
    """The game under other names. The header remembers the old ones, by which files know it."""
    header, setup = rows.header, parsed(rows.header.setup)
    old = [name for name in (header.first_name, header.second_name) if name not in (first, second)]
    setup["terms"] = setup.get("terms", {}) | {"names": [first, second]}
    former = header.former_names + "".join(f"{name}\n" for name in old)
    header = header._replace(setup=row_text(setup), former_names=former)
    found = decode_game(header.setup, rows.texts)
    return replace(rows, header=summarised(header, found.game) if found else header)


def mark_deleted(database: sqlite3.Connection, ids: Iterable[int], is_deleted: bool) -> None:
    for game_id in ids:
        header = _with_sound_header(database, game_id).header
        write_header(database, header._replace(is_deleted=is_deleted))


def _ids_of_match(database: sqlite3.Connection, game_id: int) -> list[int]:
    header = find_game(database, game_id)
    stored = decoded(database, read_game(database, game_id))
    if stored and not (stored.game.setup.uses_cube or stored.game.setup.terms.length):
        return [game_id]
    return [each.id for each in series_headers(database, header.series)]


def _with_sound_header(database: sqlite3.Connection, game_id: int) -> GameRows:
    """A game's rows. A damaged header is refused, since a new checksum would hide the damage."""
    if not (rows := read_game(database, game_id)).is_header_sound:
        raise ValueError(f"game {game_id} has a bad row")
    return rows


def _names(database: sqlite3.Connection, condition: str) -> list[str]:
    query = f"SELECT first_name, second_name FROM games WHERE {condition}"
    names = {str(name) for row in database.execute(query) for name in row if name}
    return sorted(names, key=lambda name: (folded(name), name))

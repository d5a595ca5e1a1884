"""Work on the whole database: copying it, adding a backup's games to it, and repairing it.

All raise `BadInput` if a database is newer or cannot be used, and salvage one that is damaged.
"""

import contextlib
import math
import sqlite3
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path

from companion.storage.codec import row_text
from companion.storage.database import (
    CLOCK,
    SET_ASIDE,
    StorageFailed,
    database_path,
    is_damage,
    open_checked,
    open_to_write,
)
from companion.storage.mending import parsed
from companion.storage.reading import damaged_games, entry_texts, read_table_game
from companion.storage.salvage import EVERY_GAME, Salvage, rebuild, salvage
from companion.system.errors import BadInput


@dataclass(frozen=True, slots=True)
class Merged:
    """What became of a backup's games."""

    added: int = 0
    extended: int = 0  # stored already, but the backup had more of them
    present: int = 0
    backup_salvage: Salvage | None = None
    home_salvage: Salvage | None = None


def copy_games(source: Path, copy: Path) -> tuple[int, Salvage | None]:
    """One moment's games, whatever is written meanwhile. Answers how many they are."""
    with _naming(source):
        try:
            database = open_checked(source)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            outcome = rebuild(source, copy)
            return outcome.games, outcome
    with _naming(copy), contextlib.closing(open_to_write(copy)) as target:
        if database:
            with contextlib.closing(database):
                database.backup(target)
        return target.execute("SELECT count(*) FROM games").fetchone()[0], None


def repair_database(path: Path | None = None) -> Salvage | None:
    """None, with nothing changed, if every page and every game is sound."""
    path = path or database_path()
    with _naming(path):
        try:
            if database := open_checked(path):
                database.close()
            suspects: Container[int] = damaged_games(path)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            suspects = EVERY_GAME
        return salvage(path, suspects) if suspects else None


def merge_games(scratch_copy: Path, home: Path, backup_name: str) -> Merged:
    """In one transaction. No stored game changes its id, and a game under way stays the table's."""
    if not scratch_copy.exists():
        return Merged()
    with contextlib.ExitStack() as opened:
        with _naming(scratch_copy, backup_name):
            backup, backup_salvage = _open_or_salvage(scratch_copy)
            opened.callback(backup.close)
        if backup_salvage and not backup_salvage.games:
            raise BadInput(f"{backup_name} holds no game of bgref's that can be read")
        with _naming(home):
            database, home_salvage = _open_or_salvage(home)
            opened.callback(database.close)
            with database:
                database.execute("BEGIN IMMEDIATE")
                counts = _merge(backup, database)
    if backup_salvage:
        backup_salvage = Salvage(backup_salvage.games, backup_salvage.with_gaps)
    return Merged(*counts, backup_salvage, home_salvage)


def _merge(backup: sqlite3.Connection, database: sqlite3.Connection) -> tuple[int, int, int]:
    twins = _twins(backup, database)
    last_to_set_aside = _last_to_set_aside(backup, database, twins)
    (latest,) = database.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
    series_ids: dict[int, int] = {}
    added = extended = 0
    for theirs, series, began, setup in backup.execute("SELECT * FROM games ORDER BY id"):
        if (ours := twins.get(theirs)) is None:
            ours = latest = max(theirs, latest + 1)
            if theirs <= last_to_set_aside and (fields := parsed(setup)):
                setup = row_text(fields | {SET_ASIDE: True})
            row = ours, series_ids.setdefault(series, ours), began, setup
            database.execute("INSERT INTO games VALUES (?, ?, ?, ?)", row)
            added += 1
        else:
            query = "SELECT series FROM games WHERE id = ?"
            series_ids[series] = database.execute(query, (ours,)).fetchone()[0]
        entries = ((ours, *each) for each in entry_texts(backup, theirs).items())
        inserted = database.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", entries)
        if theirs in twins and inserted.rowcount > 0:
            extended += 1
            _take_clock(database, ours, setup)
        query = "SELECT ?, number, bytes, jpeg FROM pictures WHERE game = ? ORDER BY id"
        database.executemany(
            "INSERT OR IGNORE INTO pictures (game, number, bytes, jpeg) VALUES (?, ?, ?, ?)",
            backup.execute(query, (ours, theirs)),
        )
    return added, extended, len(twins) - extended


def _take_clock(database: sqlite3.Connection, game_id: int, later_setup: str) -> None:
    if reading := (parsed(later_setup) or {}).get(CLOCK):
        query = "UPDATE games SET setup = json_set(setup, ?, json(?)) WHERE id = ?"
        database.execute(query, (f"$.{CLOCK}", row_text(reading), game_id))


def _twins(backup: sqlite3.Connection, database: sqlite3.Connection) -> dict[int, int]:
    """For each of the backup's games that is stored too, perhaps at another move: its stored id."""
    stored: defaultdict[object, list[int]] = defaultdict(list)
    for ours, began in database.execute("SELECT id, began FROM games ORDER BY id"):
        stored[began].append(ours)
    twins = {}
    for theirs, began in backup.execute("SELECT id, began FROM games ORDER BY id"):
        for ours in stored[began]:
            mine, other = entry_texts(database, ours), entry_texts(backup, theirs)
            is_same_start = _setup(database, ours) == _setup(backup, theirs)
            if is_same_start and all(mine[n] == other[n] for n in mine.keys() & other.keys()):
                twins[theirs] = ours
                stored[began].remove(ours)
                break
    return twins


def _setup(database: sqlite3.Connection, game_id: int) -> object:
    (text,) = database.execute("SELECT setup FROM games WHERE id = ?", (game_id,)).fetchone()
    return (parsed(text) or {"unreadable": text}) | {SET_ASIDE: None, CLOCK: None}


def _last_to_set_aside(
    backup: sqlite3.Connection, database: sqlite3.Connection, twins: dict[int, int]
) -> float:
    """The backup's games up to this id may not become the one that the table goes on with."""
    if (table := read_table_game(database)) is None:
        return 0
    for theirs, ours in twins.items():
        if ours == table.id:
            has_gone_on_here = len(table.game.entries) > len(entry_texts(backup, theirs))
            return math.inf if has_gone_on_here else theirs
    return math.inf if table.holds_table else 0


def _open_or_salvage(path: Path) -> tuple[sqlite3.Connection, Salvage | None]:
    try:
        return open_to_write(path), None
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
    outcome = salvage(path)
    return open_to_write(path), outcome


@contextlib.contextmanager
def _naming(path: Path, name: str = "") -> Iterator[None]:
    try:
        yield
    except (StorageFailed, sqlite3.Error) as error:
        detail = str(StorageFailed.of(error, path))
        raise BadInput(detail.replace(str(path), name or str(path))) from error

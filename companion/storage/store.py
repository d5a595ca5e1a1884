"""The table's side of the database: appends entries, and never lets a failure stop the game."""

import contextlib
import logging
import sqlite3
import time
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from companion.storage.codec import UNREADABLE, Json, entry_to_json, row_text, to_json
from companion.storage.database import (
    CLOCK,
    SET_ASIDE,
    StorageFailed,
    Trouble,
    database_path,
    is_damage,
    open_to_read,
    open_to_write,
)
from companion.storage.reading import StoredGame, read_table_game
from companion.storage.salvage import UNKNOWN_BEGINNING, Salvage, salvage
from referee.match import Entry, Game
from referee.match.clock import Clock
from referee.match.events import GameBegun, Warned

log = logging.getLogger(__name__)

_MOST_UNSAVED = 20_000  # entries, some hundred games; past this the oldest unsaved game is dropped
_MOST_SALVAGES = 3  # a card that spoils every file must not be filled with them
_FAILURES = (StorageFailed, sqlite3.Error, OSError, *UNREADABLE)


@dataclass(frozen=True, slots=True)
class _OpenGame:
    """The game that entries are added to, with all that is needed to write it again."""

    id: int
    series: int
    began: str
    setup: Json
    entries: tuple[Entry, ...] = ()
    clock: Clock | None = None

    @property
    def setup_text(self) -> str:
        return row_text(self.setup | ({CLOCK: to_json(self.clock)} if self.clock else {}))


class Store:
    """No call raises. While `failure` is set, entries wait in memory for a later `save`.

    A damaged file is set aside, and saving goes on in a new one with the games that were salvaged.
    """

    def __init__(self, path: Path | None = None, *, picture_bytes: int = 200_000_000) -> None:
        self.path = path or database_path()
        self.failure: StorageFailed | None = None
        self.sets_aside = False
        """Whether new games are only for the history, and are never resumed."""
        self.clock: Clock | None = None
        """The open game's, as last resumed or given to `save`."""
        self.began: str | None = None
        """When new games began, as YYYY-MM-DDTHH:MM:SS, if that is not now."""
        self._picture_bytes = picture_bytes
        self._database: sqlite3.Connection | None = None
        self._inode: int | None = None  # of the file that holds `_game`
        self._game: _OpenGame | None = None
        self._last_warning: tuple[int, int] | None = None  # its game and number
        self._unsaved: list[Entry] = []
        self._salvages = 0
        self._untold: Salvage | None = None
        self.save(())

    @property
    def game_id(self) -> int | None:
        """Of the game last saved or resumed."""
        return self._game.id if self._game else None

    def take_salvage(self) -> Salvage | None:
        """The salvage since the last call, if there was one, for the players to hear of."""
        outcome, self._untold = self._untold, None
        return outcome

    def resume(self) -> Game | None:
        """The table's latest game, to which further entries are then added."""
        if (stored := self._table_game()) is None:
            return None
        setup, entries, self.clock = to_json(stored.game.setup), stored.game.entries, stored.clock
        self._game = _OpenGame(stored.id, stored.series, stored.began, setup, entries, self.clock)
        return stored.game

    def keep_clear_of_table(self) -> None:
        """For games from elsewhere: sets them aside if they would displace unfinished play."""
        stored = self._table_game()
        self.sets_aside = stored is not None and stored.holds_table

    def save(self, entries: Iterable[Entry], clock: Clock | None = None) -> None:
        """One transaction, which is on the disk when this returns. With no entries, it retries."""
        self.clock = clock
        if self._is_given_up:
            return
        self._unsaved += entries
        try:
            try:
                self._write()
            except sqlite3.DatabaseError as error:
                if not is_damage(error) or self._salvages == _MOST_SALVAGES:
                    raise
                self._salvage()
                self._write()
        except _FAILURES as error:
            self._fail(error)
        else:
            self.failure = None

    def save_picture(self, jpeg: bytes) -> None:
        """For the warning just saved. The oldest pictures make way; no game ever does."""
        database, place, self._last_warning = self._database, self._last_warning, None
        if database is None or place is None or self.failure or len(jpeg) > self._picture_bytes:
            return
        # A picture that does not fit is no loss to the game. The next entry names any trouble.
        with contextlib.suppress(sqlite3.Error), database:
            database.execute("BEGIN IMMEDIATE")
            database.execute(
                """DELETE FROM pictures WHERE id IN (SELECT id FROM
                (SELECT id, sum(bytes) OVER (ORDER BY id DESC) AS total FROM pictures)
                WHERE total > ?)""",
                (self._picture_bytes - len(jpeg),),
            )
            database.execute(
                "INSERT INTO pictures (game, number, bytes, jpeg) VALUES (?, ?, ?, ?)",
                (*place, len(jpeg), jpeg),
            )

    def close(self) -> None:
        if self._unsaved or self._is_replaced():
            self.save((), self.clock)
        self._disconnect()
        if outcome := self.take_salvage():
            log.warning("bgref: the stored games were damaged: %s", outcome)

    @property
    def _is_given_up(self) -> bool:
        return self.failure is not None and self.failure.trouble in (Trouble.DAMAGED, Trouble.NEWER)

    def _table_game(self) -> StoredGame | None:
        if self._is_given_up:
            return None
        try:
            stored = self._read_table_game()
            if stored and stored.is_damaged:  # new entries could not be numbered after its own
                self._salvage(suspects=[stored.id])
                stored = self._read_table_game()
        except _FAILURES as error:
            self._fail(error)
            return None
        return stored

    def _read_table_game(self) -> StoredGame | None:
        # Through a connection of its own, since a full disk can still be read.
        if (database := open_to_read(self.path)) is None:
            return None
        with contextlib.closing(database):
            self._inode = self.path.stat().st_ino
            return read_table_game(database)

    def _is_replaced(self) -> bool:
        """As by a salvage, here or in another process. It may have lost some of the open game."""
        try:
            return self._inode not in (None, self.path.stat().st_ino)
        except OSError:
            return self._inode is not None

    def _salvage(self, suspects: Container[int] = ()) -> None:
        self._disconnect()
        self._untold = salvage(self.path, suspects)
        self._salvages += 1

    def _disconnect(self) -> None:
        if database := self._database:
            self._database = None
            database.close()

    def _write(self) -> None:
        if is_replaced := self._is_replaced():
            self._disconnect()
        database = self._database = self._database or open_to_write(self.path)
        inode, game, warning = self.path.stat().st_ino, self._game, self._last_warning
        if self._unsaved or is_replaced or self._has_new_reading(game):
            with database:
                database.execute("BEGIN IMMEDIATE")
                if game and is_replaced:
                    game = _rewrite(database, game)
                game, warning = self._append(database, game)
                if game and self._has_new_reading(game):
                    game = replace(game, clock=self.clock)
                    query = "UPDATE games SET setup = ? WHERE id = ?"
                    database.execute(query, (game.setup_text, game.id))
        self._inode, self._game, self._last_warning, self._unsaved = inode, game, warning, []

    def _append(
        self, database: sqlite3.Connection, game: _OpenGame | None
    ) -> tuple[_OpenGame | None, tuple[int, int] | None]:
        warning = None
        for entry in self._unsaved:
            if isinstance(event := entry.event, GameBegun):
                game_id = _next_id(database)
                began = self.began or time.strftime("%Y-%m-%dT%H:%M:%S")
                series = game.series if game and event.setup.number > 1 else game_id
                setup = to_json(event.setup) | ({SET_ASIDE: True} if self.sets_aside else {})
                game = _OpenGame(game_id, series, began, setup)
                _insert_game(database, game)
            if game:
                warning = (game.id, len(game.entries)) if isinstance(event, Warned) else warning
                game = _insert_entry(database, game, entry)
        return game, warning

    def _has_new_reading(self, game: _OpenGame | None) -> bool:
        return game is not None and self.clock not in (None, game.clock)

    def _fail(self, error: Exception) -> None:
        self.failure = StorageFailed.of(error, self.path)
        self._last_warning = None
        if len(self._unsaved) > _MOST_UNSAVED:
            kinds = [type(entry.event) for entry in self._unsaved]
            if GameBegun in kinds[1:]:
                del self._unsaved[: kinds.index(GameBegun, 1)]


def _rewrite(database: sqlite3.Connection, game: _OpenGame) -> _OpenGame:
    """Writes the open game afresh from memory: under its id, unless another game has that now."""
    began = database.execute("SELECT began FROM games WHERE id = ?", (game.id,)).fetchone()
    if began and began[0] not in (game.began, UNKNOWN_BEGINNING):
        game_id = _next_id(database)
        game = replace(game, id=game_id, series=game_id)
    database.execute("DELETE FROM games WHERE id = ?", (game.id,))
    database.execute("DELETE FROM entries WHERE game = ?", (game.id,))
    _insert_game(database, game)
    written = replace(game, entries=())
    for entry in game.entries:
        written = _insert_entry(database, written, entry)
    return written


def _next_id(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT coalesce(max(id), 0) + 1 FROM games").fetchone()[0])


def _insert_game(database: sqlite3.Connection, game: _OpenGame) -> None:
    row = game.id, game.series, game.began, game.setup_text
    database.execute("INSERT INTO games VALUES (?, ?, ?, ?)", row)


def _insert_entry(database: sqlite3.Connection, game: _OpenGame, entry: Entry) -> _OpenGame:
    row = game.id, len(game.entries), row_text(entry_to_json(entry))
    database.execute("INSERT INTO entries VALUES (?, ?, ?)", row)
    return replace(game, entries=(*game.entries, entry))

"""The table's side of the database: appends entries, and never lets a failure stop the game."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from companion.storage.codec import UNREADABLE, Json, entry_to_json, to_json
from companion.storage.database import (
    StorageFailed,
    Trouble,
    database_path,
    open_to_read,
    open_to_write,
)
from companion.storage.reading import SET_ASIDE, read_table_game
from referee.match import Entry, Game
from referee.match.events import GameBegun, Warned

_MOST_UNSAVED = 20_000  # entries, some hundred games; past this the oldest unsaved game is dropped
_FAILURES = (StorageFailed, sqlite3.Error, OSError, *UNREADABLE)


@dataclass(frozen=True, slots=True)
class _Place:
    """Where the next entry goes."""

    game: int
    series: int
    number: int


class Store:
    """No call raises. While `failure` is set, entries wait in memory for a later `save`."""

    def __init__(self, path: Path | None = None, *, picture_bytes: int = 200_000_000) -> None:
        self.path = path or database_path()
        self.failure: StorageFailed | None = None
        self.sets_aside = False
        """Whether new games are only for the history, and are never resumed."""
        self._picture_bytes = picture_bytes
        self._database: sqlite3.Connection | None = None
        self._place: _Place | None = None
        self._last_warning: _Place | None = None
        self._unsaved: list[Entry] = []
        self.save(())

    @property
    def game_id(self) -> int | None:
        """Of the game last saved or resumed."""
        return self._place.game if self._place else None

    def resume(self) -> Game | None:
        """The table's latest game, to which further entries are then added."""
        if self._is_given_up:
            return None
        try:
            # Through a connection of its own, since a full disk can still be read.
            if (database := open_to_read(self.path)) is None:
                return None
            with contextlib.closing(database):
                if (stored := read_table_game(database)) is None:
                    return None
        except _FAILURES as error:
            self._fail(error)
            return None
        self._place = _Place(stored.id, stored.series, len(stored.game.entries))
        return stored.game

    def keep_clear_of_table(self) -> None:
        """For games from elsewhere: sets them aside if they would displace unfinished play."""
        game, self._place = self.resume(), None
        is_money_session = game is not None and game.setup.terms.money and not game.ends_series
        self.sets_aside = game is not None and (game.is_under_way or is_money_session)

    def save(self, entries: Iterable[Entry]) -> None:
        """One transaction, which is on the disk when this returns. With no entries, it retries."""
        if self._is_given_up:
            return
        self._unsaved += entries
        try:
            database = self._database = self._database or open_to_write(self.path)
            if self._unsaved:
                with database:
                    database.execute("BEGIN IMMEDIATE")
                    place, warning = self._append(database)
                self._place, self._last_warning, self._unsaved = place, warning, []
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
                (place.game, place.number, len(jpeg), jpeg),
            )

    def close(self) -> None:
        if self._unsaved:
            self.save(())
        if self._database:
            self._database.close()
            self._database = None

    @property
    def _is_given_up(self) -> bool:
        return self.failure is not None and self.failure.trouble in (Trouble.DAMAGED, Trouble.NEWER)

    def _append(self, database: sqlite3.Connection) -> tuple[_Place | None, _Place | None]:
        place, warning = self._place, None
        for entry in self._unsaved:
            if isinstance(event := entry.event, GameBegun):
                (game,) = database.execute("SELECT coalesce(max(id), 0) + 1 FROM games").fetchone()
                series = place.series if place and event.setup.number > 1 else game
                began = time.strftime("%Y-%m-%dT%H:%M:%S")
                setup = to_json(event.setup) | ({SET_ASIDE: True} if self.sets_aside else {})
                row = (game, series, began, _text(setup))
                database.execute("INSERT INTO games VALUES (?, ?, ?, ?)", row)
                place = _Place(game, series, 0)
            if place:
                text = _text(entry_to_json(entry))
                database.execute(
                    "INSERT INTO entries VALUES (?, ?, ?)", (place.game, place.number, text)
                )
                warning = place if isinstance(event, Warned) else warning
                place = _Place(place.game, place.series, place.number + 1)
        return place, warning

    def _fail(self, error: Exception) -> None:
        self.failure = StorageFailed.of(error, self.path)
        self._last_warning = None
        if len(self._unsaved) > _MOST_UNSAVED:
            kinds = [type(entry.event) for entry in self._unsaved]
            if GameBegun in kinds[1:]:
                del self._unsaved[: kinds.index(GameBegun, 1)]


def _text(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))

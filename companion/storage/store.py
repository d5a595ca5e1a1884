"""The table's side of the database: appends entries, and never lets a failure stop the game."""

import contextlib
import logging
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from companion.storage.codec import entry_to_json, row_text, to_json
from companion.storage.database import (
    FAILURES,
    StorageFailed,
    Trouble,
    check_pages,
    open_to_read,
    open_to_write,
)
from companion.storage.editing import with_names
from companion.storage.mending import AFTER_GAP, bridge
from companion.storage.reading import StoredGame, decoded, table_rows
from companion.storage.rows import (
    GameRows,
    Header,
    is_damage,
    next_id,
    read_game,
    series_headers,
    write_entries,
    write_game,
    write_header,
    write_picture,
)
from companion.storage.salvage import Salvage, salvage
from companion.storage.summary import new_rows, summarised
from companion.system.home import database_path
from referee.match import Entry, Game
from referee.match.clock import Clock
from referee.match.events import GameBegun, Warned

log = logging.getLogger(__name__)

_MOST_UNSAVED = 20_000  # entries, some hundred games; past this the oldest unsaved game is dropped
_PROMPT_SALVAGES = 3  # after these the card seems to spoil every file, and play should not wait
_SALVAGE_PAUSE = 600.0  # seconds between later ones
_PICTURE_SECONDS = 10.0  # in a salvage: the dice are waiting, and so is systemd's watchdog


@dataclass(frozen=True, slots=True)
class _OpenGame:
    """A game that entries are added to, with all that is needed to write it again."""

    rows: GameRows
    game: Game
    needs_bridge: bool = False  # it has a gap, and nothing has been added since it was read

    def extended(self, entry: Entry) -> "_OpenGame":
        added = [entry_to_json(entry)]
        if self.needs_bridge:
            start = bridge(self.game, entry.event.t, self.game.standing)
            added.insert(0, entry_to_json(start) | {AFTER_GAP: True})
        header = self.rows.header
        texts = {**self.rows.texts, **dict(enumerate(map(row_text, added), header.entries))}
        header = header._replace(entries=header.entries + len(added))
        return _OpenGame(GameRows(header, texts), self.game.with_entry(entry))


class Store:
    """Saves the table's games. No call raises: while `failure` is set, entries wait in memory.

    A damaged file is set aside, and saving goes on in a new one with the games that were salvaged.
    """

    def __init__(self, path: Path | None = None, *, picture_bytes: int = 200_000_000) -> None:
        self.path = path or database_path()
        self.failure: StorageFailed | None = None
        self.clock: Clock | None = None
        """The open game's clock, as last resumed or given to `save`."""
        self.earlier: tuple[Game, ...] = ()
        """The games that led up to the resumed one, as far as their results can still change."""
        self._sets_aside = False
        self._picture_bytes = picture_bytes
        self._database: sqlite3.Connection | None = None
        self._inode: int | None = None  # of the file that holds `_open`
        self._open: _OpenGame | None = None
        self._last_warning: tuple[int, int] | None = None  # its game and number
        self._unsaved: list[tuple[int, Entry]] = []  # each with how many games back it belongs
        self._salvages, self._next_salvage = 0, 0.0
        self._untold: Salvage | None = None
        self.save(())

    @property
    def game_id(self) -> int | None:
        """The id of the game last saved or resumed."""
        return self._open.rows.header.id if self._open else None

    def take_salvage(self) -> Salvage | None:
        """The salvage since the last call, if there was one, for the players to hear of."""
        outcome, self._untold = self._untold, None
        return outcome

    def resume(self) -> Game | None:
        """The table's latest game, to which further entries are then added."""
        if (found := self._table_game()) is None:
            return None
        rows, stored, self.earlier = found
        self._open, self.clock = _OpenGame(rows, stored.game, rows.header.lost > 0), stored.clock
        return stored.game

    def keep_clear_of_table(self) -> None:
        """For games from elsewhere: sets them aside if they would displace unfinished play."""
        found = self._table_game()
        self._sets_aside = found is not None and found[1].holds_table

    def amend(self, games_back: int, entries: Iterable[Entry]) -> None:
        """Adds entries to an earlier game of the open series, as part of the next `save`."""
        if not self._has_trouble(Trouble.NEWER):
            self._unsaved += ((games_back, entry) for entry in entries)

    def save(self, entries: Iterable[Entry], clock: Clock | None = None) -> None:
        """Writes one transaction, on the disk when this returns. With no entries, it retries."""
        self.clock = clock
        self.amend(0, entries)
        may_salvage = time.monotonic() >= self._next_salvage
        if self._has_trouble(Trouble.NEWER) or (
            self._has_trouble(Trouble.DAMAGED) and not may_salvage
        ):
            return
        try:
            try:
                self._write()
            except sqlite3.DatabaseError as error:
                if not (is_damage(error) and may_salvage):
                    raise
                self._salvage()
                self._write()
        except FAILURES as error:
            self._fail(error)
        else:
            self.failure = None

    def save_picture(self, jpeg: bytes) -> None:
        """Keeps the picture of the warning just saved. The oldest pictures make way."""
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
            write_picture(database, *place, jpeg)

    def close(self) -> None:
        self._next_salvage = 0.0
        if self._unsaved or self._is_replaced():
            self.save((), self.clock)
        self._disconnect()
        if outcome := self.take_salvage():
            log.warning("bgref: the stored games were damaged: %s", outcome)

    def _has_trouble(self, trouble: Trouble) -> bool:
        return self.failure is not None and self.failure.trouble is trouble

    def _table_game(
        self, *, may_salvage: bool = True
    ) -> tuple[GameRows, StoredGame, tuple[Game, ...]] | None:
        if self._has_trouble(Trouble.NEWER) or not self.path.exists():
            return None
        try:
            # Through a connection of its own, since a full disk can still be read.
            with contextlib.closing(open_to_read(self.path)) as database:
                self._inode = self.path.stat().st_ino
                if (rows := table_rows(database)) is None:
                    return None
                if not (rows.is_damaged and may_salvage):
                    stored = decoded(database, rows)
                    return (rows, stored, _games_before(database, stored)) if stored else None
            self._salvage()
        except FAILURES as error:
            self._fail(error)
            return None
        return self._table_game(may_salvage=False)

    def _is_replaced(self) -> bool:
        """Whether a salvage, here or in another process, has put a new file in place."""
        try:
            return self._inode not in (None, self.path.stat().st_ino)
        except OSError:
            return self._inode is not None

    def _salvage(self) -> None:
        self._disconnect()
        self._untold = salvage(self.path, _PICTURE_SECONDS)
        self._salvages += 1
        if self._salvages >= _PROMPT_SALVAGES:
            self._next_salvage = time.monotonic() + _SALVAGE_PAUSE

    def _disconnect(self) -> None:
        if database := self._database:
            self._database = None
            database.close()

    def _write(self) -> None:
        if is_replaced := self._is_replaced():
            self._disconnect()
        if self._database is None:
            check_pages(self.path)  # before any write, so that a damaged file stays as it is
            self._database = open_to_write(self.path)
        database, inode, game = self._database, self.path.stat().st_ino, self._open
        warning = self._last_warning
        reading = row_text(to_json(self.clock)) if self.clock else ""
        if self._unsaved or is_replaced or (game and reading not in ("", game.rows.header.clock)):
            with database:
                database.execute("BEGIN IMMEDIATE")
                if game and is_replaced:
                    game = _rewrite(database, game)
                game, warning = self._append(database, game)
                game = game and _flush(database, game, reading)
        self._inode, self._open, self._last_warning, self._unsaved = inode, game, warning, []

    def _append(
        self, database: sqlite3.Connection, game: _OpenGame | None
    ) -> tuple[_OpenGame | None, tuple[int, int] | None]:
        warning = None
        for games_back, entry in self._unsaved:
            if isinstance(entry.event, GameBegun):
                previous = game and _flush(database, game)
                game = self._begin(database, Game.of(entry.event.setup, [entry]), previous)
            elif game and games_back:
                _amend(database, game.rows.header, games_back, entry)
            elif game:
                game = game.extended(entry)
                if isinstance(entry.event, Warned):
                    warning = game.rows.header.id, game.rows.header.entries - 1
        return game, warning

    def _begin(
        self, database: sqlite3.Connection, game: Game, previous: _OpenGame | None
    ) -> _OpenGame:
        game_id, began = next_id(database), time.strftime("%Y-%m-%dT%H:%M:%S")
        rows = new_rows(game, Header(game_id, game_id, began, is_aside=self._sets_aside))
        if previous and game.setup.number > 1:
            before = previous.rows.header
            rows = replace(rows, header=rows.header._replace(series=before.series))
            # The table keeps the names that it was given, though they may have been changed since.
            if before.former_names and game.setup.terms.names == previous.game.setup.terms.names:
                rows = with_names(rows, before.first_name, before.second_name)
        write_game(database, rows)
        return _OpenGame(rows, game)

    def _fail(self, error: Exception) -> None:
        self.failure = StorageFailed.of(error, self.path)
        self._last_warning = None
        if len(self._unsaved) > _MOST_UNSAVED:
            kinds = [type(entry.event) for _, entry in self._unsaved]
            if GameBegun in kinds[1:]:
                del self._unsaved[: kinds.index(GameBegun, 1)]


def _flush(database: sqlite3.Connection, game: _OpenGame, clock: str = "") -> _OpenGame:
    """Writes a game's new entries and its header, which keeps any rename or deletion."""
    own = game.rows.header
    stored = read_game(database, own.id, entries=False)
    header, known = (stored.header, stored.header.entries) if stored.is_header_sound else (own, 0)
    played = summarised(header, game.game)
    header = header._replace(
        clock=clock or own.clock, entries=own.entries, plays=played.plays, moves=played.moves
    )
    write_header(database, header)
    write_entries(database, own.id, (row for row in game.rows.texts.items() if row[0] >= known))
    return replace(game, rows=replace(game.rows, header=header))


def _amend(database: sqlite3.Connection, latest: Header, games_back: int, entry: Entry) -> None:
    for header in series_headers(database, latest.series):
        if header.number == latest.number - games_back:
            rows = read_game(database, header.id)
            if rows.is_header_sound and (stored := decoded(database, rows)):
                _flush(database, _OpenGame(rows, stored.game).extended(entry))


def _games_before(database: sqlite3.Connection, stored: StoredGame) -> tuple[Game, ...]:
    """The unbroken run of games before this one: all of a match, or one of an endless series."""
    setup, games = stored.game.setup, list[Game]()
    by_number = {header.number: header for header in series_headers(database, stored.series)}
    for number in range(setup.number - 1, 0, -1)[: None if setup.terms.length else 1]:
        earlier = number in by_number and decoded(
            database, read_game(database, by_number[number].id)
        )
        if not earlier or earlier.has_gaps:
            break
        games.insert(0, earlier.game)
    return tuple(games)


def _rewrite(database: sqlite3.Connection, game: _OpenGame) -> _OpenGame:
    """Writes the open game afresh from memory: under its id, unless another game has that now."""
    header = game.rows.header
    if read_game(database, header.id, entries=False).header.uid not in ("", header.uid):
        game_id = next_id(database)
        header = header._replace(id=game_id, series=game_id)
    write_game(database, rows := replace(game.rows, header=header))
    return replace(game, rows=rows)

"""Adds a backup's games to those that are stored, and lets the copies of a game mend each other."""

import contextlib
import math
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from companion.storage.database import editing, failing_as_bad_input, open_to_write
from companion.storage.identity import Placed, place_match, write_match
from companion.storage.mending import contradictions, decode_game
from companion.storage.reading import read_table_game
from companion.storage.rows import (
    GameRows,
    Header,
    is_sound_picture,
    next_id,
    read_game,
    write_game,
    write_header,
    write_picture,
)
from companion.storage.salvage import Salvage, repair_database
from companion.storage.summary import summarised
from companion.system.errors import BadInput


@dataclass(frozen=True, slots=True)
class Merged:
    """What became of a backup's games."""

    with_gaps: tuple[int, ...] = ()  # the ids of stored games that still lack something
    backup_salvage: Salvage | None = None
    home_salvage: Salvage | None = None
    added: int = 0
    extended: int = 0  # stored already, but the backup had more of them
    mended: int = 0
    present: int = 0
    deleted: int = 0  # present too, but deleted here since


def merge_games(scratch_copy: Path, home: Path, backup_name: str) -> Merged:
    """Merges in one transaction. No stored game changes its id, and the table keeps its game."""
    if not scratch_copy.exists():
        return Merged()
    backup_salvage = repair_database(scratch_copy, backup_name)
    if backup_salvage and not backup_salvage.games:
        raise BadInput(f"{backup_name} holds no game of bgref's that can be read")
    with failing_as_bad_input(scratch_copy, backup_name):
        backup = open_to_write(scratch_copy)
    with contextlib.closing(backup):
        home_salvage = repair_database(home)
        with editing(home) as database:
            found_again = _replace_guessed_headers(database, backup)
            _replace_guessed_headers(backup, database)
            counts = _Merge(backup, database, found_again).run()
            gaps = database.execute("SELECT id FROM games WHERE lost OR is_guessed ORDER BY id")
            return Merged(
                tuple(game_id for (game_id,) in gaps),
                backup_salvage and replace(backup_salvage, damaged_file=None),
                home_salvage,
                **counts,
            )


class _Merge:
    def __init__(
        self, backup: sqlite3.Connection, home: sqlite3.Connection, mended: set[int]
    ) -> None:
        """`mended` has the ids of the stored games whose headers the backup has given back."""
        self._backup, self._home, self._mended = backup, home, mended
        self._last_id = next_id(home) - 1
        self._counts: Counter[str] = Counter()
        self._unmatched: defaultdict[str, list[Header]] = defaultdict(list)  # at home, by uid
        for header in _headers(home):
            self._unmatched[header.uid].append(header)
        self._last_to_set_aside = self._last_not_for_table()

    def run(self) -> Counter[str]:
        series: defaultdict[int, list[Header]] = defaultdict(list)
        for header in _headers(self._backup):
            series[header.series].append(header)
        for headers in series.values():
            games = [self._incoming(h.id) for h in sorted(headers, key=lambda h: (h.number, h.id))]
            twins = self._twins(games)
            ids = self._unite(games, twins) if twins else self._add(games)
            for game, game_id in zip(games, ids, strict=False):
                query = "SELECT * FROM pictures WHERE game = ? ORDER BY id"
                for row in filter(is_sound_picture, self._backup.execute(query, (game.header.id,))):
                    write_picture(self._home, game_id, row[2], row[4])
        return self._counts

    def _incoming(self, game_id: int) -> GameRows:
        game = read_game(self._backup, game_id)
        is_aside = game.header.is_aside or game_id <= self._last_to_set_aside
        return replace(game, header=game.header._replace(is_aside=is_aside))

    def _last_not_for_table(self) -> float:
        """The backup's games up to this id may not become the one that the table goes on with."""
        if (table := read_table_game(self._home)) is None:
            return 0
        ours = read_game(self._home, table.id)
        for header in _headers(self._backup):
            if header.uid == ours.header.uid and ours.agrees_with(
                read_game(self._backup, header.id)
            ):
                return math.inf if ours.header.entries > header.entries else header.id
        return math.inf if table.holds_table else 0

    def _twins(self, games: Sequence[GameRows]) -> dict[int, GameRows]:
        """The stored copies of these games, by the backup's ids. They are all of one series.

        A match that went on differently in two homes has none, and so is kept twice.
        """
        found: defaultdict[int, dict[int, GameRows]] = defaultdict(dict)
        for game in games:
            for header in self._unmatched[game.header.uid]:
                found[header.series][game.header.id] = read_game(self._home, header.id)
        for series, twins in found.items():
            query = "SELECT number FROM games WHERE series = ?"
            numbers = {number for (number,) in self._home.execute(query, (series,))}
            if all(
                game.agrees_with(twins[game.header.id])
                if game.header.id in twins
                else game.header.number not in numbers
                for game in games
            ):
                for twin in twins.values():
                    self._unmatched[twin.header.uid].remove(twin.header)
                return twins
        return {}

    def _unite(self, games: Sequence[GameRows], twins: dict[int, GameRows]) -> list[int]:
        first = next(iter(twins.values())).header
        is_deleted, ids = all(twin.header.is_deleted for twin in twins.values()), []
        for game in games:
            if ours := twins.get(game.header.id):
                united = _united(ours, game)
                is_mended = united.header.lost < ours.header.lost or ours.header.id in self._mended
                outcome = (
                    "mended" if is_mended else "extended" if united.texts != ours.texts else ""
                )
                is_hidden = not game.header.is_deleted and self._is_hidden(ours.header)
                self._counts[outcome or ("deleted" if is_hidden else "present")] += 1
            else:
                (game_id,) = self._free_ids([game])
                header = game.header._replace(id=game_id, series=first.series)
                united = replace(
                    game, header=header._replace(is_deleted=is_deleted or header.is_deleted)
                )
                self._counts["added"] += 1
            if united != ours:
                write_game(self._home, united)
            ids.append(united.header.id)
        return ids

    def _is_hidden(self, header: Header) -> bool:
        """Whether a person deleted the game, and no fuller copy has merely taken its place."""
        query = """SELECT 1 FROM games WHERE NOT is_deleted
            AND (instr(moves, nullif(?, '')) = 1 OR source = ? AND source LIKE 'video:%')"""
        values = header.moves, header.source
        return header.is_deleted and not self._home.execute(query, values).fetchone()

    def _add(self, games: Sequence[GameRows]) -> list[int]:
        """Answers the games' new ids, or none if another copy of their match is kept instead."""
        placed = None
        if not any(game.header.is_deleted for game in games):
            placed = place_match(self._home, games, last_id=self._last_id, undeletes=False)
        if placed is None:
            placed = Placed(self._free_ids(games))
            write_match(self._home, games, placed.ids)
        elif placed.is_written:  # the replaced copy has moved to other ids
            self._unmatched.clear()
            for header in _headers(self._home):
                self._unmatched[header.uid].append(header)
        self._counts["added" if placed.has_new_moves else "present"] += len(games)
        return placed.ids if placed.is_written else []

    def _free_ids(self, games: Sequence[GameRows]) -> list[int]:
        """The games' own ids if none of them is taken, or else the next ones."""
        own, first = [game.header.id for game in games], next_id(self._home)
        query = "SELECT 1 FROM games WHERE id = ?"
        is_taken = any(self._home.execute(query, (game_id,)).fetchone() for game_id in own)
        return list(range(first, first + len(own))) if is_taken else own


def _united(ours: GameRows, theirs: GameRows) -> GameRows:
    """One game from two copies that agree. It stays where it is, deleted or not."""
    header, other, texts = ours.header, theirs.header, {**ours.texts, **theirs.texts}
    if texts != (if_ours := {**theirs.texts, **ours.texts}):
        games = (decode_game(header.setup, each) for each in (texts, if_ours))
        with_theirs, with_ours = (contradictions(each.game) if each else 0 for each in games)
        texts = if_ours if with_ours < with_theirs else texts
    if len(other.former_names) > len(header.former_names):  # renamed since
        header = header._replace(setup=other.setup, former_names=other.former_names)
    if other.entries > header.entries:
        header = header._replace(entries=other.entries, clock=other.clock)
    header = header._replace(lost=header.entries - len(texts))
    if (header, texts) != (ours.header, ours.texts) and (found := decode_game(header.setup, texts)):
        header = summarised(header, found.game)
    return GameRows(header, texts)


def _replace_guessed_headers(database: sqlite3.Connection, other: sqlite3.Connection) -> set[int]:
    """Gives each game whose header was lost that of its twin in `other`. Answers their ids."""
    replaced = set()
    for guess in [header for header in _headers(database) if header.is_guessed]:
        game = read_game(database, guess.id)
        query = "SELECT id, series FROM games WHERE uid = ?"
        for twin in _with_same_entries(other, game):
            if twin.is_guessed or database.execute(query, (twin.uid,)).fetchone():
                continue
            mates = other.execute("SELECT uid FROM games WHERE series = ?", (twin.series,))
            known = (database.execute(query, mate).fetchone() for mate in mates.fetchall())
            series = next((row[1] for row in known if row), guess.id)
            entries = max(guess.entries, twin.entries)
            header = twin._replace(id=guess.id, series=series, entries=entries)
            header = header._replace(lost=entries - len(game.texts))
            found = decode_game(header.setup, game.texts)
            write_header(database, summarised(header, found.game) if found else header)
            replaced.add(guess.id)
            break
    return replaced


def _with_same_entries(database: sqlite3.Connection, game: GameRows) -> Iterator[Header]:
    """Headers of the games that could be this one. That with its id is tried first, being quick."""
    early = sorted(game.texts.items())[:8][-1]
    for condition, values in ("game = ? AND", (game.header.id,)), ("", ()):
        query = f"SELECT game FROM entries WHERE {condition} number = ? AND entry = ?"
        for (game_id,) in database.execute(query, (*values, *early)).fetchall():
            if game.agrees_with(candidate := read_game(database, game_id)):
                yield candidate.header


def _headers(database: sqlite3.Connection) -> list[Header]:
    return [Header(*row[:-1]) for row in database.execute("SELECT * FROM games ORDER BY id")]

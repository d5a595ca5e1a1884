"""Finds damage, sets a damaged database aside, and puts every sound row in a new one."""

import contextlib
import errno
import itertools
import math
import shutil
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.storage import version_2
from companion.storage.codec import row_text, to_json
from companion.storage.database import (
    check_pages,
    failing_as_bad_input,
    open_to_read,
    open_to_write,
)
from companion.storage.loose_pages import LoosePages
from companion.storage.mending import decode_game
from companion.storage.reading import damaged_ids
from companion.storage.rows import (
    GameRows,
    Header,
    game_rows,
    is_damage,
    is_sound,
    is_sound_picture,
    write_game,
    write_picture,
)
from companion.storage.summary import summarised
from companion.system.files import open_atomically, sync_folder
from companion.system.home import database_path

_SPARE_BYTES = 20_000_000


@dataclass(frozen=True, slots=True)
class Salvage:
    games: int
    with_gaps: tuple[int, ...]  # the ids of the games of which something is lost
    cut_short: tuple[int, ...] = ()  # those of them that lost their last moves
    damaged_file: Path | None = None  # where it was set aside

    def __str__(self) -> str:
        words = "1 game was salvaged" if self.games == 1 else f"{self.games} games were salvaged"
        if self.with_gaps:
            words += f", with something lost from game {', '.join(map(str, self.with_gaps))}"
        if self.cut_short:
            words += f"; the last moves of game {', '.join(map(str, self.cut_short))} are lost"
        return words + (f"; the damaged file is now {self.damaged_file}" * bool(self.damaged_file))


def repair_database(path: Path | None = None, name: str = "") -> Salvage | None:
    """Salvages the file if anything in it is damaged. Raises `BadInput`, which calls it `name`."""
    path = path or database_path()
    with failing_as_bad_input(path, name):
        return salvage(path) if _is_damaged(path) else None


def copy_games(source: Path, copy: Path) -> Salvage | None:
    """Copies one moment's games, whatever is written meanwhile, or salvages them if damaged."""
    with failing_as_bad_input(source):
        if _is_damaged(source):
            return _rebuild(source, copy)
        database = open_to_read(source)
    with (
        failing_as_bad_input(copy),
        contextlib.closing(database),
        contextlib.closing(sqlite3.connect(copy)) as target,
    ):
        database.commit()  # SQLite does not copy from a connection that has written
        database.backup(target)
    return None


def salvage(path: Path, picture_seconds: float = math.inf) -> Salvage:
    """Rebuilds the file. Raises `OSError` or `sqlite3.Error`, and then `path` is as it was."""
    fresh = path.with_name(f"{path.stem}-salvaging{path.suffix}")
    try:
        _remove(fresh)
        outcome = _rebuild(path, fresh, picture_seconds)
        names = (f"{path.stem}-damaged-{n}{path.suffix}" for n in itertools.count(1))
        aside = next(each for each in map(path.with_name, names) if not each.exists())
        # The old file keeps its name until the new one takes it, so a power cut leaves one.
        for suffix in "", "-wal":
            if _beside(path, suffix).exists():
                _link_or_copy(_beside(path, suffix), _beside(aside, suffix))
        for suffix in "-wal", "-shm":
            _beside(path, suffix).unlink(missing_ok=True)
        fresh.replace(path)
        sync_folder(path.parent)
    finally:
        _remove(fresh)
    return replace(outcome, damaged_file=aside)


def damaged_files(path: Path) -> list[Path]:
    """The damaged databases that have been set aside."""
    return sorted(path.parent.glob(f"{path.stem}-damaged-*{path.suffix}"))


def _is_damaged(path: Path) -> bool:
    try:
        check_pages(path, thoroughly=True)
        with contextlib.closing(open_to_read(path)) as database:
            return bool(damaged_ids(database))
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return True


def _rebuild(damaged: Path, fresh: Path, picture_seconds: float = math.inf) -> Salvage:
    """Only reads `damaged`. Games keep their ids, and entries their numbers."""
    if shutil.disk_usage(fresh.parent).free < 2 * damaged.stat().st_size + _SPARE_BYTES:
        raise OSError(errno.ENOSPC, "there is no room to salvage its games")
    kept, with_gaps, cut_short = {}, [], []
    with (
        contextlib.closing(LoosePages(damaged, _beside(fresh, "-pages"))) as pages,
        contextlib.closing(open_to_write(fresh)) as database,
    ):
        database.execute("PRAGMA journal_mode = MEMORY")  # so the pictures are written only once
        with database:
            database.execute("BEGIN")
            for found in _games(pages.rows(with_blobs=False)):
                game = _with_loss_noted(found) if found.is_damaged else found
                if game is None:
                    continue
                write_game(database, game)
                kept[game.header.id] = game.texts.keys()
                with_gaps += [game.header.id] * found.is_damaged
                is_cut = found.is_damaged and game.header.entries - 1 not in game.texts
                cut_short += [game.header.id] * is_cut
            _copy_pictures(pages, database, kept, picture_seconds)
        database.execute("PRAGMA journal_mode = WAL")
    return Salvage(sum(map(bool, kept.values())), tuple(with_gaps), tuple(cut_short))


def _games(rows: Iterable[tuple[Any, ...]]) -> Iterator[GameRows]:
    """The games in a file's loose rows, by id. A row's length tells which table it is from."""
    headers: dict[int, tuple[Any, ...]] = {}
    texts: defaultdict[int, dict[int, str]] = defaultdict(dict)
    old_headers, old_entries = [], []
    for row in rows:
        match row:
            case int(game_id), int(number), str(text), int() if is_sound(row):
                texts[game_id][number] = text
            case int(game_id), *rest if len(rest) == len(Header._fields):
                if game_id not in headers or is_sound(row):
                    headers[game_id] = row
            case int(), int(), str(), str():
                old_headers.append(row)
            case int(), int(), str():
                old_entries.append(row)
    if not texts:
        yield from (game for game, _ in version_2.upgraded(old_headers, old_entries))
    series = 0
    for game_id in sorted(headers.keys() | texts.keys()):
        game = game_rows(game_id, headers.get(game_id, ()), texts[game_id], series)
        series = game.header.series
        yield game


def _with_loss_noted(game: GameRows) -> GameRows | None:
    """The damaged game with a header that says what is lost. None if nothing is left of it."""
    header = game.header._replace(lost=game.header.entries - len(game.texts))
    if (found := decode_game(header.setup, game.texts)) is None:
        return GameRows(header._replace(lost=header.entries), {}) if game.is_header_sound else None
    if not game.is_header_sound:
        setup = row_text(to_json(found.game.opening_setup))
        header = header._replace(setup=setup, uid="", is_guessed=True)
    return GameRows(summarised(header, found.game), game.texts)


def _copy_pictures(
    pages: LoosePages, database: sqlite3.Connection, kept: Mapping[int, object], seconds: float
) -> None:
    deadline = time.monotonic() + seconds
    for found in pages.rows(with_blobs=True):
        row: tuple[Any, ...] = (*found, None, None, None, None, None)[:6]
        if is_sound_picture(row) and row[1] in kept:
            write_picture(database, row[1], row[2], row[4])
        if time.monotonic() > deadline:
            break


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _remove(database: Path) -> None:
    for suffix in "", "-wal", "-shm":
        _beside(database, suffix).unlink(missing_ok=True)


def _link_or_copy(source: Path, target: Path) -> None:
    try:
        target.hardlink_to(source)
    except OSError:  # a FAT stick has no links
        with source.open("rb") as original, open_atomically(target) as copy:
            shutil.copyfileobj(original, copy)

"""Sets a damaged database aside, and puts every readable game in a new one."""

import contextlib
import errno
import itertools
import os
import shutil
import sqlite3
import time
from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from companion.storage.codec import entry_to_json, row_text, to_json
from companion.storage.database import open_to_write
from companion.storage.mending import mended_game, parsed
from companion.storage.raw_rows import raw_rows

EVERY_GAME = range(2**63)
UNKNOWN_BEGINNING = "1970-01-01T00:00:00"
_PICTURE_SECONDS = 10.0  # the dice are waiting, and so is systemd's watchdog
_SPARE_BYTES = 20_000_000
_LARGEST_ID = 10**8  # past this an id is damage, and every later game would be numbered after it

_Header = tuple[int, str, str]  # a game's series, beginning and setup


@dataclass(frozen=True, slots=True)
class Salvage:
    games: int
    with_gaps: tuple[int, ...]  # the ids of the games of which something is known to be lost
    damaged_file: Path | None = None  # where it was set aside

    def __str__(self) -> str:
        words = "1 game was salvaged" if self.games == 1 else f"{self.games} games were salvaged"
        if self.with_gaps:
            words += f", with something lost from game {', '.join(map(str, self.with_gaps))}"
        return words + (f"; the damaged file is now {self.damaged_file}" * bool(self.damaged_file))


def salvage(path: Path, suspects: Container[int] = ()) -> Salvage:
    """Raises `OSError` or `sqlite3.Error`, and then `path` is as it was.

    Games that are `suspects` are read in full; for the rest, well-formed rows will do.
    """
    if shutil.disk_usage(path.parent).free < _SPARE_BYTES:
        raise OSError(errno.ENOSPC, "there is no room to salvage its games")
    fresh = path.with_name(f"{path.stem}-salvaging{path.suffix}")
    try:
        _remove(fresh)
        outcome = rebuild(path, fresh, suspects)
        names = (f"{path.stem}-damaged-{n}{path.suffix}" for n in itertools.count(1))
        aside = next(each for each in map(path.with_name, names) if not each.exists())
        # The old file keeps its name until the new one takes it, so a power cut leaves one.
        for suffix in "", "-wal":
            if _beside(path, suffix).exists():
                _link_or_copy(_beside(path, suffix), _beside(aside, suffix))
        for suffix in "-wal", "-shm":
            _beside(path, suffix).unlink(missing_ok=True)
        fresh.replace(path)
        _sync(path.parent)
    finally:
        _remove(fresh)
    return replace(outcome, damaged_file=aside)


def damaged_files(path: Path) -> list[Path]:
    """Those that have been set aside."""
    return sorted(path.parent.glob(f"{path.stem}-damaged-*{path.suffix}"))


def rebuild(damaged: Path, fresh: Path, suspects: Container[int] = ()) -> Salvage:
    """Only reads `damaged`. Games keep their ids."""
    headers: dict[int, _Header] = {}
    entries: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for row in raw_rows(damaged, with_blobs=False):
        match row.values:
            case None, int(series), str(began), str(setup):
                headers[row.rowid] = series, began, setup
            case int(game), int(number), str(entry) if 0 < game < _LARGEST_ID:
                entries[game][number] = entry
    intact: dict[int, int] = {}
    with_gaps = []
    with contextlib.closing(open_to_write(fresh)) as database:
        database.execute("PRAGMA journal_mode = MEMORY")  # so the pictures are written only once
        with database:
            database.execute("BEGIN")
            for game, texts in sorted(entries.items()):
                series, began, setup = headers.get(game, (game, UNKNOWN_BEGINNING, ""))
                if game not in suspects and _looks_whole(setup, texts):
                    intact[game] = len(texts)
                elif mended := mended_game(setup, texts):
                    intact[game] = mended.intact
                    if not mended.is_whole:
                        with_gaps.append(game)
                        setup = row_text((parsed(setup) or {}) | to_json(mended.game.setup))
                        rows = map(row_text, map(entry_to_json, mended.game.entries))
                        texts = dict(enumerate(rows))
                else:
                    continue
                database.execute(
                    "INSERT INTO games VALUES (?, ?, ?, ?)", (game, series, began, setup)
                )
                numbered = ((game, *each) for each in sorted(texts.items()))
                database.executemany("INSERT INTO entries VALUES (?, ?, ?)", numbered)
            if shutil.disk_usage(fresh.parent).free > damaged.stat().st_size + _SPARE_BYTES:
                _copy_pictures(damaged, database, intact)
        database.execute("PRAGMA journal_mode = WAL")
    lost = [game for game in headers.keys() - intact.keys() if game < _LARGEST_ID]
    return Salvage(len(intact), tuple(sorted(with_gaps + lost)))


def _looks_whole(setup: str, texts: Mapping[int, str]) -> bool:
    is_unbroken = texts.keys() == set(range(len(texts)))
    return is_unbroken and all(map(parsed, (setup, *texts.values())))


def _copy_pictures(damaged: Path, database: sqlite3.Connection, intact: Mapping[int, int]) -> None:
    deadline = time.monotonic() + _PICTURE_SECONDS
    for row in raw_rows(damaged, with_blobs=True):
        match row.values:
            case None, int(game), int(number), _, bytes(jpeg) if number < intact.get(game, 0):
                values = row.rowid, game, number, len(jpeg), jpeg
                database.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?, ?)", values)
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
        shutil.copyfile(source, target)
        _sync(target)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

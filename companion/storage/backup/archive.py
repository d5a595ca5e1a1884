"""The backup's format, and opening one however it has travelled."""

import contextlib
import json
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from companion.system.errors import BadInput

FORMAT_VERSION = 2
MANIFEST, GAMES = "bgref-backup.json", "games.sqlite"
QUIZ, ANSWERS = "quiz.json", "answers.json"
# The page's key is left out, since a backup gets mailed and shared.
_PERSONAL = ("board.json", "settings.toml", "menu-choices.json", QUIZ)
# Zipping an unzipped backup again puts its files in a folder.
_MEMBER = re.compile(
    rf"(?:.*/)?(transcripts/[0-9a-f]+/{re.escape(ANSWERS)}"
    rf"|{'|'.join(map(re.escape, (MANIFEST, GAMES, *_PERSONAL)))})"
)
_LARGEST_PERSONAL_FILE = 20_000_000
_SQLITE = b"SQLite format 3\0"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


@dataclass(frozen=True, slots=True)
class Member:
    size: int
    open: Callable[[], IO[bytes]]


class Backup:
    """An open backup. Its methods raise `BadInput` if it turns out to be damaged."""

    def __init__(self, path: Path, members: Mapping[str, Member]) -> None:
        self.path, self.members = path, members

    def extract(self, name: str, target: Path) -> None:
        member = self.members[name]
        target.parent.mkdir(parents=True, exist_ok=True)
        if not name.startswith(GAMES) and member.size > _LARGEST_PERSONAL_FILE:
            raise BadInput(f"{self.path} is damaged: its {name} is far too large")
        if 2 * member.size > shutil.disk_usage(target.parent).free:
            raise BadInput(f"restoring needs {2 * member.size // 10**6 + 1:,} MB of free space")
        try:
            with member.open() as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)
        except _DAMAGE as error:
            raise BadInput(f"{self.path} is damaged: {error}") from error

    def game_count(self) -> int:
        """The manifest's number of games. Raises `BadInput` for a version that is too new."""
        try:
            with self.members[MANIFEST].open() as file:
                manifest = json.loads(file.read(65_536))
            if (version := int(manifest["version"])) > FORMAT_VERSION:
                raise BadInput(
                    f"{self.path} has format version {version}, and this bgref reads "
                    f"{FORMAT_VERSION}; update bgref"
                )
            return int(manifest["games"])
        except (*_DAMAGE, KeyError, TypeError, OverflowError) as error:
            raise BadInput(f"{self.path} is not a bgref backup, or is damaged") from error


def personal_files(home: Path) -> list[str]:
    """The files beside the games that belong in a backup, by their names in it."""
    paths = *(home / name for name in _PERSONAL), *sorted(home.glob(f"transcripts/*/{ANSWERS}"))
    return [path.relative_to(home).as_posix() for path in paths if path.is_file()]


@contextlib.contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    """Opens a zip, one that a browser has unzipped, a home folder, or a bare `games.sqlite`."""
    with contextlib.ExitStack() as opened:

        def plain(file: Path) -> Member:
            stream = opened.enter_context(file.open("rb"))
            return Member(file.stat().st_size, lambda: stream)

        if path.is_dir():
            names = (GAMES, f"{GAMES}-wal", *personal_files(path))
            members = {name: plain(path / name) for name in names if (path / name).is_file()}
            if not members:
                raise BadInput(f"{path} is a folder with no games, board or settings")
            if (path / MANIFEST).is_file():
                Backup(path, {MANIFEST: plain(path / MANIFEST)}).game_count()
            yield Backup(path, members)
        elif path.exists() and not path.is_file():
            raise BadInput(f"{path} is not a file")
        elif (file := opened.enter_context(path.open("rb"))).read(len(_SQLITE)) == _SQLITE:
            log = path.with_name(f"{path.name}-wal")
            logs = {f"{GAMES}-wal": plain(log)} if log.is_file() else {}
            yield Backup(path, {GAMES: plain(path)} | logs)
        else:
            backup = Backup(path, _zipped(file, path, opened))
            backup.game_count()
            yield backup


def _zipped(file: IO[bytes], path: Path, opened: contextlib.ExitStack) -> dict[str, Member]:
    try:
        archive = opened.enter_context(zipfile.ZipFile(file))
    except _DAMAGE as error:
        raise BadInput(f"{path} is not a bgref backup, or only a part of one") from error
    return {
        known[1]: Member(entry.file_size, partial(archive.open, entry))
        for entry in archive.infolist()
        if (known := _MEMBER.fullmatch(entry.filename.replace("\\", "/")))
    }

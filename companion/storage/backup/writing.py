"""Makes a backup. It only reads the home folder, so a game may be under way."""

import json
import tempfile
import time
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from companion.storage.backup.archive import (
    ANSWERS,
    FORMAT_VERSION,
    GAMES,
    MANIFEST,
    QUIZ,
    open_backup,
    personal_files,
)
from companion.storage.reading import check_database
from companion.storage.salvage import Salvage, copy_games
from companion.system.errors import BadInput
from companion.system.files import open_atomically
from companion.system.home import home_folder
from hardware.host import host

_FILE_WORDS = {"board.json": "the board", "settings.toml": "the settings", QUIZ: "the quiz"}


@dataclass(frozen=True, slots=True)
class Contents:
    games: int
    files: tuple[str, ...]  # the personal files that there were
    salvage: Salvage | None  # if the stored games were damaged


def backup_name() -> str:
    return time.strftime("bgref-backup-%Y-%m-%d.zip")


def described(games: int, files: Sequence[str]) -> str:
    """A backup's contents in words, such as "3 games, the board and the settings"."""
    parts = ["1 game" if games == 1 else f"{games} games"]
    parts += [words for name, words in _FILE_WORDS.items() if name in files]
    if videos := sum(name.endswith(ANSWERS) for name in files):
        parts.append(f"the answers about {videos} video{'s' * (videos != 1)}")
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def write_backup(file: IO[bytes], home: Path | None = None) -> Contents:
    """Writes the zip. Raises `BadInput` if there is nothing to back up, or `OSError`."""
    home = home or home_folder()
    files = tuple(personal_files(home))
    if not files and not (home / GAMES).exists():
        raise BadInput(f"there is nothing to back up in {home}; is BGREF_HOME right?")
    with (
        tempfile.TemporaryDirectory(prefix="bgref-") as scratch,
        # The fastest level, as most of the bytes are JPEGs. A Pi with no clock may date from 1970.
        zipfile.ZipFile(
            file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        copy = Path(scratch, GAMES)
        salvage = copy_games(home / GAMES, copy)
        games = check_database(copy)
        manifest = {"version": FORMAT_VERSION, "made": time.strftime("%FT%T"), "games": games}
        Path(scratch, MANIFEST).write_text(json.dumps(manifest))
        for folder, names in (Path(scratch), (MANIFEST, GAMES)), (home, files):
            for name in names:
                archive.write(folder / name, name)
    return Contents(games, files, salvage)


def save_backup(path: Path) -> Contents:
    """Saves a backup. The file is whole or absent, and is on the disk when this returns."""
    earlier_games = _games_in_earlier_backup(path)
    try:
        with open_atomically(path) as file:
            with host.as_owner_of(home_folder()):
                contents = write_backup(file)
            if earlier_games > contents.games:
                raise BadInput(
                    f"{path} is a backup with more games ({earlier_games}) than are stored here "
                    f"({contents.games}); restore it first, or choose another name"
                )
    except OSError as error:
        if Path(error.filename or path).parent != path.parent:  # it is about the home folder
            raise
        raise BadInput(f"{path} cannot be written: {error.strerror or error}") from error
    return contents


def _games_in_earlier_backup(path: Path) -> int:
    """Raises `BadInput` if the file is anything else, so that nothing else is overwritten."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return 0
    try:
        with open_backup(path) as backup:
            return backup.game_count()
    except BadInput:
        raise BadInput(
            f"{path} exists, and is not a backup to replace; choose another name"
        ) from None

"""Puts a backup into the home folder, and destroys nothing that is there."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from companion.storage.backup.archive import GAMES, MANIFEST, open_backup
from companion.storage.backup.personal_files import restore_file
from companion.storage.merging import Merged, merge_games
from companion.system.home import home_folder
from companion.system.lock import claim_home
from hardware.host import host

_RUNNING = "the referee is running; stop it first (on the box, sudo bgref restore does that)"


@dataclass(frozen=True, slots=True)
class Restored:
    games: Merged
    files: tuple[str, ...]  # the personal files that the backup had
    set_aside: tuple[Path, ...]  # where the files that they replaced are now


def restore(path: Path) -> Restored:
    """Restores a backup, which is read whole first. Raises `BadInput` or `OSError`."""
    home = home_folder()
    with (
        open_backup(path) as backup,
        host.as_owner_of(home),
        claim_home(_RUNNING),
        tempfile.TemporaryDirectory(prefix="restoring-", dir=home) as scratch,
    ):
        for name in backup.members.keys() - {MANIFEST}:
            backup.extract(name, Path(scratch, name))
        games = merge_games(Path(scratch, GAMES), home / GAMES, str(path))
        files = tuple(name for name in backup.members if not name.startswith((GAMES, MANIFEST)))
        set_aside = [restore_file(home / name, Path(scratch, name).read_bytes()) for name in files]
    return Restored(games, files, tuple(filter(None, set_aside)))

"""An upload on the disk: a copy of a video's parts, which grow piece by piece."""

import contextlib
import itertools
import os
import re
import secrets
import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Self

from pydantic import TypeAdapter

from companion.system.errors import BadInput
from companion.system.files import write_atomically
from companion.system.home import home_folder
from companion.transcribe.answers import MatchDetails

RESERVE = 200_000_000  # bytes that are left free, for the games
KEPT_SECONDS = 7 * 86_400  # after the last piece, or the last look at the transcript
_LONGEST_STEM, _LONGEST_ENDING = 100, 10  # bytes; characters
_UNUSABLE = re.compile(r'[<>:"/\\|?*]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\.|$)", re.IGNORECASE)


class NoRoom(Exception):
    def __init__(self, needed: int, free: int) -> None:
        needed_mb, free_mb = -(-needed // 10**6), free // 10**6
        super().__init__(f"the video needs {needed_mb} MB, and the disk has room for {free_mb} MB")


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    size: int
    mark: str  # the sender's digest of the file, by which it knows that file again


@dataclass(frozen=True, slots=True)
class Upload:
    """What is on the disk is all that counts, so an upload outlives its process."""

    id: str
    parts: tuple[Part, ...]
    details: MatchDetails
    variant: str | None = None  # by default, as the board tells

    @classmethod
    def begin(
        cls, parts: Sequence[Part], details: MatchDetails, variant: str | None = None
    ) -> Self:
        """Raises `NoRoom`, `BadInput` or `OSError`."""
        for index, part in enumerate(parts):
            if part.size <= 0:
                raise BadInput(f"“{part.name}” is empty")
            if any(part.mark == earlier.mark for earlier in parts[:index]):
                raise BadInput(f"“{part.name}” is given twice")
        _check_room(sum(part.size for part in parts))
        named: list[Part] = []
        for part in parts:
            named.append(replace(part, name=_file_name(part.name, [p.name for p in named])))
        upload = cls(secrets.token_hex(8), tuple(named), details, variant)
        write_atomically(upload._folder / "upload.json", _MANIFEST.dump_json(upload))
        return upload

    @staticmethod
    def stored() -> "Upload | None":
        """The upload that is on the disk, if there is one."""
        for path in sorted(_uploads().glob("*/upload.json")):
            with contextlib.suppress(OSError, ValueError):
                upload = _MANIFEST.validate_json(path.read_bytes())
                if upload.id == path.parent.name:
                    return upload
        return None

    @property
    def paths(self) -> list[Path]:
        return [self._folder / "video" / part.name for part in self.parts]

    @property
    def received(self) -> list[int]:
        """How many bytes of each part have come."""
        return [path.stat().st_size if path.exists() else 0 for path in self.paths]

    @property
    def missing(self) -> int:
        return sum(part.size for part in self.parts) - sum(self.received)

    @property
    def is_stored(self) -> bool:
        """Whether the stored games have the transcript as it now stands."""
        return (self._folder / "stored").exists()

    @property
    def is_abandoned(self) -> bool:
        return time.time() - self._folder.stat().st_mtime > KEPT_SECONDS

    def append(self, part: int, piece: bytes) -> None:
        """Raises `NoRoom`, `BadInput` or `OSError`."""
        if self.received[part] + len(piece) > self.parts[part].size:
            raise BadInput("the piece goes past the end of its file")
        _check_room(self.missing)
        self.paths[part].parent.mkdir(exist_ok=True)
        with self.paths[part].open("ab") as file:
            file.write(piece)
            file.flush()
            os.fsync(file.fileno())  # or a game's next play would wait for gigabytes to be written
        self.touch()

    def note_stored(self, is_stored: bool) -> None:
        if is_stored:
            (self._folder / "stored").touch()
        else:
            (self._folder / "stored").unlink(missing_ok=True)

    def touch(self) -> None:
        with contextlib.suppress(OSError):
            os.utime(self._folder)

    def remove(self) -> None:
        """A file that Windows still holds is left for `sweep`."""
        (self._folder / "upload.json").unlink(missing_ok=True)
        shutil.rmtree(self._folder, ignore_errors=True)

    @property
    def _folder(self) -> Path:
        return _uploads() / self.id


_MANIFEST = TypeAdapter(Upload)


def sweep(kept: Upload | None) -> None:
    """Removes whatever is no part of this upload."""
    for folder in _uploads().glob("[0-9a-f]" * 16):
        if kept is None or folder.name != kept.id:
            shutil.rmtree(folder, ignore_errors=True)


def room() -> int:
    """How many bytes of video the disk can take. Raises `OSError`."""
    home_folder().mkdir(parents=True, exist_ok=True)
    return max(shutil.disk_usage(home_folder()).free - RESERVE, 0)


def _uploads() -> Path:
    return home_folder() / "uploads"


def _check_room(needed: int) -> None:
    if needed > (free := room()):
        raise NoRoom(needed, free)


def _file_name(wanted: str, taken: Sequence[str]) -> str:
    """As near to `wanted` as every system allows, since the transcript names its files."""
    printable = "".join(letter if letter.isprintable() else " " for letter in wanted)
    name = PurePosixPath(_UNUSABLE.sub("_", printable).strip(" .") or "video")
    stem = name.stem.encode()[:_LONGEST_STEM].decode(errors="ignore")
    stem, ending = "_" * bool(_DEVICE.match(stem)) + stem, name.suffix[:_LONGEST_ENDING].rstrip()
    names = (f"{stem}{f' ({n})' * (n > 1)}{ending}" for n in itertools.count(1))
    return next(each for each in names if each.casefold() not in map(str.casefold, taken))

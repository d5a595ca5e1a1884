"""What has been seen of a recording so far, kept so that no stretch is read twice.

The file has one JSON object a line and only grows: a heading, then observations and bookmarks.
Whatever follows the last bookmark, such as a line torn by a kill, is read from the video again.
"""

import contextlib
import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from companion.system.errors import BadInput
from companion.system.home import home_folder
from companion.transcribe.codec import Json, observation_from_json, observation_to_json
from companion.transcribe.recording import Recording
from referee.tracking.observation import Observation

FORMAT = 2
_WHAT_SEES = ("vision", "calibration", "referee", "companion.perception", "companion.transcribe")
_SAMPLE = 1 << 18  # bytes


@dataclass(frozen=True, slots=True)
class Bookmark:
    t: float = 0.0  # everything before this has been read
    is_end: bool = False
    corners: tuple[tuple[float, ...], ...] = ()  # for each place of the board: since when, 4 x, y
    faults: tuple[str, ...] = ()
    speed: float | None = None  # above 1 for a time-lapse; None until the survey has been made
    checkpoint: Json | None = None  # what is known of the board by then


def folder_of(recording: Recording) -> Path:
    """Named for the files' content, so that they may be renamed or moved."""
    digest = hashlib.sha256()
    for part in recording.parts:
        size = part.path.stat().st_size
        digest.update(str(size).encode())
        with part.path.open("rb") as file:
            for offset in (0, size // 2, max(size - _SAMPLE, 0)):
                file.seek(offset)
                digest.update(file.read(_SAMPLE))
    return home_folder() / "transcripts" / digest.hexdigest()[:16]


def _heading() -> Json:
    """Other code, or other weights, may see the same video differently."""
    digest = hashlib.sha256()
    for package in _WHAT_SEES:
        for path in sorted(Path(str(files(package))).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return {"format": FORMAT, "code": digest.hexdigest()[:16]}


class Cache:
    """If the disk fails, the work goes on in memory, and `failure` says why."""

    def __init__(self, folder: Path, *, afresh: bool = False) -> None:
        self.observations: list[Observation] = []
        self.bookmark = Bookmark()
        self.failure: str | None = None
        self._path = folder / "observations.jsonl"
        self._lock = FileLock(folder / "lock")
        self._file: BinaryIO | None = None
        with self._surviving_the_disk():
            folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(timeout=0)
            except Timeout:
                raise BadInput("another bgref is transcribing this video") from None
            self._file = file = self._path.open("a+b")
            good = 0 if afresh else self._load(file)
            file.truncate(good)
            if not good:
                self._write(_heading())

    def add(self, observation: Observation) -> Observation:
        """Answers it as rounded, so that a run that was resumed works from the same numbers."""
        content = observation_to_json(observation)
        self._write(content)
        self.observations.append(observation_from_json(content))
        return self.observations[-1]

    def mark(self, bookmark: Bookmark) -> None:
        self.bookmark = bookmark
        self._write({"bookmark": asdict(bookmark)})

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with contextlib.suppress(OSError):
                file.close()
        self._lock.release()

    def _load(self, file: BinaryIO) -> int:
        """Answers how many bytes are worth keeping."""
        file.seek(0)
        good, kept = 0, 0
        with contextlib.suppress(KeyError, TypeError, ValueError, RecursionError):
            if json.loads(file.readline()) != _heading():
                return 0
            while (line := file.readline()).endswith(b"\n"):
                content = json.loads(line)
                if "bookmark" not in content:
                    self.observations.append(observation_from_json(content))
                    continue
                mark = Bookmark(**content["bookmark"])
                corners = tuple(map(tuple, mark.corners))
                self.bookmark = replace(mark, corners=corners, faults=tuple(mark.faults))
                good, kept = file.tell(), len(self.observations)
        del self.observations[kept:]
        return good

    def _write(self, content: Json) -> None:
        if self._file:
            with self._surviving_the_disk():
                self._file.write(json.dumps(content, separators=(",", ":")).encode() + b"\n")
                self._file.flush()

    @contextlib.contextmanager
    def _surviving_the_disk(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = f"cannot keep the work in {self._path.parent}: {error.strerror}"
            self.close()

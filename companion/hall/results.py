"""The evening's results and match files, kept on disk so that they outlast a box and the hall."""

import asyncio
import re
import time
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from companion.system.errors import BadInput
from companion.system.files import write_atomically
from companion.system.home import home_folder
from companion.web.matches_route import EVENING

_LONGEST_SLUG = 120  # bytes; a file's name may have 255


class MatchFile(BaseModel):
    name: str
    text: str


class BoxMatch(BaseModel):
    """A match as its box reports it."""

    uid: str = Field(pattern=r"^[0-9a-f]{16}$")
    began: str
    variant: str
    names: tuple[str, str]
    length: int
    score: tuple[int, int]
    status: Literal["playing", "finished", "stopped"]
    winner: Literal[0, 1] | None
    file: MatchFile | None


class Result(BoxMatch):
    version: Literal[1] = 1
    table: str


def slug(text: str) -> str:
    """Letters, digits and hyphens alone, which are safe in a file's name anywhere."""
    words = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text)))
    return words.encode()[:_LONGEST_SLUG].decode(errors="ignore")


def results_folder(event: str | None) -> Path:
    """The event's; or else the one that this evening has used, or one for today."""
    home = home_folder() / "hall"
    if event is not None:
        if not slug(event):
            raise BadInput("--event needs a name with a letter or a digit in it")
        return home / slug(event).lower()
    written = {path: path.stat().st_mtime for path in home.glob("*/*.json")}
    recent = [path for path in written if time.time() - written[path] < EVENING.total_seconds()]
    return (
        max(recent, key=written.__getitem__).parent if recent else home / time.strftime("%Y-%m-%d")
    )


class Results:
    """One file for each match. A result is only ever replaced by its own box's later word."""

    def __init__(self, folder: Path, complain: Callable[[str], None]) -> None:
        self.folder, self._complain = folder, complain
        self._results: dict[str, Result] = {}
        self._unsaved: set[str] = set()
        self._writing = asyncio.Lock()
        self.is_failing = False
        """Whether some result is only in memory."""
        for path in folder.glob("*.json"):
            try:
                result = Result.model_validate_json(path.read_bytes())
                self._results[result.uid] = result
            except (OSError, ValueError):
                complain(f"{path} is damaged or from a newer bgref, and is left out")

    @property
    def all(self) -> list[Result]:
        """In the order in which the matches began."""
        return sorted(self._results.values(), key=lambda each: (each.began, each.table, each.uid))

    def add(self, table: str, match: BoxMatch) -> Result:
        known = self._results.get(match.uid)
        file = match.file or (known and known.file)
        result = Result.model_validate(dict(match) | {"table": table, "file": file})
        self._results[match.uid] = result
        if result != known:
            self._unsaved.add(match.uid)
        return result

    async def save(self) -> None:
        """Writes what has changed, and what could not be written before."""
        async with self._writing:
            while self._unsaved:
                uid = self._unsaved.pop()
                content = self._results[uid].model_dump_json().encode()
                try:
                    await asyncio.to_thread(write_atomically, self.folder / f"{uid}.json", content)
                except OSError as error:
                    if not self.is_failing:
                        self._complain(f"cannot keep results in {self.folder}: {error.strerror}")
                    self._unsaved.add(uid)
                    break
            self.is_failing = bool(self._unsaved)

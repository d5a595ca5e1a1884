"""A film folder: its video, its events, and a perception that knows its board."""

import contextlib
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import cv2

from companion.perception.contract import Perceiver
from companion.runtime.film_events import FilmStart
from companion.runtime.recorder import PROFILE, START_PICTURE, BoardFile
from companion.system.errors import BadInput
from hardware.cameras.film import Film
from hardware.events import PartFailed

DEMO_FILM = Path(__file__).resolve().parent / "demo_film"
_IN_A_REPORT = ("video.mp4", "events.jsonl", START_PICTURE)
_LARGEST_REPORT = 200_000_000  # bytes


def open_perception(profile: Path | None) -> Perceiver:
    """Imported late, so that a bad argument is answered without loading the networks."""
    from companion.perception.perception import Perception

    cv2.setNumThreads(1)  # more threads cost more CPU than they save time
    return Perception(profile)


@contextlib.contextmanager
def unpacked(film: Path) -> Iterator[Path]:
    """The film's folder, which for a report lasts only as long as this context."""
    if not zipfile.is_zipfile(film):
        yield film
        return
    with tempfile.TemporaryDirectory(prefix="bgref-") as scratch:
        try:
            with zipfile.ZipFile(film) as report:
                parts = [report.getinfo(name) for name in _IN_A_REPORT]
                if sum(part.file_size for part in parts) > _LARGEST_REPORT:
                    raise BadInput(f"{film} is past a report's {_LARGEST_REPORT // 10**6} MB")
                report.extractall(scratch, parts)
        except (KeyError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise BadInput(f"{film} is no report, or is damaged: {error.args[0]}") from None
        yield Path(scratch)


def open_video(folder: Path) -> Film:
    if not folder.is_dir():
        problem = "is not a folder" if folder.exists() else "does not exist"
        raise BadInput(f"{folder} {problem}; a film is a folder with video.mp4 and start.jpg")
    try:
        return Film(file_in(folder, "video.mp4"))
    except PartFailed as failure:
        raise BadInput(failure.detail) from failure


def file_in(folder: Path, name: str) -> Path:
    """Cameras and other systems change the case of a name."""
    if not (folder / name).exists():
        with contextlib.suppress(OSError):
            return next((f for f in folder.iterdir() if f.name.lower() == name), folder / name)
    return folder / name


@contextlib.contextmanager
def film_perception(folder: Path) -> Iterator[Perceiver]:
    """It saves nothing, in the film's folder or at home."""
    profile = file_in(folder, PROFILE)
    if not profile.is_file():
        yield open_perception(None)
        return
    with tempfile.TemporaryDirectory(prefix="bgref-") as scratch:
        try:
            perception = open_perception(Path(shutil.copyfile(profile, Path(scratch, PROFILE))))
        except (BadInput, OSError) as error:
            raise BadInput(str(error).replace(scratch, str(folder))) from error
        yield perception


def board_file(folder: Path, start: FilmStart) -> BoardFile:
    """The film's profile, which need not exist, unless the board is learned from `start.jpg`."""
    profile = file_in(folder, PROFILE)
    if profile.is_file() or start.picture is None:
        return BoardFile(profile)
    return BoardFile(file_in(folder, START_PICTURE), start.picture)


def learn_board(perception: Perceiver, folder: Path, start: FilmStart) -> None:
    """From `start.jpg`, unless the film brings a profile or shows the set-up itself."""
    from companion.perception.pictures import load_picture

    board = board_file(folder, start)
    if board.position is None:
        return
    path, picture = board.path, load_picture(board.path)
    try:
        perception.calibrate(picture, board.position)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error

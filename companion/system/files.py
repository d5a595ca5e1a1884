"""Writes files so that a power cut leaves the old one or the new one, never a part."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from companion.system.errors import BadInput
from companion.system.home import database_path
from hardware.host import host


@contextlib.contextmanager
def open_atomically(path: Path, *, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A new file, which is synced and replaces `path` if the block succeeds. Raises `OSError`."""
    unfinished = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with open(unfinished, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        host.replace(unfinished, path)
    except BaseException:
        with contextlib.suppress(OSError):
            unfinished.unlink()
        raise
    sync_folder(path.parent)


def write_atomically(path: Path, content: bytes, *, mode: int = 0o666) -> None:
    """Replaces a file of bgref's own, making its folder if need be. Raises `OSError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_atomically(path, mode=mode) as file:
        file.write(content)


def replace_file(path: Path, content: bytes) -> None:
    """Writes a file that the user has named, which may be a link or a pipe. Raises `BadInput`."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a pipe or a device; for a folder this fails
        elif str(path.resolve()).startswith(str(database_path().resolve())):
            raise BadInput(f"{path} is where the games are stored; choose another name")
        else:
            with open_atomically(path.resolve()) as file:
                file.write(content)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None


def sync_folder(folder: Path) -> None:
    """Makes a rename in the folder survive a power cut, where the file system can."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

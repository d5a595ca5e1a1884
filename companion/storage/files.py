"""Writes a file that the user has named."""

import os
from pathlib import Path

from companion.storage import database_path
from companion.system.errors import BadInput


def replace_file(path: Path, content: bytes) -> None:
    """An earlier file of this name is replaced only by a whole new one."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a pipe or a device; for a folder this fails
            return
        target = path.resolve()
        if str(target).startswith(str(database_path().resolve())):
            raise BadInput(f"{path} is where the games are stored; choose another name")
        unfinished = target.with_name(f".{target.name}.part")
        try:
            with unfinished.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None

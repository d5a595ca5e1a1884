"""The lock that lets one referee at a time use a home folder."""

from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout

from companion.system.errors import BadInput
from companion.system.home import home_folder

_NAME = "running.lock"


def claim_home(refusal: str) -> AbstractContextManager[object]:
    """Takes the lock until the block or the process ends. Raises `BadInput` or `OSError`."""
    home_folder().mkdir(parents=True, exist_ok=True)
    try:
        # It waits a little, since `is_referee_running` also takes the lock.
        return FileLock(home_folder() / _NAME, thread_local=False).acquire(timeout=0.3)
    except Timeout:
        raise BadInput(refusal) from None


def is_referee_running(home: Path | None = None) -> bool:
    path = (home or home_folder()) / _NAME
    try:
        if path.exists():
            FileLock(path).acquire(timeout=0.005, poll_interval=0.001).lock.release()
    except OSError as error:
        return isinstance(error, Timeout)
    return False

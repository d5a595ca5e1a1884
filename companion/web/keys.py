"""Who gets in: the table's key, the players' and watch-only keys made from it, and pairing."""

import contextlib
import hmac
import json
import os
import re
import secrets
import string
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path

from companion.system.errors import BadInput
from companion.system.files import write_atomically
from companion.system.home import home_folder

FORMAT_VERSION = 1
PAIRING_SECONDS = 180
_KEY_LENGTH = 16  # more would make the QR code too tall for a terminal of 24 lines
_LETTERS = string.ascii_letters + string.digits  # a sign at a link's end is lost on a click
_USABLE = re.compile(r"[!-~]([ -~]{0,198}[!-~])?")  # what a browser can put in a header


class Role(StrEnum):
    PLAYER = "player"
    WATCHER = "watcher"


class Keys:
    """The table's key is also the director's. A new one ends every pairing and every link."""

    def __init__(self, table: str | None = None) -> None:
        self.table = table or "".join(secrets.choice(_LETTERS) for _ in range(_KEY_LENGTH))
        digest = hmac.digest(self.table.encode(), b"watch", "sha256")
        self.watcher = digest.hex()[: 2 * _KEY_LENGTH]
        digest = hmac.digest(self.table.encode(), b"play", "sha256")
        self.for_players = digest.hex()[: 2 * _KEY_LENGTH]

    def is_directors(self, offered: str) -> bool:
        return hmac.compare_digest(offered.encode(), self.table.encode())

    def role_of(self, offered: str) -> Role | None:
        keys = {self.table: Role.PLAYER, self.for_players: Role.PLAYER, self.watcher: Role.WATCHER}
        for key, role in keys.items():
            if hmac.compare_digest(offered.encode(), key.encode()):
                return role
        return None


def key_path() -> Path:
    return home_folder() / "page-key.json"


def chosen_key() -> str | None:
    """`BGREF_KEY`, if it is set. Raises `BadInput` if no browser could send it."""
    key = os.environ.get("BGREF_KEY", "").strip()
    if key and not _USABLE.fullmatch(key):
        raise BadInput("BGREF_KEY must be at most 200 ASCII letters, digits and signs")
    return key or None


def stored_key(path: Path) -> str:
    """Makes one the first time. Raises `BadInput`, and leaves the file, if it cannot be used."""
    try:
        if not path.exists():
            new = {"version": FORMAT_VERSION, "key": Keys().table}
            write_atomically(path, json.dumps(new).encode(), mode=0o600)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        content = json.loads(path.read_bytes())
        version, key = content["version"], content.get("key")
        if version > FORMAT_VERSION:
            raise BadInput(f"{path} is from a newer bgref (format version {version})")
        if not _USABLE.fullmatch(key):
            raise ValueError(key)
    except OSError as error:
        raise BadInput(f"{path} cannot be used: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise BadInput(f"{path} is damaged; delete it to get a new key") from error
    return str(key)


@contextlib.contextmanager
def link_file(link: str) -> Iterator[Path]:
    """A file for its owner alone. Output that may be a log names it, in place of the link."""
    with tempfile.TemporaryDirectory(prefix="bgref-") as folder:
        path = Path(folder, "link.txt")
        path.write_text(f"{link}\n")
        yield path


class PairingWindow:
    """Opened by someone at the button. It lets one phone in."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._closes: float | None = None

    def open(self) -> None:
        with self._lock:
            self._closes = self._clock() + PAIRING_SECONDS

    def claim(self) -> bool:
        with self._lock:
            closes, self._closes = self._closes, None
        return closes is not None and self._clock() < closes

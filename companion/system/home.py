"""Where settings, the board's profile and games are kept."""

import os
from pathlib import Path

from companion.system.errors import BadInput


def home_folder() -> Path:
    """`BGREF_HOME`, or else the user's data folder. It may not exist yet."""
    if chosen := os.environ.get("BGREF_HOME"):
        try:
            return Path(chosen).expanduser()
        except RuntimeError:
            raise BadInput(f"BGREF_HOME is {chosen}, and there is no such user") from None
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "bgref"


def database_path() -> Path:
    return home_folder() / "games.sqlite"


def profile_path() -> Path:
    return home_folder() / "board.json"


def lock_path() -> Path:
    """Locked by the one referee that may run."""
    return home_folder() / "running.lock"

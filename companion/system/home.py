"""Where settings, the board's profile and games are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

from companion.system.errors import BadInput


def home_folder() -> Path:
    """`BGREF_HOME`, or else the user's data folder. It may not exist yet."""
    if chosen := os.environ.get("BGREF_HOME"):
        try:
            return Path(chosen).expanduser()
        except RuntimeError:
            raise BadInput(f"BGREF_HOME is {chosen}, and there is no such user") from None
    # Earlier releases kept it here on every system.
    earlier = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "bgref"
    return earlier if earlier.is_dir() else user_data_path("bgref", appauthor=False)


def database_path() -> Path:
    return home_folder() / "games.sqlite"


def profile_path() -> Path:
    return home_folder() / "board.json"

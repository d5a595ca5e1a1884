"""Notices that the terms in the settings file have been edited since they were last applied."""

import contextlib
import json
from dataclasses import asdict
from pathlib import Path

from companion.settings.schema import GameSettings
from companion.system.errors import BadInput
from companion.system.files import replace_file
from companion.system.home import home_folder

FORMAT_VERSION = 1
# The first release had these keys and kept no note of them, so they count as applied.
_FIRST = ("variant", "opening", "jacoby", "bear_off_as_backgammon", "never_lose_bonus")


def has_new_terms(game: GameSettings) -> bool:
    """Whether the terms were edited. Only that, and no restart, may end a series between games."""
    try:
        applied = json.loads(_path().read_bytes())["game"]
        return any(applied.get(key, value) != value for key, value in _as_json(game).items())
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        usual = asdict(GameSettings())
        return any(usual[key] != value for key, value in asdict(game).items() if key not in _FIRST)


def note_terms_applied(game: GameSettings) -> None:
    content = json.dumps({"version": FORMAT_VERSION, "game": _as_json(game)}).encode()
    with contextlib.suppress(OSError):
        if _path().read_bytes() == content:
            return
    with contextlib.suppress(BadInput):  # storage reports a full disk
        replace_file(_path(), content)


def _as_json(game: GameSettings) -> dict[str, object]:
    return asdict(game) | {"names": list(game.names)}


def _path() -> Path:
    return home_folder() / "applied-terms.json"

"""The volume and language as last chosen from the menu, kept beside the settings."""

import contextlib
import json
from typing import Any

from companion.settings.schema import SpeechSettings
from companion.speech import languages
from companion.system.files import write_atomically
from companion.system.home import home_folder

FORMAT_VERSION = 1


class Preferences:
    """A choice holds until the setting that it replaced is edited. Nothing here raises."""

    def __init__(self, settings: SpeechSettings) -> None:
        self._settings = settings
        self._path = home_folder() / "menu-choices.json"
        self._content: dict[str, Any] = {"version": FORMAT_VERSION}
        with contextlib.suppress(OSError, ValueError, RecursionError):
            content = json.loads(self._path.read_bytes())
            if isinstance(content, dict) and "version" in content:
                self._content = content

    @property
    def refusal(self) -> str | None:
        """Why the file is neither used nor changed."""
        if (version := self._content["version"]) == FORMAT_VERSION:
            return None
        return (
            f"{self._path} has format version {version!r:.20}, and this bgref reads "
            f"{FORMAT_VERSION}; the settings' volume and language are used"
        )

    @property
    def volume(self) -> int:
        chosen = self._chosen("volume")
        return chosen if type(chosen) is int and 0 < chosen <= 100 else self._settings.volume

    @property
    def language(self) -> str:
        chosen = self._chosen("language")
        return str(chosen) if chosen in languages() else self._settings.language

    def choose(self, name: str, value: int | str) -> None:
        if self.refusal:
            return
        self._content[name] = {"chosen": value, "instead_of": getattr(self._settings, name)}
        with contextlib.suppress(OSError):
            write_atomically(self._path, json.dumps(self._content).encode())

    def _chosen(self, name: str) -> object:
        choice = self._content.get(name)
        if self.refusal or not isinstance(choice, dict):
            return None
        return (
            choice.get("chosen")
            if choice.get("instead_of") == getattr(self._settings, name)
            else None
        )

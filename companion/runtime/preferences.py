"""The volume and language as last chosen from the menu, kept beside the settings."""

import contextlib

from pydantic import BaseModel, ValidationError

from companion.settings.schema import SpeechSettings
from companion.speech import languages
from companion.system.files import write_atomically
from companion.system.home import home_folder

FORMAT_VERSION = 1


class _Choice(BaseModel):
    chosen: int | str
    instead_of: int | str  # what the settings said then


class _Version(BaseModel):
    version: int = FORMAT_VERSION


class _Choices(_Version):
    """The keys of `menu-choices.json`."""

    volume: _Choice | None = None
    language: _Choice | None = None


class Preferences:
    """The menu's choices. Each holds until the setting that it replaced is edited. Never raises."""

    def __init__(self, settings: SpeechSettings) -> None:
        self._settings, self._choices = settings, _Choices()
        self._path = home_folder() / "menu-choices.json"
        self.refusal: str | None = None
        """Why the file is neither used nor changed."""
        with contextlib.suppress(OSError, ValidationError):
            version = _Version.model_validate_json(content := self._path.read_bytes()).version
            if version == FORMAT_VERSION:
                self._choices = _Choices.model_validate_json(content)
            else:
                self.refusal = (
                    f"{self._path} has format version {version}, and this bgref reads "
                    f"{FORMAT_VERSION}; the settings' volume and language are used"
                )

    @property
    def volume(self) -> int:
        chosen = self._chosen("volume")
        return chosen if isinstance(chosen, int) and 0 < chosen <= 100 else self._settings.volume

    @property
    def language(self) -> str:
        chosen = self._chosen("language")
        return str(chosen) if chosen in languages() else self._settings.language

    def choose(self, name: str, value: int | str) -> None:
        if self.refusal:
            return
        choice = _Choice(chosen=value, instead_of=getattr(self._settings, name))
        setattr(self._choices, name, choice)
        with contextlib.suppress(OSError):
            write_atomically(self._path, self._choices.model_dump_json(exclude_none=True).encode())

    def _chosen(self, name: str) -> int | str | None:
        choice: _Choice | None = getattr(self._choices, name)
        is_current = choice and choice.instead_of == getattr(self._settings, name)
        return choice.chosen if choice and is_current else None

"""The one TOML file of settings."""

from companion.settings.file import load_settings, read_settings, settings_path
from companion.settings.schema import Settings, languages

__all__ = ["Settings", "languages", "load_settings", "read_settings", "settings_path"]

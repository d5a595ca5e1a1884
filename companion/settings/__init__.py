"""The one TOML file of settings."""

from companion.settings.file import load_settings, read_settings, settings_path
from companion.settings.schema import Settings

__all__ = ["Settings", "load_settings", "read_settings", "settings_path"]

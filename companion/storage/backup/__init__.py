"""One zip file with the games, the board and the settings."""

from companion.storage.backup.restoring import Restored, restore
from companion.storage.backup.writing import (
    Contents,
    backup_name,
    described,
    save_backup,
    write_backup,
)

__all__ = [
    "Contents",
    "Restored",
    "backup_name",
    "described",
    "restore",
    "save_backup",
    "write_backup",
]

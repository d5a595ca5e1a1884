"""One zip file with the games, the board and the settings."""

from companion.backup.restoring import Restored, restore
from companion.backup.writing import Contents, backup_name, described, save_backup, write_backup

__all__ = [
    "Contents",
    "Restored",
    "backup_name",
    "described",
    "restore",
    "save_backup",
    "write_backup",
]

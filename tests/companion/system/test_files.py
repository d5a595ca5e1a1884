import os

import pytest

from companion.system.files import open_atomically, write_atomically


def test_a_file_is_on_the_disk_before_it_takes_the_name(tmp_path, monkeypatch):
    path, seen = tmp_path / "new" / "board.json", []
    write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", lambda descriptor: seen.append(path.read_bytes()))
    write_atomically(path, b"new", mode=0o600)
    assert seen == [b"old", b"new"]  # the file, and then its folder
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "folder" / "board.json"
    write_atomically(path, b"old")
    with pytest.raises(OSError, match="full"), open_atomically(path) as file:
        file.write(b"half")
        raise OSError("full")
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"old"]

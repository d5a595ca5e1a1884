import sqlite3
from contextlib import closing

import pytest

from companion.storage import Store, database_path


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BGREF_HOME", str(tmp_path / "a home?#"))


@pytest.fixture
def store():
    with closing(Store()) as store:
        yield store


@pytest.fixture
def go_home(tmp_path, monkeypatch):
    """Moves to the home folder of this number, which is empty at first."""
    return lambda number: monkeypatch.setenv("BGREF_HOME", str(tmp_path / f"home {number}"))


@pytest.fixture
def writers(monkeypatch):
    """Every connection that is opened for saving."""
    opened, connect = [], sqlite3.connect

    def noting(path, **options):
        database = connect(path, **options)
        if path == database_path():
            opened.append(database)
        return database

    monkeypatch.setattr(sqlite3, "connect", noting)
    return opened

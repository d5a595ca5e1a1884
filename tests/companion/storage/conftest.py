from contextlib import closing

import pytest

from companion.storage import Store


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

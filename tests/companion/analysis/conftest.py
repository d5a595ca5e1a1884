import pytest

from companion.analysis.engine import Engine
from tests.referee.formats.gnubg import GNUBG


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BGREF_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def engine():
    if GNUBG is None:
        pytest.skip("gnubg is not installed")
    with Engine(niceness=0) as running:
        yield running


@pytest.fixture
def fake_gnubg(tmp_path, monkeypatch):
    """Puts a shell script in the place of gnubg; with no script, there is no gnubg at all."""

    def install(script=None):
        program = tmp_path / "gnubg"
        if script:
            program.write_text(f"#!/bin/sh\n{script}\n")
            program.chmod(0o755)
        found = str(program) if script else None
        monkeypatch.setattr("shutil.which", lambda name, **_: found if name == "gnubg" else None)

    return install

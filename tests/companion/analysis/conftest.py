import sys

import pytest

from companion.analysis.engine import Engine
from referee import Situation
from referee.rules.position import START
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


@pytest.fixture(scope="session")
def bgsage():
    pytest.importorskip("bgsage")
    with Engine(niceness=0) as running:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("BGREF_ENGINE", "bgsage")
            running.cube(Situation(START), plies=0)
        yield running


@pytest.fixture
def fake_gnubg(tmp_path, monkeypatch):
    """Puts a shell script in the place of gnubg; with no script, there is no engine at all."""

    def install(script=None):
        program = tmp_path / "gnubg"
        if script:
            program.write_text(f"#!/bin/sh\n{script}\n")
            program.chmod(0o755)
        monkeypatch.setitem(sys.modules, "bgsage", None)
        found = str(program) if script else None
        monkeypatch.setattr("shutil.which", lambda name, **_: found if name == "gnubg" else None)

    return install

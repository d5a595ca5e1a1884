import subprocess
import sys

import pytest

from companion.system.errors import BadInput
from companion.system.home import home_folder
from companion.system.lock import claim_home, is_referee_running

HOLD = "from companion.system.lock import *\nwith claim_home(''): print(flush=True); input()"


def test_the_lock_admits_one_process_and_dies_with_it(tmp_path, monkeypatch):
    monkeypatch.setenv("BGREF_HOME", str(tmp_path / "home"))
    assert not is_referee_running() and not home_folder().exists()
    command = [sys.executable, "-c", HOLD]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        assert is_referee_running()
        with pytest.raises(BadInput, match="in use"):
            claim_home("in use")
        first.kill()
    assert not is_referee_running()
    with claim_home("in use"):
        assert is_referee_running()


def test_a_home_of_an_earlier_release_stays_where_it_is(tmp_path, monkeypatch):
    for name in "BGREF_HOME", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("companion.system.home.user_data_path", lambda *_, **__: tmp_path / "new")
    assert home_folder() == tmp_path / "new"
    (earlier := tmp_path / ".local/share/bgref").mkdir(parents=True)
    assert home_folder() == earlier

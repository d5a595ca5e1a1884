"""Commands that are started in odd surroundings."""

import pytest

from companion.cli.main import main
from companion.replay.film_folder import DEMO_FILM


@pytest.mark.parametrize(
    "args", [["judge"], ["check", "-"], ["replay", str(DEMO_FILM), "--events", "-"]]
)
def test_a_closed_standard_input_gets_one_line(args, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", None)
    assert main(args) == 2
    assert capsys.readouterr().err == "bgref: standard input is closed\n"


@pytest.mark.parametrize("command", ["games", "export", "review", "play"])
def test_a_home_under_an_unknown_user_gets_one_line(command, monkeypatch, capsys):
    monkeypatch.setenv("BGREF_HOME", "~no-such-user/games")
    assert main([command]) == 2
    assert capsys.readouterr().err.endswith("there is no such user\n")

"""A game with another start position goes all the way: played, stored, exported and reviewed."""

import contextlib
import json

import pytest

from companion.cli.main import main
from companion.game import Act
from companion.storage import Store
from referee import check_match
from referee.match import Terms
from referee.rules.position import START
from referee.rules.variants import VARIANTS
from simulation.players import DARK, Players
from tests.referee.formats.gnubg import assert_same_match, imported, needs_gnubg

NACKGAMMON = VARIANTS["nackgammon"]


@pytest.fixture
def stored_game(tmp_path, monkeypatch):
    monkeypatch.setenv("BGREF_HOME", str(tmp_path / "home"))
    table = Players((3, 1), (4, 2), terms=Terms(variant=NACKGAMMON, length=3, names=("Ann", "Bo")))
    table.show(START)
    table.press()
    assert table.game is None
    table.show(NACKGAMMON.start)
    table.press()
    assert "Nackgammon" in table.said
    for play, call in ("23/19 23/22", "illegal"), ("19/20", "legal"):
        table.move(play)
        table.press()
        assert table.call == call
    table.press()
    table.move("6/2 6/4")
    table.press()
    table.ask(Act.END_GAME, side=DARK)
    with contextlib.closing(Store()) as store:
        store.save(table.game.entries)


@needs_gnubg
@pytest.mark.parametrize("name", ["a.mat", "a.sgf"])
def test_it_is_exported_as_nackgammon(stored_game, tmp_path, name):
    assert main(["export", "-o", str(tmp_path / name)]) == 0
    text = (tmp_path / name).read_text("utf-8")
    report = check_match(text)
    assert (report.record.variant, report.plays, report.damaged) == (NACKGAMMON, 2, ())
    (match,) = imported(tmp_path, [text])
    assert_same_match(match, report.record)
    assert match["match-info"]["variation"] == "Nackgammon"


@needs_gnubg
def test_it_is_reviewed_from_its_own_start(stored_game, capsys):
    assert main(["review", "--json", "--plies", "0"]) == 0
    worst = json.loads(capsys.readouterr().out)["worst"][0]
    assert (worst["name"], worst["better_steps"]) == ("Bo", "8/4 6/4")

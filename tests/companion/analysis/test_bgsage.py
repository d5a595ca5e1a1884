"""The engine that pip installs, held against known values and against GNU Backgammon."""

import json
from dataclasses import astuple
from pathlib import Path

import pytest

from companion.cli.main import main
from referee import Position, Side, Situation, xgid
from referee.rules.position import START

LAST_ROLL = Position.of({5: 1, 2: 1}, {1: 1})  # 19 rolls of 36 win
CLOSED_OUT = Position.of(dict.fromkeys(range(1, 7), 2) | {8: 3}, {25: 3, 13: 6, 6: 6})
GAMMON = Position.of({12: 15}, {1: 4})  # for Dark
DARK = {"player": Side.DARK}


@pytest.mark.parametrize(
    ("situation", "advice"),
    [
        (Situation(START), "no-double"),
        (Situation(LAST_ROLL), "double-take"),
        (Situation(LAST_ROLL, length=60, score=(3, 10)), "double-take"),
        (Situation(CLOSED_OUT), "too-good"),
        (Situation(CLOSED_OUT, jacoby=True), "double-pass"),
    ],
)
def test_the_cube_action(bgsage, situation, advice):
    assert bgsage.cube(situation, plies=1).advice == advice


@pytest.mark.parametrize(
    ("stakes", "uses_cube"),
    [
        ({}, False),
        ({"length": 1}, False),
        ({}, True),
        ({"jacoby": True}, True),
        ({"cube": 2, "cube_owner": Side.LIGHT}, True),
        ({"length": 7, "score": (4, 1), "cube": 2, "cube_owner": Side.DARK}, True),
        ({"length": 5, "score": (4, 1), "is_crawford": True}, True),
        ({"length": 5, "score": (4, 1)}, True),
    ],
)
def test_both_engines_mean_the_same_by_each_number(engine, bgsage, stakes, uses_cube):
    def numbers(engine):
        cube = engine.cube(Situation(GAMMON, **DARK, **stakes), uses_cube=uses_cube)
        roll, won = Situation(GAMMON, dice=(2, 2), **DARK, **stakes), Position.of({12: 15}, {})
        made = engine.rate(roll, won, uses_cube=uses_cube).made
        values = *cube.win_values, *cube.loss_values, *(cube.match_chances or ())
        return [cube.best, *values, made.equity, *astuple(made.chances)]

    assert numbers(bgsage) == pytest.approx(numbers(engine), abs=0.01)


@pytest.mark.parametrize("uses_cube", [True, False])
def test_a_bad_play_is_rated_at_full_depth_beside_the_book_play(bgsage, uses_cube):
    start = {24: 2, 13: 5, 8: 3, 6: 5}
    bad, book = (Position.of(start, start | to) for to in ({6: 4, 2: 1}, {8: 2, 6: 4, 5: 2}))
    turn = bgsage.rate(Situation(START, Side.DARK, (3, 1)), bad, plies=1, uses_cube=uses_cube)
    assert (turn.plays[0].after, turn.made.plies) == (book, 1)
    assert 0.2 < turn.loss < 0.5
    assert 0.1 < turn.luck < 0.25


def test_a_roll_that_cannot_be_played_has_only_its_luck(bgsage):
    turn = bgsage.rate(Situation(CLOSED_OUT, Side.DARK, (6, 5)), CLOSED_OUT, plies=0)
    assert (turn.made, turn.luck) == (None, pytest.approx(0, abs=0.001))


@pytest.mark.slow
def test_a_review_needs_no_gnu_backgammon_and_names_its_engine(bgsage, monkeypatch, capsys):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    file = Path(__file__).parent / "cases" / "review-this-file.mat"
    assert main(["review", str(file), "--plies", "0", "--json"]) == 0
    review = json.loads(capsys.readouterr().out)
    assert (review["engine"], review["rated_plays"] > 0) == ("bgsage", True)


def test_an_unknown_engine_is_refused(monkeypatch, capsys):
    monkeypatch.setenv("BGREF_ENGINE", "xg")
    assert main(["hint", xgid(Situation(START))]) == 2
    assert "must be gnubg or bgsage" in capsys.readouterr().err

"""The engine process, and `bgref hint`."""

import json
import os
import random
import signal

import pytest

from companion.analysis.engine import Engine, EngineError, EngineTrouble
from companion.cli.main import main
from referee import BACKGAMMON, Position, Side, Situation, gnubg_id, legal_results, xgid
from referee.rules.position import START
from tests.referee.formats.gnubg import needs_gnubg
from tests.referee.formats.random_matches import roll


def hint(capsys, position_id, *options):
    assert main(["hint", position_id, "--json", *options]) == 0
    return json.loads(capsys.readouterr().out)


@needs_gnubg
@pytest.mark.parametrize(
    ("dice", "book", "written", "player"),
    [
        ((3, 1), "8/5 6/5", xgid, Side.LIGHT),
        ((6, 1), "13/7 8/7", gnubg_id, Side.DARK),
        ((4, 2), "8/4 6/4", xgid, Side.DARK),
    ],
)
@pytest.mark.slow
def test_the_opening_hints_are_the_book_plays(capsys, dice, book, written, player):
    plays = hint(capsys, written(Situation(START, player, dice)))["plays"]
    assert plays[0]["steps"] == book
    assert len(plays) == len(legal_results(BACKGAMMON, START, player, dice))
    equities = [play["equity"] for play in plays]
    assert equities == sorted(equities, reverse=True)


CLOSED_OUT = Position.of(dict.fromkeys(range(1, 7), 2) | {8: 3}, {25: 3, 13: 6, 6: 6})
LAST_ROLL = Position.of({5: 1, 2: 1}, {1: 1})  # 19 rolls of 36 win


@needs_gnubg
@pytest.mark.parametrize(
    ("situation", "advice"),
    [
        (Situation(START), "no-double"),
        (Situation(LAST_ROLL), "double-take"),
        (Situation(LAST_ROLL, cube=2, cube_owner=Side.DARK), "no-double"),
        (Situation(LAST_ROLL, length=5, score=(1, 4), is_crawford=True), "no-double"),
        (Situation(LAST_ROLL, length=200, score=(190, 3), cube=4096), "no-double"),
        (Situation(Position.of({2: 1, 1: 1}, {1: 1})), "double-pass"),
        (Situation(CLOSED_OUT), "too-good"),
        (Situation(CLOSED_OUT, jacoby=True), "double-pass"),
    ],
)
def test_without_dice_the_hint_is_the_cube_action(capsys, situation, advice):
    assert hint(capsys, xgid(situation), "--plies", "1")["cube"] == advice


@needs_gnubg
def test_a_hint_is_drawn_and_says_when_nothing_can_move(capsys):
    assert main(["hint", xgid(Situation(START, dice=(3, 1))), "--plies", "0"]) == 0
    assert "1. 8/5 6/5" in capsys.readouterr().out
    assert main(["hint", xgid(Situation(CLOSED_OUT, Side.DARK, (6, 5)))]) == 0
    assert "Dark cannot move with 6-5" in capsys.readouterr().out
    assert main(["hint", xgid(Situation(LAST_ROLL, is_doubled=True))]) == 0
    assert "Dark should take" in capsys.readouterr().out


@pytest.mark.parametrize("text", ["quit", "4HPwATDgc/ABMA:nonsense!", xgid(Situation(START))[:20]])
def test_text_that_is_no_position_never_reaches_the_engine(capsys, fake_gnubg, tmp_path, text):
    fake_gnubg(f"echo > {tmp_path}/started")
    assert main(["hint", text]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert not (tmp_path / "started").exists()


@pytest.mark.parametrize("which", ["engine", "bgsage"])
def test_the_engine_lists_exactly_the_referees_legal_plays(request, which):
    engine = request.getfixturevalue(which)
    chance, position, player = random.Random(5), START, Side.LIGHT
    while not BACKGAMMON.winner(position):
        dice = roll(chance)
        results = legal_results(BACKGAMMON, position, player, dice)
        plays = engine.plays(Situation(position, player, dice), plies=0)
        assert {play.after for play in plays} == set(results) - {position}
        position, player = chance.choice(results), player.opponent


def test_money_play_and_double_match_point_are_not_mixed_up(engine):
    gammon = Position.of({1: 4}, {12: 15})
    stakes = [{"length": 1}, {}, {"length": 1}]
    equities = [engine.cube(Situation(gammon, **each)).no_double for each in stakes]
    assert equities == pytest.approx([1, 2, 1], abs=0.001)


@needs_gnubg
def test_it_starts_when_first_asked_stays_at_low_priority_and_comes_back_after_dying():
    with Engine(niceness=3) as engine:
        assert engine.pid is None
        first = engine.cube(Situation(START), plies=0)
        pid = engine.pid
        assert os.getpriority(os.PRIO_PROCESS, pid) == min(os.nice(0) + 3, 19)
        engine.cube(Situation(START), plies=0)
        assert engine.pid == pid
        os.kill(pid, signal.SIGKILL)
        os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        assert engine.cube(Situation(START), plies=0) == first
        pid = engine.pid
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.parametrize(
    ("script", "timeout", "trouble", "words"),
    [
        (None, 60, EngineTrouble.ABSENT, "sudo apt install gnubg"),
        ("exit 1", 60, EngineTrouble.DIED, "stopped"),
        ("exec sleep 60", 0.2, EngineTrouble.SLOW, "no answer within"),
    ],
)
def test_an_absent_dead_or_slow_engine_is_named(fake_gnubg, script, timeout, trouble, words):
    fake_gnubg(script)
    with Engine(timeout=timeout) as engine, pytest.raises(EngineError, match=words) as raised:
        engine.cube(Situation(START))
    assert (raised.value.trouble, engine.pid) == (trouble, None)

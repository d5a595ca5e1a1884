"""Irregularities and money play's cube actions in `bgref transcribe`."""

import json

import pytest

from companion.cli.main import main
from companion.runtime.thrown_run import ThrownRun
from referee.match import GameSetup, Terms
from referee.rules.position import START, Position, Side
from referee.rules.variants import BACKGAMMON
from simulation.thrown.by_hand import Filmed
from simulation.thrown.table import ScriptedPerception
from tests.companion.transcribe.noted import note_as_read
from tests.companion.transcribe.videos import DEMO

LIGHT, DARK = Side
MIDDLE, OFFERED, WITH_LIGHT = (-1.15, 0.0), (0.5, 0.2), (-1.15, 0.8)


@pytest.fixture
def hands():
    """Light has opened with 3-1, and dark is to throw."""
    hands = Filmed()
    hands.put_cube(64, MIDDLE)
    hands.turn(LIGHT, (3, 1), "8/5 6/5")
    return hands


@pytest.fixture
def transcribe(capsys, tmp_path):
    def run(hands, *arguments):
        """The lines in short, the match file and the summary."""
        note_as_read(DEMO, hands.views)
        output = tmp_path / "a.mat"
        assert main(["transcribe", str(DEMO), "--json", "-o", str(output), *arguments]) == 0
        out, said = capsys.readouterr()
        lines = [in_short(json.loads(line)) for line in out.splitlines()]
        main(["check", str(output), "--json"])
        assert json.loads(capsys.readouterr().out)["damaged"] == []
        return lines, output.read_text(), said

    return run


def in_short(line):
    facts = [line.get(key) for key in ("player", "kind", "cube", "points")]
    deed = "".join(map(str, line["dice"])) if line["event"] == "play" else line["event"]
    return " ".join(map(str, filter(None, [deed, *facts]))) + "?" * (line.get("sure") is False)


def test_irregularities_get_lines_of_their_own_live_too_and_spoil_no_other(hands, transcribe):
    hands.throw(DARK, 6, 1)
    hands.put_cube(2, OFFERED)
    hands.put_cube(64, MIDDLE)
    hands.lift()
    hands.turn(DARK, (5, 5), "13/7 8/7")
    hands.throw(LIGHT, 4, 2)
    hands.move(LIGHT, "8/4")
    hands.throw(DARK, 3, 1, keep=True)
    hands.move(LIGHT, "6/4")
    hands.lift(2)
    hands.move(DARK, "8/5 6/5")
    hands.lift()

    lines, text, said = transcribe(hands, "--match", "5")

    assert lines == [
        *("31 light", "irregularity dark after-roll", "irregularity dark thrown-again", "61 dark"),
        *("irregularity dark early-throw", "42 light", "31 dark"),
    ]
    assert "Dark threw again after a valid 6-1" in text and "Dark threw again" in said
    perception = ScriptedPerception()
    run = ThrownRun(GameSetup(variant=BACKGAMMON, terms=Terms(length=5)), perception)
    assert sorted(map(in_short, run.follow(perception.shots(hands.views)))) == sorted(lines)


def test_a_cube_at_the_wrong_number_is_a_double_to_two(hands, transcribe):
    hands.put_cube(4, OFFERED)
    hands.put_cube(4, WITH_LIGHT)
    hands.put_cube(2, WITH_LIGHT)
    hands.turn(DARK, (6, 1), "13/7 8/7")

    lines, text, _ = transcribe(hands)

    assert lines[1:] == ["double dark 2", "irregularity wrong-number", "take light 2", "61 dark"]
    assert "Beaver" not in text


def test_a_late_double_that_is_taken_all_the_same_is_a_doubt(hands, transcribe):
    hands.throw(DARK, 6, 1)
    hands.put_cube(2, OFFERED)
    hands.put_cube(2, WITH_LIGHT)
    hands.move(DARK, "13/7 8/7")
    hands.lift()
    hands.turn(LIGHT, (4, 2), "8/4 6/4")
    hands.turn(DARK, (3, 1), "8/5 6/5")
    hands.turn(LIGHT, (5, 3), "13/8 13/10")
    hands.turn(DARK, (4, 3), "13/9 13/10")

    lines, _, _ = transcribe(hands, "--match", "5")

    assert "double dark 2?" in lines and "irregularity dark after-roll" in lines


def test_a_game_that_is_set_up_again_while_open_is_a_doubt_with_no_result(hands, transcribe):
    hands.turn(DARK, (6, 1), "13/7 8/7")
    for board in (Position.of({}, {}),) * 4 + (START,):
        hands.show(board)
    hands.turn(DARK, (4, 2), "8/4 6/4")
    hands.turn(LIGHT, (3, 1), "8/5 6/5")

    lines, text, said = transcribe(hands, "--match", "5")

    assert lines[2].startswith("end") and lines[2].endswith("?")
    assert lines[3:] == ["42 dark", "31 light"]
    assert "Wins" not in text and "Light 0, Dark 0" in said


def test_money_play_follows_an_automatic_double_a_beaver_and_a_raccoon(transcribe):
    hands = Filmed()
    hands.put_cube(64, MIDDLE)
    hands.throw(LIGHT, 4, 4)
    hands.put_cube(2, MIDDLE)
    hands.lift()
    hands.turn(LIGHT, (3, 1), "8/5 6/5")
    for face, place in ((4, OFFERED), (8, WITH_LIGHT), (16, WITH_LIGHT)):
        hands.put_cube(face, place)
        hands.show(hands.position)
    hands.turn(DARK, (6, 1), "13/7 8/7")

    lines, text, _ = transcribe(hands)

    assert lines[1:] == ["double dark 4", "beaver light 8", "raccoon dark 16", "61 dark"]
    assert "Beavers => 8" in text

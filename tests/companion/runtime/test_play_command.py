"""What `bgref play` makes of its arguments."""

import argparse
import json
from dataclasses import replace

import pytest

from companion.cli.commands import play
from companion.cli.main import main
from companion.settings import Settings
from companion.settings.changes import has_new_terms, note_terms_applied
from companion.settings.schema import GameSettings
from referee.formats.json_values import position_to_json
from referee.formats.position_ids import Situation, gnubg_id, xgid
from referee.match import DiceKind, GameSetup, StartingPoint, Terms
from referee.rules.position import ALL_WAITING, START
from referee.rules.variants import BACKGAMMON, AceyDeucey
from simulation.players import DARK, LIGHT, moved

POSITION = moved(START, LIGHT, "8/5 6/5")


def options(*args, settings=None):
    parser = argparse.ArgumentParser()
    play.configure(parser)
    return play.options_from(parser.parse_args(args), settings or Settings())


def test_with_no_arguments_the_settings_decide():
    asked = options(settings=Settings(game=GameSettings("acey-deucey", never_lose_bonus=True)))
    assert (asked.terms.variant, asked.overrides_saved_game) == (
        AceyDeucey(never_lose_bonus=True),
        False,
    )


def test_a_match_with_names():
    asked = options("--match", "7", "--names", " Ada ", "Bo")
    assert (asked.terms, asked.overrides_saved_game) == (Terms(length=7, names=("Ada", "Bo")), True)


@pytest.mark.parametrize("is_crawford", [False, True])
def test_a_match_that_begins_at_a_score(is_crawford):
    asked = options("--match", "7", "--score", "6", "3", *["--crawford"] * is_crawford)
    assert asked.start == StartingPoint(START, score=(6, 3), is_crawford=is_crawford)


@pytest.mark.parametrize(
    ("score", "cause"),
    [("7 0", "cannot stand at 7-0"), ("0 -1", "from 0"), ("5 0 --crawford", "no Crawford game")],
)
def test_a_score_at_which_no_match_can_begin(score, cause, capsys):
    assert main(["play", "--match", "7", "--score", *score.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_match_is_rated_unless_it_is_practice():
    assert options("--match", "7", "--record-only").terms == Terms(length=7, record_only=True)
    assert [options("--match", "7", *more).terms.is_rated for more in ([], ["--practice"])] == [
        True,
        False,
    ]


def test_who_starts():
    start = options("--variant", "Acey-Deucey", "--first", "dark").start
    assert start == StartingPoint(ALL_WAITING, DARK)


@pytest.mark.parametrize("write", [xgid, gnubg_id])
def test_an_id_brings_its_dice_cube_and_score(write):
    asked = options("--position", write(Situation(POSITION, DARK, (4, 2), 2, LIGHT, (1, 3), 7)))
    assert asked.start == StartingPoint(POSITION, DARK, (4, 2), 2, LIGHT, (1, 3))
    assert (asked.terms.length, asked.terms.variant) == (7, BACKGAMMON)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_position_in_a_file(tmp_path, encoding):
    (tmp_path / "position").write_text(json.dumps(position_to_json(POSITION)) + "\r\n", encoding)
    assert options("--position", str(tmp_path / "position")).start == StartingPoint(POSITION)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--match", "0"], "at least 1"),
        (["--match", "5000"], "999"),
        (["--money", "--variant", "acey-deucey"], "no cube"),
        (["--names", "A" * 41, "B"], "at most 40"),
        (["--position", "nonsense"], "ID"),
        (["--position", "{"], "not valid JSON"),
        (["--position", "missing.json"], "missing.json: No such file"),
        (["--position", json.dumps(position_to_json(ALL_WAITING))], "waiting"),
        (["--camera", "ubs"], "usb"),
        (["--film", "nowhere"], "does not exist"),
        (["--record", "."], "not empty"),
    ],
)
def test_bad_arguments_get_one_line(args, cause, capsys):
    assert main(["play", *args]) == 2
    error = capsys.readouterr().err
    assert (error.count("\n"), cause in error) == (1, True)


@pytest.mark.parametrize("form", ["```json\n{}\n```\n", "// saved today\n{}"])
def test_a_position_that_was_pasted_with_its_surroundings(tmp_path, form):
    (tmp_path / "position").write_text(form.format(json.dumps(position_to_json(POSITION))))
    assert options("--position", str(tmp_path / "position")).start == StartingPoint(POSITION)


ANN_AND_BO = Settings(game=GameSettings(names=("Ann", "Bo"), match=5, own_dice=True))


def test_every_term_of_a_match_comes_from_the_settings_unless_an_option_says_otherwise():
    agreed = Terms(length=5, names=("Ann", "Bo"), dice=DiceKind.ENTERED)
    assert options(settings=ANN_AND_BO).terms == agreed
    assert options("--money", settings=ANN_AND_BO).terms == replace(agreed, length=0, money=True)
    plain = options("--single-games", "--no-own-dice", settings=ANN_AND_BO)
    assert plain.terms == Terms(names=("Ann", "Bo"))
    from_id = options("--position", xgid(Situation(POSITION, length=7)), settings=ANN_AND_BO)
    assert from_id.terms.length == 7


def test_a_film_is_played_on_the_players_terms():
    asked = options("--enter-all-first", "--one-point-win", settings=ANN_AND_BO)
    setup = play.film_setup(GameSetup(variant=AceyDeucey()), asked)
    assert setup.variant == AceyDeucey(enter_all_first=True, one_point_win=True)
    assert (setup.name(LIGHT), setup.terms.length) == ("Ann", 5)


def test_edited_terms_are_new_until_they_have_been_applied(tmp_path, monkeypatch):
    monkeypatch.setenv("BGREF_HOME", str(tmp_path))
    assert (has_new_terms(GameSettings()), has_new_terms(ANN_AND_BO.game)) == (False, True)
    note_terms_applied(ANN_AND_BO.game)
    assert (has_new_terms(GameSettings()), has_new_terms(ANN_AND_BO.game)) == (True, False)


def test_single_games_take_only_the_position_and_the_roll_from_a_pasted_id(capsys):
    found = xgid(Situation(POSITION, DARK, (4, 2), 2, LIGHT, (1, 3), 7))
    asked = options("--single-games", "--position", f"Bo asks {{sic}}: is {found} a take?")
    assert (asked.terms.length, asked.start) == (0, StartingPoint(POSITION, DARK, (4, 2)))
    assert "your terms are used" in capsys.readouterr().err


def test_thrown_dice_are_an_option_and_a_setting_and_exclude_entered_dice():
    by_setting = Settings(game=GameSettings(thrown_dice=True))

    assert options("--thrown-dice").terms.dice is DiceKind.THROWN
    assert options(settings=by_setting).terms.dice is DiceKind.THROWN
    assert options("--own-dice", settings=by_setting).terms.dice is DiceKind.ENTERED
    assert options("--no-thrown-dice", settings=by_setting).terms.dice is DiceKind.ELECTRONIC
    assert main(["play", "--thrown-dice", "--own-dice"]) == 2

"""What `bgref play` makes of its arguments."""

import argparse
import json

import pytest

from companion.cli import main
from companion.commands import play
from companion.settings import Settings
from companion.settings.schema import GameSettings
from referee.formats.json_values import position_to_json
from referee.formats.position_ids import Situation, gnubg_id, xgid
from referee.match import StartingPoint, Terms
from referee.rules.position import ALL_WAITING, START
from referee.rules.variants import BACKGAMMON, AceyDeucey
from stand_ins.players import DARK, LIGHT, moved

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

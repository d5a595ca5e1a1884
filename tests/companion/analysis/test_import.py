"""`bgref import`, and reviews of stored games."""

import json
import os
import time
from dataclasses import replace
from pathlib import Path

import pytest

from companion.analysis.review.archive import Archive
from companion.analysis.review.priority import QUIET_SECONDS, is_game_on
from companion.analysis.review.stored import record_to_review, records_to_review
from companion.cli.main import main
from companion.storage import Store, database_path, match_record
from companion.system.lock import claim_home
from referee import check_match, write_match
from referee.rules.position import START
from simulation.players import Players
from tests.referee.formats.gnubg import needs_gnubg
from tests.referee.formats.random_matches import random_match

CASES = Path(__file__).parent / "cases"
SINGLE_GAMES = """\
; [CubeLimit "1"]
 0 point match

 Game 1
 Ann : 0                         Bo : 0
  1) 31: 6/3 6/5                 42: 8/4 6/4
      Wins 1 point

 Game 2
 Ann : 1                         Bo : 0
  1) 42: 8/4 6/4                 61: 8/2 8/7
      Wins 1 point
"""


def imported(capsys, *files):
    assert main(["import", *map(str, files), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def without_ids(record):
    return [replace(game, id=None) for game in record.games]


def store_table_game(**terms):
    players = Players.at(START, (3, 1), **terms)
    store = Store()
    store.save(players.game.entries)
    store.close()


@pytest.mark.parametrize("seed", range(8))
def test_what_is_imported_is_exported_again(capsys, tmp_path, seed):
    (file := tmp_path / "a.mat").write_text(write_match(random_match(seed)), encoding="utf-8")
    given = check_match(file.read_bytes()).record
    imported(capsys, file)
    stored = match_record()
    assert (stored.names, stored.date, stored.score) == (given.names, given.date, given.score)
    assert without_ids(check_match(write_match(stored)).record) == without_ids(given)


def test_a_file_is_stored_once_and_never_displaces_the_game_on_the_table(capsys):
    store_table_game(length=5)
    files = [CASES / "gnubg-saved-match.sgf", CASES / "take-after-unseen-plays.mat"]
    lines = imported(capsys, *files, files[0])
    assert [(line["games"], line["is_new"]) for line in lines] == [
        ([2], True),
        ([3, 4, 5], True),
        ([2], False),
    ]
    store = Store()
    assert (store.resume().standing.dice, store.game_id) == ((3, 1), 1)
    store.close()
    assert [[game.id for game in each.games] for each in records_to_review(range(5, 0, -1))] == [
        [3, 4, 5],
        [2],
        [1],
    ]


def test_a_bad_file_is_named_and_the_others_are_stored(capsys, tmp_path):
    (tmp_path / "empty.mat").write_text(" 5 point match\n")
    files = [tmp_path / "empty.mat", CASES / "review-this-file.mat", tmp_path / "missing.mat"]
    assert main(["import", *map(str, files)]) == 2
    said = capsys.readouterr()
    assert said.out.endswith("Ann 1, Bo 0; stored as game 1\n")
    assert "empty.mat: there is no play" in said.err and "missing.mat: No such" in said.err


@pytest.fixture
def single_games(capsys, tmp_path):
    (tmp_path / "a.mat").write_text(SINGLE_GAMES)
    imported(capsys, tmp_path / "a.mat")


@needs_gnubg
@pytest.mark.slow
def test_a_single_game_is_reviewed_alone_and_goes_by_its_own_number(capsys, single_games):
    for arguments, expected in (["1"], (1, "Ann", "8/5 6/5")), ([], (2, "Bo", "13/7 8/7")):
        assert main(["review", *arguments, "--json"]) == 0
        mistake, *others = json.loads(capsys.readouterr().out)["worst"]
        assert {other["game_id"] for other in others} <= {expected[0]}
        assert (mistake["game_id"], mistake["name"], mistake["better_steps"]) == expected
    assert main(["review", "2"]) == 0
    assert "1. Game 2, play 2: Bo" in capsys.readouterr().out


@needs_gnubg
@pytest.mark.slow
def test_a_kept_review_is_of_one_version_of_a_match_and_a_damaged_archive_is_no_error(
    home, single_games
):
    home.joinpath("reviews.sqlite").write_text("not a database" * 100)
    assert main(["review", "1"]) == 0
    record = record_to_review(1)
    assert Archive().review(record)["worst"][0]["name"] == "Ann"
    assert Archive().review(replace(record, names=("Cy", "Bo")))["worst"][0]["name"] == "Cy"
    shorter = replace(record.games[0], entries=record.games[0].entries[:1])
    assert Archive().review(replace(record, games=(shorter,))) is None


def test_a_game_is_on_while_a_referee_runs_and_somebody_plays(capsys):
    store_table_game()
    assert not is_game_on()
    lock = claim_home("in use").__enter__()
    assert is_game_on()
    imported(capsys, CASES / "review-this-file.mat")
    assert is_game_on()
    for file in database_path().parent.glob("games.sqlite*"):
        os.utime(file, (0, time.time() - QUIET_SECONDS - 1))
    assert not is_game_on()
    lock.release()

"""`bgref review`, on files and on stored games."""

import json
from pathlib import Path

import pytest

from benchmarks.review import compare
from companion.analysis.engine import Grade, grade_of
from companion.analysis.review.analysis import review_match
from companion.analysis.review.report import review_to_json, timeline_to_json
from companion.cli.main import main
from referee import BACKGAMMON, Side, legal_results, position_from_json
from tests.referee.formats.gnubg import needs_gnubg
from tests.referee.formats.random_matches import random_match
from tests.shared import SHARED, needs_shared

CASES = Path(__file__).parent / "cases"
DEMO_FILM = Path(__file__).parents[3] / "companion/replay/demo_film"


def review(capsys, *arguments):
    capsys.readouterr()
    assert main(["review", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_loss_is_graded_as_it_is_shown():
    grades = [grade_of(loss) for loss in (0.005, 0.0194, 0.0196, 0.079, 0.08)]
    assert grades == [None, None, Grade.ERROR, Grade.ERROR, Grade.BLUNDER]


@needs_gnubg
@pytest.mark.slow
def test_a_typed_file_is_reviewed(capsys):
    found = review(capsys, CASES / "review-this-file.mat")
    ann, bo = found["players"]
    assert (ann["name"], ann["pr"], ann["blunders"], bo["blunders"]) == ("Ann", 0.0, 0, 0)
    assert bo["pr"] == pytest.approx(500 * bo["checker_loss"] / bo["decisions"], abs=0.2)
    assert [(m["play"], m["grade"], m["better_steps"]) for m in found["worst"]] == [
        (4, "error", "24/21 13/8")
    ]


@needs_gnubg
def test_plays_that_were_not_seen_are_not_rated_and_nor_is_the_take_after_them(capsys):
    file = CASES / "take-after-unseen-plays.mat"
    found = review(capsys, file)
    assert [(player["pr"], player["decisions"]) for player in found["players"]] == [(None, 0)] * 2
    assert (found["cube_mistakes"], found["unrated"]["cube_actions"]) == ([], 2)
    assert main(["review", str(file)]) == 0
    said = capsys.readouterr().out
    assert ("not seen" in said, "No error" in said) == (True, False)


@needs_gnubg
@pytest.mark.slow
def test_each_cube_mistake_is_shown_with_its_position_chances_and_right_action(capsys):
    events = CASES / "early-double-and-drop.events.jsonl"
    assert main(["replay", str(DEMO_FILM), "--json", "--save", "--events", str(events)]) == 0
    drop, double = review(capsys)["cube_mistakes"]
    assert [(m["name"], m["kind"], m["right"]) for m in (drop, double)] == [
        ("Bo", "wrong-drop", "take"),
        ("Ann", "wrong-double", "no-double"),
    ]
    assert drop["loss"] == pytest.approx(1.345, abs=0.02)
    assert drop["chances"]["win"] == pytest.approx(1 - double["chances"]["win"], abs=0.001)
    assert main(["review"]) == 0
    said = capsys.readouterr().out
    assert "Bo (dark) with a wrong drop lost 1.3" in said and "Right: Take" in said
    assert any(line.startswith("Played: 13/9 13/8") for line in said.splitlines())


@needs_gnubg
@pytest.mark.parametrize(
    "file",
    [
        CASES / "gnubg-saved-match.sgf",
        pytest.param(SHARED / "matches/galaxy-04.mat", marks=needs_shared),
    ],
    ids=lambda file: file.name,
)
@pytest.mark.slow
def test_the_totals_are_those_of_gnubgs_own_analysis(file):
    for (lost, decisions), (expected, counted) in zip(*compare(file, plies=0), strict=True):
        assert (lost, decisions) == (pytest.approx(expected, rel=0.01), counted)


@pytest.mark.slow
def test_a_review_follows_swaps_corrections_and_plays_that_were_let_stand(engine):
    record = random_match(52)  # it has all three, and its last game is played out
    reviewed = review_match(record, engine, plies=0)
    found = review_to_json(reviewed)
    assert len(found["worst"]) > 20 and found["unrated"]["plays"] > 0
    for mistake in found["worst"]:
        before, side = position_from_json(mistake["before"]), Side(mistake["player"])
        results = set(legal_results(BACKGAMMON, before, side, tuple(mistake["dice"])))
        played, better = (position_from_json(mistake[which]) for which in ("played", "better"))
        assert played != better and {played, better} <= results
        assert mistake["name"] == record.name(record.games[mistake["game"] - 1].person(side))
    first_won = float(record.score[0] > record.score[1])
    assert timeline_to_json(reviewed)[-1]["chance"] == pytest.approx(first_won, abs=0.001)


def test_what_cannot_be_reviewed_is_named(capsys, fake_gnubg, tmp_path):
    fake_gnubg()
    (tmp_path / "letter.txt").write_text("Dear Bo")
    for argument, cause in [
        (CASES / "review-this-file.mat", "sudo apt install gnubg"),
        (tmp_path / "missing.mat", "No such file"),
        (tmp_path / "letter.txt", "not a"),
        (7, "no game is stored"),
    ]:
        assert main(["review", str(argument)]) == 2
        assert cause in capsys.readouterr().err

"""Which kept reviews hold, and the quiz on them. The reviews here are made up, with no engine."""

import json
import sqlite3

import pytest

from companion.analysis.review.archive import Archive
from companion.analysis.review.catalogue import Catalogue
from companion.analysis.review.decisions import decisions_of
from companion.analysis.review.quiz import Quiz
from companion.analysis.review.stored import record_to_review
from companion.storage import delete_match, rename_player, undelete_match
from companion.system.errors import BadInput
from referee.match.record import CubeAction, CubeEntry, GameRecord, MatchRecord, Play
from referee.rules.position import START
from simulation.players import DARK, LIGHT, moved
from tests.companion.web.imported import import_matches


def keep_review(game_id, blunders=1, unrated_plays=3):
    record = record_to_review(game_id)
    blunder = {"grade": "blunder", "person": 0, "name": record.name(0), "game_id": game_id}
    review = {
        "players": [{"name": name, "is_box": False, "blunders": blunders} for name in record.names],
        "worst": [blunder | {"play": play} for play in range(1, blunders + 1)],
        "cube_mistakes": [],
        "timeline": [],
        "rated_plays": 0,
        "unrated": {"plays": unrated_plays, "cube_actions": 2},
    }
    Archive().save(record, review)


@pytest.fixture
def catalogue():
    import_matches({"date": "2025.06.01"}, {"date": "2025.01.01"}, {"first": "Cy"})
    return Catalogue(Archive())


def test_reviews_follow_dates_renames_and_deletions(catalogue):
    assert catalogue.listing().unreviewed == [1, 2, 3]
    for game_id in 1, 2, 3:
        keep_review(game_id)
    rename_player("Ann", "Anne")
    delete_match(2)
    listing = catalogue.listing()
    assert [match["id"] for match in listing.matches] == [3, 1]
    assert (listing.players, listing.unreviewed) == (["Anne", "Bo", "Cy"], [])
    undelete_match(2)
    assert [match["id"] for match in catalogue.listing().matches] == [3, 2, 1]
    assert {blunder["name"] for blunder in Quiz(catalogue).blunders("Anne")} == {"Anne"}


def test_an_earlier_releases_review_holds_unless_it_is_partial(catalogue):
    keep_review(1)
    keep_review(2, unrated_plays=2)
    with sqlite3.connect(catalogue.archive.path) as database:
        database.execute("UPDATE reviews SET fingerprint = 'abc'")
    listing = catalogue.listing()
    assert ([match["id"] for match in listing.matches], listing.outdated) == ([1], [2])


def answer_wrongly(quiz, count):
    for _ in range(count):
        question = quiz.next_question("Ann")
        quiz.record(question["key"], is_right=False)
        yield question["play"]


def test_a_miss_comes_back_soon_and_still_every_question_comes_round(catalogue):
    keep_review(1, blunders=8)
    asked = list(answer_wrongly(Quiz(catalogue), 32))
    assert asked[:5] == [1, 2, 3, 4, 1]
    assert set(asked[:16]) == set(asked[16:24]) == set(range(1, 9))


def test_results_outlast_a_rename_and_those_from_a_phone_are_adopted(catalogue):
    keep_review(1, blunders=3)
    Quiz(catalogue).adopt({"1 1 play": 2, "9 9 play": 1})
    assert list(answer_wrongly(Quiz(catalogue), 1)) == [2]
    rename_player("Ann", "Anne")
    assert Quiz(catalogue).next_question("Anne")["play"] == 3


@pytest.mark.parametrize("text", ["{", json.dumps({"format": 2, "questions": {}})])
def test_a_damaged_or_newer_quiz_file_is_named_and_left_alone(catalogue, home, text):
    (home / "quiz.json").write_text(text)
    with pytest.raises(BadInput, match=r"quiz\.json is damaged, or from a newer bgref"):
        Quiz(catalogue).record("key", is_right=True)
    assert (home / "quiz.json").read_text() == text


def test_after_a_beaver_and_a_raccoon_decisions_are_made_at_the_right_cube():
    first = moved(START, LIGHT, "8/5 6/5")
    actions = (DARK, CubeAction.DOUBLE), (LIGHT, CubeAction.BEAVER), (DARK, CubeAction.RACCOON)
    second = Play(DARK, (6, 5), moved(first, DARK, "24/13"))
    entries = Play(LIGHT, (3, 1), first), *(CubeEntry(*each) for each in actions), second
    decisions = list(decisions_of(MatchRecord((GameRecord(START, entries),), beavers=True)))
    assert [each.situation.cube for each in decisions] == [1, 1, 1, 8]
    assert decisions[-1].situation.cube_owner is LIGHT and all(d.is_legal for d in decisions)

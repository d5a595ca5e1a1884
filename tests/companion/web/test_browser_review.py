"""The review, the progress graphs and the quiz, in a browser."""

import os
import re

import pytest

from companion.analysis.review.archive import Archive
from companion.analysis.review.stored import record_to_review
from companion.cli.main import main
from companion.game import Act
from referee.rules.position import START
from simulation.players import LIGHT, moved
from tests.companion.web.imported import import_matches
from tests.companion.web.phone import control, expect, tap
from tests.referee.formats.gnubg import needs_gnubg

pytestmark = [needs_gnubg, pytest.mark.slow]

ENGINE = {"timeout": 60_000}


@pytest.fixture
def stored_match():
    import_matches({"date": "2025.03.09", "first": "<i>Ann"})


def test_a_review_waits_for_a_pause_and_is_made_again_when_the_game_has_gone_on(table, phone):
    table.show(moved(START, LIGHT, "6/3 6/5"))
    table.press()
    page = phone(table.page.link)
    tap(page, "History", re.compile("1 play"), "Review")
    expect(page.locator("main")).to_contain_text("The review waits")
    table.ask(Act.PAUSE)
    expect(page.locator(".better figcaption")).to_have_text("Better8/5 6/5", **ENGINE)
    expect(page.locator(".played figcaption")).to_contain_text("6/3")
    expect(page.locator(".mistake .arrow")).to_have_count(4)
    expect(page.get_by_role("row", name="PR")).to_contain_text(re.compile(r"\d{3}\.\d"))
    tap(page, "History", "Progress")
    expect(page.locator(".card h2")).to_have_text(["Light"])
    table.ask(Act.RESUME)
    table.show_legal_play()
    table.press(2)
    table.act("end-game", side="dark")
    tap(page, "Games", "Progress")
    expect(page.locator(".card h2")).to_have_text(["Light", "Dark"], **ENGINE)


def test_the_graph_opens_a_position_and_each_mistake_links_to_the_board(
    stored_match, new_table, phone
):
    page = phone(new_table.page.link)
    tap(page, "History", re.compile("3 plays"), "Review")
    drop = page.locator(".cube-mistake").filter(has_text="<i>Ann dropped")
    expect(drop).to_contain_text(re.compile(r"Blunder.*Right: Take.*Wins\d\d%"), **ENGINE)
    tap(page, page.locator(".chances circle.blunder").first)
    opened = page.locator(".opened")
    expect(opened).to_contain_text(re.compile(r"6/5 6/3.*Better: 8/5 6/5"))
    tap(page, "Next")
    expect(opened.locator(".stepper")).to_contain_text("24/18 18/13")
    tap(page, opened.get_by_role("link", name="Game 1, play 2"))
    expect(page.locator(".moments [aria-current=true]")).to_contain_text("24/18 18/13")
    page.go_back()
    expect(opened.locator(".stepper")).to_contain_text("24/18 18/13")
    tap(page, drop.get_by_role("link"))
    expect(page.locator(".moments [aria-current=true]")).to_contain_text("<i>Ann drops")
    page.go_back()
    tap(page, page.locator(".cube-mistake").filter(has_text="Bo doubled").get_by_role("link"))
    expect(page.locator(".moments [aria-current=true]")).to_contain_text("Bo doubles")
    page.goto(f"{new_table.page.url}#/game/1/3/no-double")
    expect(page.locator(".stepper")).to_have_text("<i>Ann does not double")


def test_progress_is_in_date_order_and_a_second_phones_review_joins_the_queue(table, phone):
    import_matches({"date": "2025.03.09"}, {"date": "2025.01.05", "opening": "8/5 6/5"})
    table.play()
    page, second = phone(table.page.link), phone(table.page.link)
    tap(page, "History", "Quiz", "Review the stored games", "Review 3 more games")
    expect(page.locator("main")).to_contain_text("The review waits")
    second.goto(f"{table.page.url}#/review/3")
    expect(second.locator("main")).to_contain_text("This one is in the queue.")
    table.ask(Act.ABANDON)
    expect(second.get_by_role("row", name="PR")).to_be_visible(**ENGINE)
    dots = page.locator(".card", has_text="Ann").get_by_role("link")
    expect(dots).to_have_count(2, **ENGINE)
    expect(page.locator("progress, [data-id=catch-up]")).to_have_count(0, **ENGINE)
    labels = [dot.get_attribute("aria-label").split(": PR ") for dot in dots.all()]
    assert [day for day, _ in labels] == ["5 Jan 2025", "9 Mar 2025"]
    assert float(labels[0][1]) < float(labels[1][1])


def test_a_crashed_engine_is_named_and_can_be_tried_again(
    stored_match, new_table, phone, tmp_path, monkeypatch
):
    crashing = tmp_path / "gnubg"
    crashing.write_text("#!/bin/sh\nexit 1\n")
    crashing.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    page = phone(new_table.page.link)
    tap(page, "History", "Progress", "Review one more game")
    expect(page.locator(".remark")).to_contain_text("GNU Backgammon stopped")
    expect(control(page, "Try again")).to_be_visible()
    tap(page, "Games", re.compile("3 plays"), "Review")
    expect(page.locator(".remark")).to_contain_text("GNU Backgammon stopped")
    crashing.unlink()
    tap(page, "Try again")
    expect(page.get_by_role("row", name="PR")).to_be_visible(**ENGINE)


def test_the_quiz_asks_who_plays_and_all_their_blunders_come_round(stored_match, new_table, phone):
    import_matches({"date": "2025.01.01", "first": "<i>Ann"})
    for game in "1", "2":
        assert main(["review", game]) == 0
    page = phone(new_table.page.link)
    tap(page, "History", "Quiz")
    expect(page.locator("main .buttons a")).to_have_text(["<i>Ann", "Bo"])
    tap(page, "<i>Ann")
    quiz, asked = page.locator(".quiz"), []
    expect(quiz).to_contain_text("<i>Ann, what do you play?")
    expect(quiz.locator(".arrow")).to_have_count(0)
    blunders = [b for b in new_table.http.get("/api/quiz").json()["blunders"] if b["person"] == 0]
    assert len(blunders) >= 4
    while len(set(asked)) < len(blunders):
        assert len(asked) < 2 * len(blunders)
        question = new_table.http.get("/api/quiz/next?player=<i>Ann").json()["question"]
        tap(page, question.get("played_steps", "Drop"))
        expect(quiz.get_by_role("status")).to_contain_text("Better: ")
        asked.append(quiz.get_by_role("link").get_attribute("href"))
        tap(page, "Next question")
    tap(page, "Back", "Bo", "No double")
    expect(quiz.get_by_role("status")).to_have_text("Right.")


def test_a_review_is_saved_as_a_file_even_if_an_earlier_release_made_it(
    stored_match, new_table, phone, tmp_path
):
    assert main(["review"]) == 0
    record, archive = record_to_review(), Archive()
    earlier = archive.review(record)
    del earlier["every_decision"]
    archive.save(record, earlier)
    page = phone(new_table.page.link)
    tap(page, "History", re.compile("3 plays"), "Review")
    with page.expect_download(**ENGINE) as download:
        tap(page, "Save every play as a file")
    assert download.value.suggested_filename.endswith("-2025-03-09.html")
    download.value.save_as(tmp_path / "review.html")
    page.goto((tmp_path / "review.html").as_uri())
    expect(page.locator("h1")).to_have_text("<i>Ann against Bo")
    expect(page.locator("article:visible")).to_have_count(5)
    page.get_by_label("Only errors and blunders").check()
    expect(page.locator("article:visible")).to_have_count(page.locator(".grade").count())

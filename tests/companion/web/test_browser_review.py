"""The review, the progress graphs, the quiz and the coach, in a browser."""

import re

import pytest

from companion.cli.main import main
from companion.game import Act
from referee.rules.position import START
from simulation.players import DARK, LIGHT, moved
from tests.companion.web.phone import board_has, control, expect, shows, tap
from tests.referee.formats.gnubg import needs_gnubg

pytestmark = needs_gnubg

ENGINE = {"timeout": 60_000}
MATCH = """\
; [EventDate "2025.03.09"]
 5 point match

 Game 1
 <i>Ann : 0                      Bo : 0
  1) 31: 6/3 6/5                 65: 24/13
  2) 33: 8/5 6/3 24/21(2)         Doubles => 2
  3)  Drops                       Wins 1 point
"""


@pytest.fixture
def stored_match(tmp_path):
    (tmp_path / "a.mat").write_text(MATCH)
    assert main(["import", str(tmp_path / "a.mat")]) == 0


def test_the_review_waits_for_the_game_and_draws_the_blunder_beside_the_better_play(table, phone):
    table.show(moved(START, LIGHT, "6/3 6/5"))
    table.press()
    page = phone(table.page.link)
    tap(page, "History", re.compile("1 play"), "Review")
    expect(page.locator("main")).to_contain_text("The review waits")
    table.ask(Act.ABANDON)
    expect(page.locator(".better figcaption")).to_have_text("Better8/5 6/5", **ENGINE)
    expect(page.locator(".played figcaption")).to_contain_text("6/3")
    expect(page.locator(".mistake .arrow")).to_have_count(4)
    expect(page.get_by_role("row", name="PR")).to_contain_text(re.compile(r"\d{3}\.\d"))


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
    expect(page.locator(".moments [aria-current=true]")).to_contain_text("Bo double")


def test_progress_reviews_the_games_and_the_quiz_asks_the_blunders_again(
    stored_match, new_table, phone
):
    page = phone(new_table.page.link)
    tap(page, "History", "Quiz", "Review the stored games", "Review one more game")
    expect(page.get_by_role("link", name=re.compile(r"Mar 9, 2025: PR \d"))).to_have_count(
        2, **ENGINE
    )
    expect(control(page, "Review one more game")).to_have_count(0)
    tap(page, "Quiz")
    quiz = page.locator(".quiz")
    expect(quiz).to_contain_text("<i>Ann, what do you play?")
    expect(quiz.locator(".arrow")).to_have_count(0)
    tap(page, "6/5 6/3")
    expect(quiz).to_contain_text("Better: 8/5 6/5.")
    tap(page, "Next question")
    expect(quiz).to_contain_text("Do you take?")
    tap(page, "Take")
    expect(quiz.get_by_role("status")).to_have_text("Right.")
    page.reload()  # the wrong answer is due again before the right one
    expect(quiz).to_contain_text("what do you play?")
    page.get_by_label("Whose blunders").select_option("Bo")
    expect(quiz).to_contain_text("Bo, do you double?")


def test_a_game_against_the_box_shows_a_hint_and_the_boxs_play(new_table, phone):
    page = phone(new_table.page.link)
    tap(page, "Choose game and names", "Match", "Hints")
    expect(page.get_by_label("We both agree")).to_be_visible()
    page.get_by_label("Opponent").select_option("full")
    expect(page.get_by_label("We both agree")).to_be_hidden()
    tap(page, "Start", "Hint")
    expect(page.locator(".guidance")).to_have_text("The best play8/5 6/5", **ENGINE)
    new_table.wait_a_moment()
    new_table.play()
    expect(page.locator(".guidance")).to_have_text("Move for the box8/5 6/5", **ENGINE)
    expect(page.locator(".board .arrow")).to_have_count(2)
    new_table.show(moved(new_table.standing.position, DARK, "13/10 24/23"))
    new_table.press()
    shows(page, "Not its play")
    new_table.show(moved(new_table.standing.position, DARK, "8/5 6/5"))
    expect(page.locator(".board .arrow")).to_have_count(0)
    board_has(page, "Dark: .*2 on point 5")

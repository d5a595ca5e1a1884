"""Playing the box, with the coach, in a browser."""

import pytest

from referee.formats.position_ids import Situation, xgid
from referee.rules.position import Position
from simulation.players import DARK, LIGHT, moved
from tests.companion.web.phone import board_has, control, expect, shows, tap
from tests.referee.formats.gnubg import needs_gnubg

pytestmark = [needs_gnubg, pytest.mark.slow]

ENGINE = {"timeout": 60_000}
HOME, BEHIND = {6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {9: 3, 8: 4, 7: 4, 6: 4}


def play_the_box(table, situation):
    table.show(situation.position)
    terms = {"names": ["Ann", ""], "opponent": "full", "coaching": "tutor"}
    assert table.act("start", terms=terms, id=xgid(situation)).status_code == 200


def test_a_game_against_the_box_shows_a_hint_and_the_boxs_play(new_table, phone):
    page = phone(new_table.page.link)
    tap(page, "Choose game and names", "Match", "Hints")
    expect(page.get_by_label("We both agree")).to_be_visible()
    page.get_by_label("Opponent").select_option("full")
    expect(page.get_by_label("We both agree")).to_be_hidden()
    tap(page, "Start", "Hint")
    expect(page.locator(".guidance")).to_have_text("The best play8/5 6/5", **ENGINE)
    expect(page.locator(".board-label")).to_have_text("Hint: the best play")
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


def test_the_tutors_warning_about_a_take_is_shown(new_table, phone):
    play_the_box(new_table, Situation(Position.of(BEHIND, HOME), DARK, is_doubled=True))
    page = phone(new_table.page.link)
    tap(page, "Hint")  # so that the tutor has its answer
    expect(page.locator(".guidance")).to_contain_text("Drop", **ENGINE)
    tap(page, "Take")
    expect(page.locator(".sentence")).to_contain_text("Ann, are you sure? Think about the cube.")
    tap(page, "Take")
    expect(page.locator(".guidance")).to_contain_text("Move for the box", **ENGINE)


def test_it_is_said_that_the_box_drops(new_table, phone):
    play_the_box(new_table, Situation(Position.of(HOME, BEHIND), LIGHT))
    page = phone(new_table.page.link)
    tap(page, "Double")
    expect(page.locator(".sentence")).to_have_text("Box drops. Score: Ann 1, Box 0", **ENGINE)


def test_it_is_said_that_the_box_cannot_move_and_one_can_resign_on_its_turn(new_table, phone):
    play_the_box(new_table, Situation(Position.of(HOME, {25: 1, 6: 14}), DARK, (4, 2)))
    page = phone(new_table.page.link)
    expect(page.locator(".guidance")).to_have_text("The box cannot move.", **ENGINE)
    tap(page, "More", "Resign", "Backgammon")
    expect(control(page, "Box")).to_have_count(0)
    tap(page, "Offer 3 points")
    expect(page.locator(".sentence")).to_contain_text("Ann resigned.", **ENGINE)

"""What the Table tab says, and that it is true when it is said."""

import pytest

from referee.rules.position import ALL_WAITING, START
from simulation.players import DARK, LIGHT, moved
from tests.companion.web.phone import complains, control, expect, shows, tap
from tests.companion.web.served import LEGAL, Served


def test_no_old_sentence_stays_under_a_new_heading(table, phone):
    page = phone(table.page.link)
    table.slip()
    expect(page.locator(".sentence")).to_contain_text("four")
    table.show(LEGAL)
    shows(page, "Legal play")
    expect(page.locator(".sentence")).to_have_text("Light plays 8/5 6/5")


def test_a_complaint_about_the_set_up_goes_when_it_is_put_right(new_table, phone):
    new_table.show(moved(START, LIGHT, "6/5"))
    new_table.press(2)
    page = phone(new_table.page.link)
    expect(page.locator(".sentence")).to_contain_text("There should be")
    new_table.show(START)
    shows(page, "Ready to start")
    expect(page.locator(".sentence")).to_have_count(0)


def test_a_won_match_is_called_that(new_table, phone):
    new_table.act("start", terms={"names": ["Ann", "Bo"], "length": 1})
    new_table.act("resign", side="dark", number=1)
    page = phone(new_table.page.link)
    tap(page, "Accept")
    shows(page, "Ann won the match")
    expect(page.locator(".sentence")).to_have_text("Bo resigned. Score: Ann 1, Bo 0")
    expect(control(page, "New match")).to_be_visible()


@pytest.mark.slow
def test_acey_deucey_has_its_own_words(new_table, phone):
    page = phone(new_table.page.link)
    tap(page, "Choose game and names", "Acey-Deucey", "Start")
    shows(page, "Clear the board")
    new_table.show(ALL_WAITING)
    shows(page, "Ready to start")
    new_table.wait_a_moment()
    tap(page, "Start", "More", "Resign", "Resign, for 15 penalty points")
    expect(page.locator(".sentence")).to_contain_text("to take 15 penalty points")
    tap(page, "Accept")
    shows(page, "Dark won: 15 penalty points to Light")


def test_a_board_that_is_not_seen_is_not_shown_as_seen(phone):
    with Served((6, 1), (3, 1)) as table:
        table.lose_camera()
        page = phone(table.page.link)
        shows(page, "No camera")
        expect(page.locator(".board-label")).to_have_text("Not seen: this is how to set it up")
        expect(control(page, "As seen")).to_have_count(0)
        tap(page, "Start")
        expect(page.locator(".board-label")).to_have_text("Not seen: this is the record")


def test_each_sides_notation_has_its_own_numbers_on_the_board(table, phone):
    def place(side, number):
        label = page.locator(f".numbers.{side}").get_by_text(str(number), exact=True)
        return label.get_attribute("x"), float(label.get_attribute("y")) > 260

    table.play()
    page = phone(table.page.link)
    expect(page.locator(".last-play")).to_have_text("Light played 8/5 6/5")
    expect(page.locator(".numbers.dark.current")).to_be_visible()
    assert place("light", 5) == place("dark", 20) != place("dark", 5)


def test_with_no_camera_a_game_is_ended_with_its_winner_and_value(match, phone):
    match.lose_camera()
    page = phone(match.page.link)
    tap(page, "The game is over", "Bo", "Gammon", "Score 2 points")
    shows(page, "Bo won 2 points")


def test_a_forgotten_press_is_named_and_both_plays_can_stand(table, phone):
    table.show(moved(LEGAL, DARK, "24/13"))
    table.press(2)
    page = phone(table.page.link)
    shows(page, "Two plays at once")
    tap(page, "Let both stand")
    shows(page, "Light to play")
    assert table.state["game"]["plays"] == 2


def test_a_correction_can_say_that_the_dice_are_not_rolled(match, phone):
    match.play()
    match.act("roll")
    page = phone(match.page.link)
    tap(page, "More", "Correct the position")
    for die in "First die", "Second die":
        page.get_by_label(die).select_option(label="Not rolled")
    tap(page, "Play on from here")
    shows(page, "Bo to roll")


def test_a_report_is_offered_after_a_verdict_is_overruled_and_says_if_there_is_none(table, phone):
    table.slip()
    page = phone(table.page.link)
    tap(page, "It was legal", page.locator(".verdict.off .report"))
    complains(page, "There is nothing to report")  # a sketch has no outline to cut the board by

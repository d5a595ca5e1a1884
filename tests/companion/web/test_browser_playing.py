"""Playing from the page, in a browser."""

import re
from pathlib import Path

import pytest

from companion.game import Act
from referee.match.record import Acceptance
from referee.rules.position import START
from simulation.players import DARK, LIGHT, moved
from tests.companion.web.phone import board_has, complains, drag, expect, point, shows, tap
from tests.companion.web.served import ILLEGAL, LEGAL

pytestmark = pytest.mark.slow


def test_correct_a_position_by_tap_drag_and_keyboard_and_undo_it(table, phone):
    page = phone(table.page.link)
    tap(page, "More", "Correct the position")
    point(page, 8).tap()
    point(page, 12).tap()
    expect(page.locator(".hint")).to_contain_text("The other colour holds that point")
    point(page, 5).tap()
    target = point(page, 5).bounding_box()
    drag(page, point(page, 6), target["x"] + 5, target["y"] + 5)
    point(page, 1).focus()
    for key in "Enter", "ArrowRight", "Enter":
        page.keyboard.press(key)
    tap(page, "Dark")
    page.get_by_label("First die").select_option("4")
    page.get_by_label("Second die").select_option("2")
    tap(page, "Play on from here")
    shows(page, "The board differs")
    assert (table.standing.position, table.turn) == (moved(LEGAL, DARK, "24/23"), (DARK, (4, 2)))
    board_has(page, "2 on point 5")
    expect(page.locator(".board .doubt")).to_have_count(5)  # where the real board still differs
    tap(page, "Undo", "Undo")
    shows(page, "Light to play")
    assert (table.standing.position, table.turn) == (START, (LIGHT, (3, 1)))
    tap(page, "Redo")
    shows(page, "The board differs")
    assert table.turn == (DARK, (4, 2))


def test_let_a_play_stand_pause_and_be_refused_when_stale(table, phone):
    page = phone(table.page.link)
    table.slip()
    tap(page, "Let it stand")
    shows(page, "Dark to play")
    assert table.snapshot.game.last_play()[1].acceptance is Acceptance.LET_STAND
    assert table.standing.position == ILLEGAL
    tap(page, "More")
    table.ask(Act.UNDO)
    tap(page, "Pause")
    complains(page, "The game has moved on")
    assert not table.standing.paused
    tap(page, "More", "Pause")
    shows(page, "Paused")


def test_it_catches_up_after_losing_the_table_and_after_sleep(table, phone):
    def set_hidden(hidden):
        page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    page = phone(table.page.link)
    shows(page, "Light to play")
    table.close_page()
    expect(page.locator("#offline")).to_contain_text("No contact")
    table.slip()
    table.open_page(table.page.port)
    shows(page, "Illegal play")
    expect(page.locator("#offline")).to_be_empty()
    set_hidden(True)
    table.play()
    page.wait_for_timeout(300)
    shows(page, "Illegal play")
    set_hidden(False)
    shows(page, "Dark to play")


def test_a_match_with_the_cube_a_resignation_names_that_stay_text_and_its_file(new_table, phone):
    table, name = new_table, "<img src=x onerror=alert(1)>$&"
    page = phone(table.page.link)
    tap(page, "Choose game and names", "Match")
    page.get_by_label("Light", exact=True).first.fill(name)
    page.get_by_label("Dark", exact=True).first.fill("Bjørn Sæ")
    page.get_by_label("Points to win").fill("7")
    tap(page, "Start")
    shows(page, "<img src=x on… to play")
    expect(page.locator(".player[data-side=light] bdi")).to_have_text(name)
    table.play()
    tap(page, "Double")
    expect(page.locator(".cube")).to_have_text("2")
    table.wait_a_moment()
    tap(page, "Take")
    shows(page, "Bjørn Sæ to roll")
    tap(page, "More", "Resign", "Gammon", "Offer 4 points", "Accept")
    shows(page, "<img src=x on… won 4 points")
    expect(page.locator(".player[data-side=light] .score")).to_have_text("4of 7")
    tap(page, "Look back")
    with page.expect_download() as download:
        tap(page, "Download .mat")
    assert re.fullmatch(r"img.*-Bjørn-Sæ-[\d-]+\.mat", download.value.suggested_filename)
    assert "7 point match" in Path(download.value.path()).read_text()
    with page.expect_download() as download:
        tap(page, "Download .sgf")
    assert Path(download.value.path()).read_text().startswith("(;FF[4]GM[6]")
    expect(page.locator("main img")).to_have_count(0)


def test_a_concessions_value_is_changed_in_the_middle_of_the_next_game(match, phone):
    match.act("end-game", side="dark", number=1)
    match.act("start")
    page = phone(match.page.link)
    tap(page, "More", "Change the result")
    expect(page.get_by_role("dialog")).to_contain_text("Game 1: Bo won 1 point")
    tap(page, "Gammon", "Score 2 points")
    expect(page.locator(".player[data-side=dark] .score")).to_have_text("2of 5")
    assert match.state["game"]["number"] == 2


def test_settings_show_what_the_box_has_while_it_is_down(table, phone):
    def option(group, name):
        return page.get_by_role("group", name=group).get_by_label(name)

    page = phone(table.page.link)
    tap(page, "Settings", option("Set the volume", "2"))
    expect(option("Set the volume", "2")).to_be_checked()
    table.close_page()
    for group, wanted, kept in (
        ("Set the volume", "4", "2"),
        ("It speaks", "Norsk", "English"),
        ("Language", "Norsk", "English"),
    ):
        tap(page, option(group, wanted))
        complains(page, "The table did not answer")
        expect(option(group, kept)).to_be_checked()
    tap(page, "Dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 21)")
    table.open_page(table.page.port)
    page.reload()
    expect(page.locator("h1")).to_have_text("Settings")

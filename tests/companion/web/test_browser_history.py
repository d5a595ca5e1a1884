"""Looking back at stored games and dice, in a browser."""

import re
import zipfile

from tests.companion.web.phone import expect, is_uncovered, tap
from tests.companion.web.served import Served


def test_back_finds_the_same_place_in_a_long_list(table, phone):
    for _ in range(22):
        table.act("abandon")
        table.act("start")
    page = phone(table.page.link)
    tap(page, "History", "Older games")
    game = page.locator("a[href='#/game/2']")
    for go_back in page.go_back, lambda: tap(page, "Back"):
        tap(page, game)
        expect(page.locator(".moments")).to_be_visible()
        go_back()
        expect(game).to_be_in_viewport(ratio=1)


def test_a_warnings_picture_is_in_sight_and_one_that_did_not_come_can_be_asked_for(table, phone):
    table.slip()
    page = phone(table.page.link)
    page.route("**/pictures/*", lambda route: route.abort(), times=1)
    tap(page, "History", re.compile("1 warning"), "Show the warning")
    expect(page.locator("main")).to_contain_text("The picture could not be fetched.")
    expect(page.locator("main")).not_to_contain_text("No picture is kept")
    tap(page, "Try again")
    picture = page.get_by_alt_text("The picture that was judged")
    expect(picture).to_be_in_viewport(ratio=1)
    tap(page, "Drawing")
    assert is_uncovered(page.locator(".stage .board"))


def test_the_match_score_is_in_the_list_and_the_game(match, phone):
    match.play()
    for act in "double", "drop":
        match.act(act)
    page = phone(match.page.link)
    tap(page, "History", re.compile("Bo won 1 point Score: Ann 0, Bo 1 Match to 5"))
    expect(page.locator(".game-view")).to_contain_text("Score: Ann 0, Bo 1")


def test_nothing_but_doubles_is_called_unusual(phone):
    with Served((6, 1), *[(face, face) for face in range(1, 7)] * 3) as table:
        table.begin()
        for _ in range(14):
            table.show_legal_play()
            table.press()
        page = phone(table.page.link)
        tap(page, "History", "Dice")
        expect(page.get_by_role("heading", name="Rolled by the referee")).to_be_visible()
        expect(page.locator(".remark").first).to_contain_text("That is a lot of doubles.")


def test_a_backup_can_be_downloaded(table, phone):
    page = phone(table.page.link)
    with page.expect_download() as download:
        tap(page, "Settings", "Download a backup")
    with zipfile.ZipFile(download.value.path()) as backup:
        assert "games.sqlite" in backup.namelist()

"""Looking back at stored games and dice, in a browser."""

import re
import zipfile

import pytest

from tests.companion.web.imported import import_matches
from tests.companion.web.phone import complains, control, expect, is_uncovered, tap
from tests.companion.web.served import Served

pytestmark = pytest.mark.slow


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


def test_imported_matches_are_in_date_order_with_no_time_and_can_be_searched(new_table, phone):
    import_matches(
        {"date": "2025.06.01", "event": "Summer Cup"}, {"first": "Åse"}, {"date": "2025.01.02"}
    )
    page = phone(new_table.page.link)
    tap(page, "History")
    games = page.locator(".cards li")
    expect(games).to_contain_text(["1 Jun 2025 · 3 plays", "2 Jan 2025 · 3 plays", "No date"])
    for search, found in ("summer", "1 Jun"), ("ASE", "Åse"), ("2025-01", "2 Jan"):
        page.get_by_label("Search").fill(search)
        expect(games).to_have_text([re.compile(found)])
    tap(page, games, "Back")
    expect(page.get_by_label("Search")).to_have_value("2025-01")
    page.get_by_label("Search").fill("%")
    expect(page.locator("main")).to_contain_text("No game fits that search.")


def test_a_match_is_deleted_and_brought_back_and_two_spellings_become_one(new_table, phone):
    import_matches({"first": "Anne", "date": "2025.01.02"}, {"date": "2025.01.01"})
    page = phone(new_table.page.link)
    games = page.locator(".cards li")
    tap(page, "History", re.compile("Anne"), "Delete", "Delete")
    expect(page.locator("main")).to_contain_text("This game is deleted.")
    tap(page, "Back")
    expect(games).to_have_count(1)
    tap(page, "Deleted games", re.compile("Anne"), "Bring it back")
    expect(control(page, "Delete")).to_be_visible()
    tap(page, "History", "Rename a player")
    page.get_by_role("combobox", name="Player").select_option("Anne")
    page.get_by_label("New name").fill("Bo")
    tap(page, "Rename in every game")
    complains(page, "Anne played against Bo in game 1, so they are two people.")
    page.get_by_label("New name").fill(" Ann ")
    expect(page.get_by_role("dialog")).to_contain_text("Anne and Ann become one player.")
    tap(page, "Rename in every game")
    expect(games.locator("b")).to_have_text(["Ann \u2013 Bo"] * 2)


def test_imported_rolls_are_counted_apart_and_without_the_opening_roll(new_table, phone):
    import_matches({})
    new_table.act("start", terms={"names": ["Ann", "Bo"], "length": 3, "own_dice": True})
    new_table.act("enter-dice", dice=[3, 1])
    new_table.play()
    new_table.act("enter-dice", dice=[2, 2])
    page = phone(new_table.page.link)
    tap(page, "History", "Dice")
    headings = ["Entered by you", "Bo1 roll", "From match files", "Bo1 roll", "Ann1 roll"]
    expect(page.locator("h2, h3")).to_have_text([re.compile(f"^{each}") for each in headings])

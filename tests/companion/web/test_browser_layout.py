"""What fits on a phone, in more than one language."""

import re

import pytest

from companion.runtime.table_start import PlayOptions
from referee.match import Terms
from simulation.players import DARK, moved
from tests.companion.web.phone import SMALL, expect, is_uncovered, shows, tap
from tests.companion.web.served import Served

pytestmark = pytest.mark.slow


def test_every_view_in_norwegian_and_dark_fits_a_small_phone_and_names_its_controls(phone):
    options = PlayOptions(terms=Terms(names=("W" * 40, "Åse")))
    with Served((6, 1), (3, 1), options=options) as table:
        table.begin()
        table.slip()
        page = phone(table.page.link, locale="nb-NO", color_scheme="dark", viewport=SMALL)
        shows(page, "Ulovlig trekk")
        expect(page.locator(".sentence")).to_contain_text("er fire")
        expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 21)")
        views = {"table": ".judged svg", "start": "form", "correct": "form", "camera": "image"}
        views |= {"games": ".card", "game/1": ".moments", "dice": ".chart", "more": ".card"}
        for view, sign in views.items():
            page.goto(f"{table.page.url}#/{view}")
            page.locator(f".{view.split('/')[0]}-view {sign}").first.wait_for()
            assert page.evaluate("document.documentElement.scrollWidth") <= 320, view
            outline = page.locator("body").aria_snapshot()
            roles = "button|link|radio|checkbox|textbox|spinbutton|combobox"
            assert not re.search(rf'- ({roles})\b(?! ")', outline), view
            assert not re.search(r"undefined|null|\b[a-z]+\.[a-z]{4,}", outline), view
        tap(page, "Lyse")
        expect(page.locator("body")).to_have_css("background-color", "rgb(245, 241, 232)")
        choices = page.get_by_role("group", name="Språk")
        assert choices.get_by_text("Ελληνικά*").bounding_box()["height"] < 30  # on one line
        choices.get_by_label("Ελληνικά").tap()
        expect(page.get_by_text("* Δεν έχει ελεγχθεί").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        page.get_by_role("group", name="Γλώσσα").get_by_label("English").tap()
        expect(page.locator("h1")).to_have_text("Settings")


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_long_names_push_no_button_under_the_tab_bar(new_table, phone, locale):
    def expect_in_reach(names):
        expect(page.locator(f".controls [data-id={names[-1]}]")).to_be_visible()
        for name in names:
            assert is_uncovered(page.locator(f".controls [data-id={name}]")), name

    table = new_table
    table.act("start", terms={"names": ["W" * 40, "Åse Marie " * 4], "length": 5})
    page = phone(table.page.link, locale=locale, viewport=SMALL)
    table.slip()
    expect_in_reach(["press", "was-legal", "more", "let-stand"])
    table.play()
    table.act("double")
    expect_in_reach(["press", "undo", "drop"])
    assert is_uncovered(page.locator(".sentence"))


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_a_faults_sentence_can_be_read_on_a_small_phone_with_the_clock(new_table, phone, locale):
    terms = {
        "names": ["Annemarie Bergström", "Bo"],
        "length": 5,
        "clock": True,
        "coaching": "hints",
    }
    new_table.act("start", terms=terms | {"both_agree": True})
    new_table.play()
    new_table.act("roll")
    new_table.show(moved(new_table.standing.position, DARK, "24/18 13/6 8/7"))
    new_table.press(2)
    page = phone(new_table.page.link, locale=locale)
    expect(page.locator(".verdict.red .sentence")).to_be_visible()
    for size in {"width": 375, "height": 553}, SMALL:
        page.set_viewport_size(size)
        for part in page.locator(".call, .sentence, .board, .first-screen button").all():
            assert is_uncovered(part), (size, part.text_content())

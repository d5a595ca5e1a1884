"""What fits on a phone, in both languages."""

import re

from companion.table.live import Wishes
from referee.game import Terms
from tests.page.phone import SMALL, expect, shows, tap
from tests.page.served import Served


def test_every_view_in_norwegian_and_dark_fits_a_small_phone_and_names_its_controls(phone):
    wishes = Wishes(terms=Terms(names=("W" * 40, "Åse")))
    with Served((6, 1), (3, 1), wishes=wishes) as table:
        table.begin()
        table.slip()
        page = phone(table.page.link, locale="nb-NO", color_scheme="dark", viewport=SMALL)
        shows(page, "Ulovlig trekk")
        expect(page.locator(".sentence")).to_contain_text("Det var fire")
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
        page.get_by_role("group", name="Språk").get_by_label("English").tap()
        expect(page.locator("h1")).to_have_text("Settings")

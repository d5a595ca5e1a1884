"""The review, in a browser."""

import re
import shutil

import pytest

from companion.console import Act
from referee.rules.position import START
from stand_ins.players import LIGHT, moved
from tests.page.phone import expect, tap


@pytest.mark.skipif(
    not (shutil.which("gnubg") or shutil.which("/usr/games/gnubg")), reason="gnubg is not installed"
)
def test_the_review_waits_for_the_game_and_draws_the_blunder_beside_the_better_play(table, phone):
    table.show(moved(START, LIGHT, "6/3 6/5"))
    table.press()
    page = phone(table.page.link)
    tap(page, "History")
    tap(page, re.compile("1 play"))
    tap(page, "Review")
    expect(page.locator("main")).to_contain_text("The review waits")
    table.ask(Act.ABANDON)
    expect(page.locator(".better figcaption")).to_have_text("Better8/5 6/5", timeout=60_000)
    expect(page.locator(".played figcaption")).to_contain_text("6/3")
    expect(page.locator(".mistake .arrow")).to_have_count(4)
    expect(page.get_by_role("row", name="Error rate")).to_contain_text(re.compile(r"\d{3}\.\d"))

"""The director's page, beside a player's."""

import re

import pytest

from companion.web.addresses import link_with
from tests.companion.web.phone import SMALL, complains, control, expect, shows, tap

pytestmark = pytest.mark.slow

NAME, REASON = "=Ann <b>B</b>", '=1+1 <img src=x onerror="alert(1)"> late'


def test_a_ruling_from_a_small_phone_in_a_record_only_match(new_table, phone):
    table = new_table
    terms = {"names": [NAME, "Bo"], "length": 5, "clock": True, "record_only": True}
    table.act("start", terms=terms)
    director = phone(table.page.link)
    director.set_viewport_size(SMALL)
    player = phone(link_with(table.page.url, table.page.keys.for_players))
    tap(director, "Settings", re.compile("Director.s page"))
    table.slip()
    expect(director.locator(".noted")).to_contain_text(f"{NAME}, thirteen to nine is four")
    shows(player, "Bo to roll")
    expect(player.locator("body")).not_to_contain_text(re.compile("pips|is four|stand|legal", re.I))

    tap(director, "Make a ruling")
    director.get_by_label("Reason").fill(REASON)
    director.get_by_label("Points: Bo").fill("9")
    director.get_by_label("Clock: Bo").fill("4:30")
    tap(director, "Record the ruling")
    complains(director, "A match to 5 cannot stand at 0-9.")
    director.get_by_label("Points: Bo").fill("2")
    table.act("roll")  # the players do not wait
    tap(director, "Record the ruling")
    expect(director.locator("bdi.reason")).to_have_text(REASON)
    expect(player.locator(".player[data-side=dark] .score b")).to_have_text("2")
    expect(player.locator(".clock[data-side=dark] b")).to_have_text("4:30")
    expect(control(player, "Undo")).to_have_count(0)
    assert director.evaluate("document.documentElement.scrollWidth") <= SMALL["width"]
    assert len(table.snapshot.game.rulings) == 1

    tap(director, "Take a break", "10 minutes")
    shows(player, "Break: 10:00 left")
    tap(director, "Undo the ruling", "Undo")
    expect(player.locator(".player[data-side=dark] .score b")).to_have_text("0")
    player.evaluate("location.hash = '#/director'")
    expect(player.locator("main")).to_have_class("table-view")
    director.evaluate("location.hash = '#/game/1'")
    expect(director.locator("s bdi.reason")).to_have_text(REASON)


def test_a_practice_match_from_the_crawford_game_shows_pips_and_refuses_a_double(new_table, phone):
    page = phone(new_table.page.link)
    tap(page, "Choose game and names", "Match", "A score")
    page.get_by_label("Points: Light").fill("4")
    page.get_by_label("Practice").check()
    tap(page, "Start")
    expect(page.locator(".call")).to_contain_text("Crawford game")
    expect(page.locator(".player[data-side=dark]")).to_contain_text("167 pips")
    new_table.play()
    shows(page, "Dark to roll")
    tap(page, "More", "Double")
    complains(page, "No double in the Crawford game.")

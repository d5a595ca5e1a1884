"""The clock on a phone."""

import pytest

from companion.game import Tick
from tests.companion.web.phone import SMALL, control, expect, is_uncovered, shows, tap
from tests.companion.web.served import LEGAL

pytestmark = pytest.mark.slow


def think(table, seconds):
    table.t += seconds
    table.table.loop.inbox.post(Tick(table.t))


def test_it_is_chosen_runs_is_hit_runs_out_and_is_overruled(new_table, phone):
    page = phone(new_table.page.link, viewport=SMALL)
    expect(page.locator(".clocks")).to_be_hidden()
    tap(page, "Choose game and names", "Match")
    page.get_by_label("Play with a clock").check()
    page.get_by_label("Free seconds each turn").fill("10")
    page.get_by_label("Minutes for each point").fill("0.5")
    tap(page, "Start")
    light, dark = (page.locator(f".clock[data-side={side}]") for side in ("light", "dark"))
    expect(light).to_have_text("2:30+10")
    think(new_table, 40)
    expect(light).to_have_text("2:00")
    expect(dark).to_be_disabled()
    assert new_table.state["clock"]["running"] == "light"

    new_table.show(LEGAL)
    shows(page, "Legal play")
    assert is_uncovered(light)
    page.wait_for_timeout(1000)  # the page's buttons rest after the start
    tap(page, light)
    expect(dark).to_have_text("2:30+10")
    think(new_table, 200)
    shows(page, "Light won the match")
    expect(dark).to_have_text("0:00out of time")
    tap(page, "Play on, with one more minute")
    expect(dark).to_have_text("1:00+10")
    expect(control(page, "Play on, with one more minute")).to_have_count(0)


def test_it_stands_while_the_position_is_corrected_and_is_seen_on_every_other_view(
    new_table, phone
):
    new_table.act("start", terms={"names": ["Ann", "Bo"], "length": 1, "clock": True})
    page = phone(new_table.page.link)
    for leave in "Back", "Play on from here":
        tap(page, "More", "Correct the position")
        expect(page.locator("main")).to_contain_text("The clock stands still")
        think(new_table, 500)
        tap(page, leave)
        expect(page.locator(".clock.running")).to_contain_text("2:00")
    tap(page, "History")
    expect(page.get_by_role("link", name="Ann\u2019s clock is running: 2:00")).to_be_in_viewport()


def test_a_bad_time_is_refused_by_name(new_table):
    answer = new_table.act("start", terms={"clock": True, "clock_reserve": 0})
    assert (answer.status_code, "reserve" in answer.json()["error"]) == (400, True)

"""The clock on a phone."""

from companion.game import Tick
from tests.companion.web.phone import SMALL, control, expect, is_uncovered, shows, tap
from tests.companion.web.served import LEGAL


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


def test_a_bad_time_is_refused_by_name(new_table):
    answer = new_table.act("start", terms={"clock": True, "clock_reserve": 0})
    assert (answer.status_code, "reserve" in answer.json()["error"]) == (400, True)

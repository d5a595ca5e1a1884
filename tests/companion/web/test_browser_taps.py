"""A hurried finger: double taps, quick taps and long ones."""

import pytest

from tests.companion.web.phone import centre, control, double_tap, expect, shows, tap, touch


@pytest.mark.slow
def test_a_double_tap_does_one_thing_and_take_and_roll_may_follow_at_once(match, phone):
    page = phone(match.page.link)
    match.show_legal_play()
    match.wait_a_moment()
    double_tap(page, "Done")
    shows(page, "Bo to roll")
    double_tap(page, "Double")
    expect(control(page, "Drop")).to_be_enabled()
    shows(page, "Ann: take or drop?")
    tap(page, "Take", "Roll")  # the table's clock has stood still since Done
    shows(page, "Bo to play")
    assert match.standing.cube == 2
    expect(page.locator("#notice")).to_be_empty()


@pytest.mark.slow
def test_a_slow_double_tap_on_done_does_not_roll_away_the_chance_to_double(match, phone):
    page = phone(match.page.link, timezone_id="UTC")  # a context of its own, for the false clock
    match.show_legal_play()
    match.wait_a_moment()
    shows(page, "Legal play")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    touch(page, centre(control(page, "Done")), (0, 0.04), (0.7, 0.74))
    shows(page, "Bo to roll")
    page.clock.resume()
    tap(page, "Double")
    shows(page, "Ann: take or drop?")


@pytest.mark.slow
def test_undo_asks_first_and_a_double_tap_undoes_once(table, phone):
    table.play()
    table.show_legal_play()
    table.press(2)
    page = phone(table.page.link)
    double_tap(page, "Undo")
    expect(page.get_by_role("dialog", name="Take back Dark's play?")).to_be_visible()
    assert table.state["game"]["plays"] == 2
    double_tap(page, "Undo")
    expect(page.locator(".call")).to_contain_text("Dark to play")
    expect(control(page, "Undo")).to_be_enabled()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert table.state["game"]["plays"] == 1


def test_holding_the_large_button_offers_drop_and_does_not_take(match, phone):
    match.play()
    match.act("double")
    page = phone(match.page.link)
    expect(page.locator(".sentence")).to_have_text("Bo doubles to 2. A drop costs 1 point.")
    touch(page, centre(control(page, "Take")), (0, 1.1))
    expect(page.get_by_role("dialog").get_by_role("button", name="Drop")).to_be_visible()
    assert match.state["situation"] == "doubled"

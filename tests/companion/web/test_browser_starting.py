"""The form for a new game, in a browser."""

import re
from dataclasses import replace

import pytest

from referee.formats.position_ids import Situation, xgid
from referee.rules.position import ALL_WAITING
from referee.rules.variants import VARIANTS
from simulation.players import DARK, LIGHT, moved
from tests.companion.web.phone import complains, control, expect, point, shows, tap
from tests.companion.web.served import LEGAL
from tests.hardware.helpers import eventually

pytestmark = pytest.mark.slow


def test_start_from_an_id_show_its_ids_and_drop(new_table, phone):
    position_id = xgid(Situation(LEGAL, DARK, None, score=(1, 2), length=5))
    page = phone(new_table.page.link)
    tap(page, "Choose game and names", "An ID")
    page.get_by_label("GNU Backgammon ID or XGID").fill("nonsense")
    tap(page, "Start")
    complains(page, "ID")
    page.get_by_label("GNU Backgammon ID or XGID").fill(
        f"Look at this one:\n{position_id}\nX:Ann   O:Bo"
    )
    tap(page, "Start")
    expect(page.locator(".board .doubt")).to_have_count(3)  # what is still to be set up
    assert page.evaluate("navigation.canGoBack") is False  # so Back cannot reopen the form
    new_table.show(LEGAL)
    shows(page, "Ready to start")
    tap(page, "Start")
    shows(page, "Dark to roll")
    tap(page, "More")
    expect(page.get_by_label("XGID")).to_have_value(position_id)
    tap(page, "Close", "Double", "Drop")
    shows(page, "Dark won 1 point")


def test_acey_deucey_from_a_set_position_with_own_dice_and_a_named_double(new_table, phone):
    table, position = new_table, moved(ALL_WAITING, LIGHT, "in/20")
    table.show(position)
    page = phone(table.page.link)
    tap(page, "Choose game and names", "Acey-Deucey", "A position", "Waiting, Light: 15 light")
    point(page, 20).tap()
    page.get_by_label("Bear off as in backgammon").check()
    tap(page, "We enter")
    tap(page, "Light", "Start", "Enter Light\u2019s roll")
    assert table.snapshot.game.setup.variant.bear_off_as_backgammon
    for die, face in ("First die", "1"), ("Second die", "2"):
        page.get_by_role("group", name=die).get_by_label(face).tap()
    tap(page, "Use this roll")
    shows(page, "Light to play")
    table.show(moved(position, LIGHT, "in/24 in/23"))
    table.press(2)
    tap(page, "Name the double", "Dice: 4 and 4")
    eventually(lambda: table.standing.dice == (4, 4))
    assert table.standing.bonus


def test_own_dice_begin_with_the_opening_throw_and_each_sheet_says_whose_roll(new_table, phone):
    def choose(**faces):
        for die, face in faces.items():
            group = page.get_by_role("group", name=die.replace("_", " "))
            tap(page, group.get_by_label(face))

    new_table.act("start", terms={"names": ["Ann", "Bo"], "length": 3, "own_dice": True})
    page = phone(new_table.page.link)
    shows(page, "Throw for who starts")
    tap(page, "Enter the opening throw")
    choose(Ann="3", Bo="3")
    expect(control(page, "A tie: throw again")).to_be_disabled()
    choose(Bo="1")
    tap(page, "Use this roll")
    shows(page, "Ann to play")
    new_table.play()
    tap(page, "Enter Bo\u2019s roll")
    expect(page.get_by_role("dialog", name="What did Bo throw?")).to_be_visible()


def test_a_new_name_keeps_the_score_and_other_stakes_ask_first(match, phone):
    match.act("end-game", side="dark", number=2)
    page = phone(match.page.link)
    tap(page, "Game and names")
    page.get_by_label("Points to win").fill("7")
    expect(page.locator("form")).to_contain_text("leaves the present score behind")
    tap(page, "Start")
    expect(page.get_by_role("dialog")).to_contain_text("Score: Ann 0, Bo 2")
    tap(page, "Cancel")
    page.get_by_label("Points to win").fill("5")
    page.get_by_label("Dark", exact=True).first.fill("Bob")
    tap(page, "Start")
    shows(page, re.compile("to play"))
    expect(page.locator(".player[data-side=dark]")).to_contain_text(re.compile("Bob.*2of 5"))


def test_all_of_an_id_holds_when_the_board_is_used_as_it_is(match, phone):
    for act in "abandon", "stop":
        match.act(act)
    given = Situation(LEGAL, DARK, (6, 5), cube=2, cube_owner=LIGHT, score=(3, 1), length=7)
    page = phone(match.page.link)
    tap(page, "Game and names", "Match", "An ID")
    page.get_by_label("Light", exact=True).first.fill("Cy")
    page.get_by_label("Dark", exact=True).first.fill("Di")
    page.get_by_label("GNU Backgammon ID or XGID").fill(xgid(given))
    tap(page, "Start")
    expect(page.locator(".call")).to_contain_text("Di to play")
    expect(page.locator(".player")).to_have_text([re.compile("Cy.*3of 7"), re.compile("Di.*1of 7")])
    expect(page.locator(".cube")).to_have_text("2")
    assert not re.search("Ann|Bo", match.state["sentence"]["en"])
    board = moved(LEGAL, LIGHT, "13/11")
    match.show(board)
    tap(page, "Use this board", "More")
    expect(page.get_by_label("XGID")).to_have_value(xgid(replace(given, position=board)))


def test_nackgammon_for_money_with_a_beaver(new_table, phone):
    new_table.show(VARIANTS["nackgammon"].start)
    page = phone(new_table.page.link)
    tap(page, "Choose game and names", "Nackgammon", "Money play")
    page.get_by_label("Beavers").check()
    tap(page, "Start")
    expect(page.locator(".call")).to_contain_text("Nackgammon")
    new_table.show(moved(new_table.standing.position, LIGHT, "8/5 6/5"))
    new_table.press(2)
    tap(page, "Double", "Beaver")
    expect(page.locator(".cube")).to_have_text("4")


def test_the_form_offers_only_what_tavla_has(new_table, phone):
    page = phone(new_table.page.link)
    tap(page, "Choose game and names", "Money play", "Tavla")
    expect(page.get_by_label("Money play")).to_have_count(0)
    page.get_by_label("No hit and run").check()
    tap(page, "Match", "Start")
    expect(page.locator("main")).to_contain_text("Tavla · Match to 5")
    assert new_table.snapshot.game.setup.variant.forbids_hit_and_run


def test_the_form_leaves_the_game_to_the_set_up(new_table, phone):
    new_table.show(VARIANTS["hypergammon"].start)
    page = phone(new_table.page.link)
    tap(page, "Choose game and names", "Match", "Start")
    expect(page.locator("main")).to_contain_text("Hypergammon · Match to 5")

"""Thrown dice, on the page."""

import re

import pytest

from referee.rules.position import START
from simulation.players import DARK, LIGHT
from simulation.thrown.by_hand import Hands
from simulation.thrown.table import ScriptedPerception
from tests.companion.web.phone import expect, shows, tap

pytestmark = pytest.mark.slow


class Throwers(Hands):
    """Players whose deeds reach a served table."""

    def __init__(self, table):
        super().__init__(START)
        self.table, self.perception, self.t = table, ScriptedPerception(), table.t
        table.table.loop.viewer.perception = self.perception

    def look(self, observation):
        for shot in self.perception.shots([observation]):
            self.table.feed(shot.frame, shot.t - self.table.t)


@pytest.fixture
def players(new_table):
    return Throwers(new_table)


def test_a_game_with_no_button_its_question_and_a_result_to_change(new_table, players, phone):
    page = phone(new_table.page.link)
    tap(page, "Choose game and names", "We throw", "Start")
    expect(page.locator(".call")).to_be_visible()
    players.show(START)
    players.throw(LIGHT, 3, 1)
    expect(page.locator(".call .dice")).to_have_attribute("aria-label", re.compile("3.*1|1.*3"))
    players.move(LIGHT, "8/5 6/5")
    players.lift()
    shows(page, "Dark to throw")
    expect(page.locator(".controls")).to_contain_text("There is nothing to press")
    players.throw(DARK, 1, 1, lead=0)
    players.move(DARK, "13/8")
    players.lift()
    players.throw(LIGHT, 6, 5)
    expect(page.get_by_role("heading", name="What did Dark play?")).to_be_in_viewport()
    tap(page, re.compile("Dice: 4 and 1"))
    shows(page, "Light to play")
    players.move(LIGHT, "24/13")
    players.lift()
    shows(page, "Dark to throw")
    tap(page, "More", "The game is over", "Light", "Score 1 point", "Change the result")
    tap(page, "Dark", "Gammon", "Score 2 points")
    shows(page, "Dark won 2 points")
    tap(page, "History", "Dice")
    expect(page.locator("h2")).to_contain_text(["Seen by the camera"])


def test_an_irregularity_is_shown_and_a_reset_game_gets_its_result(new_table, players, phone):
    new_table.act("start", terms={"thrown_dice": True, "length": 5})
    players.show(START)
    players.turn(LIGHT, (3, 1), "8/5 6/5")
    players.throw(DARK, 6, 1)
    players.lift()
    players.throw(DARK, 5, 5)
    page = phone(new_table.page.link)
    shows(page, "Irregularity")
    expect(page.locator(".verdict.amber")).to_contain_text("Dark, your first roll stands")
    players.move(DARK, "13/7 8/7")
    players.lift()
    players.turn(LIGHT, (4, 2), "8/4 6/4")
    players.set_up_one_by_one()
    for _ in range(3):
        players.show(START)
    expect(page.locator(".verdict.amber")).to_contain_text("Who won?")
    tap(page, "Change the result", "Dark", "Score 1 point")
    shows(page, "Dark won 1 point")
    page.goto(page.url.split("#")[0] + "#/game/1")
    expect(page.get_by_text("Dark, your first roll stands")).to_be_visible()


def test_the_camera_tab_warns_of_small_dice_and_sets_the_corners(new_table, players, phone):
    def frame_the_board(width):
        players.perception.outline = (0, 0), (width, 0), (width, width), (0, width)
        players.show(START)

    new_table.act("start", terms={"thrown_dice": True})
    players.show(START)
    frame_the_board(300)
    page = phone(new_table.page.link)
    tap(page, "Camera")
    expect(page.locator(".summary")).to_contain_text("too small to read")
    expect(page.locator(".summary .good")).to_have_count(0)
    frame_the_board(900)
    expect(page.locator(".summary .good")).to_be_visible()
    tap(page, "Set the corners by hand", "Use these corners")
    expect(page.locator(".knob")).to_have_count(0)
    assert players.perception.corners == players.perception.outline

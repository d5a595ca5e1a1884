import pytest

from companion.runtime.board_text import board_lines
from referee.errors import InvalidPosition
from referee.formats.json_values import position_from_json, position_to_json
from referee.rules.position import ALL_WAITING, START, Position, Side, Spot
from referee.rules.possible import check_possible, is_possible
from referee.rules.variants import ACEY_DEUCEY, BACKGAMMON
from tests.referee.rules.boards import board

JSON = position_to_json(START)


def test_positions_survive_json_and_waiting_may_be_left_out():
    assert position_from_json(position_to_json(ALL_WAITING)) == ALL_WAITING
    assert position_from_json({"light": JSON["light"], "dark": JSON["dark"]}) == START
    assert position_from_json(JSON | {"light": list(map(float, JSON["light"]))}) == START


def test_a_side_with_sixteen_on_the_board_has_none_off():
    assert position_to_json(board({6: 16}))["light"][0] == 0


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ([], "must be an object"),
        ({"light": JSON["light"]}, 'no "dark"'),
        (JSON | {"light": [0] * 25}, "26 counts, not 25"),
        (JSON | {"dark": "start"}, '"dark" must be a list'),
        (JSON | {"dark": [-1] * 26}, r'"dark"\[0\] is -1'),
        (JSON | {"waiting": [True, 0]}, r'"waiting"\[0\] is True'),
        (JSON | {"waiting": [0, 10**9]}, "not a count"),
    ],
)
def test_a_malformed_position_is_refused_with_its_cause(value, cause):
    with pytest.raises(InvalidPosition, match=cause):
        position_from_json(value)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (board({6: 16}), "light has 16 checkers"),
        (Position(START.light, (0,) * 26), "dark has 0 checkers"),
        (board({6: 1}, {6: 1}), "both colours stand on light's point 6"),
        (ALL_WAITING, "waiting to enter"),
        (board({}, {}), "both sides"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(position, cause):
    assert not is_possible(BACKGAMMON, position)
    with pytest.raises(InvalidPosition, match=cause):
        check_possible(BACKGAMMON, position)


def test_each_start_is_possible():
    assert is_possible(BACKGAMMON, START)
    assert is_possible(ACEY_DEUCEY, ALL_WAITING)


def test_a_board_is_drawn_with_piles_the_bar_and_a_shared_point():
    position = board({25: 1, 13: 7, 5: 1}, {24: 2, 5: 1}, dark_bar=2)
    assert board_lines(position, marked={Spot(Side.LIGHT, 5)}) == [
        "X dark: 72 pips, 10 off",
        "+13-14-15-16-17-18-+---+19-20-21-22-23-24-+",
        "| O                |   |                X |",
        "| O                |   |                X |",
        "| O                |   |                  |",
        "| O                |   |                  |",
        "| 7                | O |                  |",
        "|                  |BAR|                  |",
        "|                  | X |                  |",
        "|                  | X |                  |",
        "|                  |   |                  |",
        "|                  |   |    X             |",
        "|                  |   |   [O]            |",
        "+12-11-10--9--8--7-+---+-6--5--4--3--2--1-+",
        "O light: 121 pips, 6 off",
    ]

import json
from pathlib import Path

import pytest

from benchmarks.plays import position_from_hex
from referee.errors import InvalidDice, UnknownVariant
from referee.rules.plays import (
    dice_left,
    is_on_the_way,
    is_playable_in_full,
    legal_results,
    playable_dice,
    steps_of,
)
from referee.rules.position import ALL_WAITING, START, Position, Side
from referee.rules.steps import apply_steps, notation, pip_count
from referee.rules.variants import ACEY_DEUCEY, BACKGAMMON, AceyDeucey, variant_named
from tests.referee.rules.boards import board, played
from tests.referee.rules.slips import random_turns
from tests.shared import SHARED, needs_shared

LIGHT, DARK = Side
BLOT_ON_FIVE = board({8: 2, 6: 2}, {5: 1, 24: 2})


def mirrored(position):
    return Position(position.dark, position.light, position.waiting[::-1])


@pytest.mark.parametrize(
    "path",
    [
        Path(__file__).with_name("sample_plays.jsonl"),
        pytest.param(SHARED / "plays/backgammon.jsonl", marks=needs_shared),
        pytest.param(SHARED / "plays/acey-deucey.jsonl", marks=needs_shared),
    ],
    ids=lambda path: path.stem,
)
def test_results_agree_with_other_engines_for_either_colour(path):
    lines = path.read_text().splitlines()
    assert len(lines) > 50
    for row in map(json.loads, lines):
        variant, before = variant_named(row["variant"]), position_from_hex(row["before"])
        expected = set(map(position_from_hex, row["results"]))
        found = legal_results(variant, before, LIGHT, tuple(row["dice"]))
        assert set(found) == expected
        assert len(found) == len(expected)
        as_dark = legal_results(variant, mirrored(before), DARK, tuple(row["dice"]))
        assert set(map(mirrored, as_dark)) == expected


def test_the_larger_die_is_played_when_only_one_can_be():
    before = board({13: 1}, {2: 2})
    assert legal_results(BACKGAMMON, before, LIGHT, (5, 6)) == (played(before, "13/7"),)
    assert playable_dice(BACKGAMMON, before, LIGHT, (5, 6)) == 1
    assert dice_left(BACKGAMMON, before, LIGHT, (5, 6), before) == (6,)


def test_a_last_checker_may_come_straight_off_or_hit_on_the_way():
    before = board({4: 1}, {2: 1})
    assert set(legal_results(BACKGAMMON, before, LIGHT, (5, 2))) == {
        played(before, "4/off"),
        played(before, "4/2 2/off"),
    }


def test_acey_deucey_bears_off_exactly_unless_the_house_rule_is_on():
    before = board({2: 2})
    assert legal_results(ACEY_DEUCEY, before, LIGHT, (6, 5)) == (before,)
    house = AceyDeucey(bear_off_as_backgammon=True)
    assert legal_results(house, before, LIGHT, (6, 5)) == (board({}),)


@pytest.mark.parametrize(
    ("before", "dice", "count", "in_full"),
    [
        (START, (3, 3), 4, True),
        (board({25: 1, 8: 2}, {19: 2}), (6, 6), 0, False),
        (board({13: 1}, {4: 2}), (3, 3), 2, False),
        (board({1: 1}), (2, 2), 1, True),
    ],
)
def test_how_much_of_a_roll_can_be_played(before, dice, count, in_full):
    assert playable_dice(BACKGAMMON, before, LIGHT, dice) == count
    assert is_playable_in_full(BACKGAMMON, before, LIGHT, dice) is in_full


@pytest.mark.parametrize("variant", [BACKGAMMON, ACEY_DEUCEY])
def test_steps_rebuild_a_play_and_each_stage_is_on_the_way(variant):
    for before, player, dice, after in random_turns(variant, seed=1, games=2):
        steps = steps_of(variant, before, player, dice, after)
        assert apply_steps(before, player, steps) == after
        for done in range(len(steps) + 1):
            now = apply_steps(before, player, steps[:done])
            assert is_on_the_way(variant, before, player, dice, now)
        assert dice_left(variant, before, player, dice, after) == ()


def test_notation_marks_hits_and_repeats():
    after = played(BLOT_ON_FIVE, "8/5 8/5 6/3 6/3")
    assert notation(steps_of(BACKGAMMON, BLOT_ON_FIVE, LIGHT, (3, 3), after)) == "8/5*(2) 6/3(2)"
    assert steps_of(BACKGAMMON, START, LIGHT, (3, 1), played(START, "13/8")) is None


@pytest.mark.parametrize(
    ("now", "left"),
    [
        pytest.param(BLOT_ON_FIVE, (3, 1), id="untouched"),
        pytest.param(played(BLOT_ON_FIVE, "8/7"), (3,), id="one die played"),
        pytest.param(board({8: 1, 6: 2}, {5: 1, 24: 2}), (3, 1), id="a checker in the hand"),
        pytest.param(board({8: 1, 6: 1}, {5: 1, 24: 2}), (3, 1), id="two in the hand"),
        pytest.param(board({8: 2, 6: 2}), (3, 1), id="the blot in the hand"),
        pytest.param(board({8: 2, 6: 2}, dark_bar=1), (3, 1), id="the blot barred first"),
        pytest.param(board({8: 1, 6: 2, 5: 1}, {5: 1, 24: 2}), (1,), id="both on the point"),
        pytest.param(board({8: 1, 6: 1, 5: 2}), (), id="the blot not yet on the bar"),
        pytest.param(board({8: 1}, {5: 1, 24: 2}), None, id="three are missing"),
        pytest.param(played(BLOT_ON_FIVE, "8/6"), None, id="a two"),
        pytest.param(board({8: 2, 6: 2}, {5: 1, 24: 1, 23: 1}), None, id="dark has moved"),
        pytest.param(board({8: 1, 7: 1, 6: 1, 3: 1}, dark_bar=1), None, id="barred, never hit"),
    ],
)
def test_a_half_made_play_is_on_the_way(now, left):
    assert dice_left(BACKGAMMON, BLOT_ON_FIVE, LIGHT, (3, 1), now) == left
    assert is_on_the_way(BACKGAMMON, BLOT_ON_FIVE, LIGHT, (3, 1), now) is (left is not None)


def test_a_move_that_strands_the_other_die_is_not_on_the_way():
    before = board({24: 1, 8: 1}, {18: 2, 14: 2})
    assert not is_on_the_way(BACKGAMMON, before, LIGHT, (6, 4), played(before, "8/4"))
    assert is_on_the_way(BACKGAMMON, before, LIGHT, (6, 4), played(before, "24/20"))


def test_a_lifted_acey_deucey_checker_may_be_counted_as_waiting():
    before = board({20: 1}, {}, waiting=(14, 15))
    assert is_on_the_way(ACEY_DEUCEY, before, LIGHT, (3, 1), ALL_WAITING)


@pytest.mark.parametrize(
    ("variant", "end", "points"),
    [
        (BACKGAMMON, board({}, {1: 14}), 1),
        (BACKGAMMON, board({}, {7: 15}), 2),
        (BACKGAMMON, board({}, {6: 1, 20: 14}), 3),
        (BACKGAMMON, board({}, {20: 14}, dark_bar=1), 3),
        (ACEY_DEUCEY, board({}, {20: 4}), 4),
        (ACEY_DEUCEY, board({}, {3: 12}, waiting=(0, 3)), 15),
    ],
)
def test_points_of_a_finished_game(variant, end, points):
    assert variant.winner(end) is LIGHT
    assert variant.points(end, LIGHT) == points
    assert variant.winner(variant.start) is None


def test_pip_counts():
    assert (pip_count(START, DARK), pip_count(ALL_WAITING, LIGHT)) == (167, 375)


@pytest.mark.parametrize("dice", [(0, 1), (7, 1), (1,), (1, 2, 3), (True, 2), (1.0, 2)])
def test_bad_dice_are_refused(dice):
    with pytest.raises(InvalidDice):
        legal_results(BACKGAMMON, START, LIGHT, dice)


def test_an_unknown_variant_is_refused():
    with pytest.raises(UnknownVariant, match="plakoto"):
        variant_named("plakoto")


def test_house_rule_all_fifteen_enter_before_any_moves_on():
    strict = AceyDeucey(enter_all_first=True)
    two_waiting = board({20: 13}, {}, waiting=(2, 15))
    assert legal_results(strict, two_waiting, Side.LIGHT, (3, 1)) == (
        played(two_waiting, "in/22 in/24"),
    )
    last_waiting = board({20: 14}, {}, waiting=(1, 15))
    assert played(last_waiting, "in/22 20/19") in legal_results(
        strict, last_waiting, Side.LIGHT, (3, 1)
    )
    shut_out = board({10: 14}, {22: 2, 24: 2}, waiting=(1, 11))
    assert legal_results(strict, shut_out, Side.LIGHT, (3, 1)) == (shut_out,)


def test_house_rule_one_point_for_a_win():
    won = board({}, {24: 7})
    assert AceyDeucey().points(won, Side.LIGHT) == 7
    assert AceyDeucey(one_point_win=True).points(won, Side.LIGHT) == 1

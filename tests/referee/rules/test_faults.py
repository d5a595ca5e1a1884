import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.plays import position_from_hex
from referee.formats.json_values import position_from_json
from referee.rules.faults import Fault, Shift, judge
from referee.rules.plays import is_on_the_way, legal_results
from referee.rules.position import ALL_WAITING, BAR, OFF, START, Position, Side, Spot
from referee.rules.steps import Step, places, position_from
from referee.rules.variants import ACEY_DEUCEY, BACKGAMMON, variant_named
from tests.referee.rules.boards import board, played, put_right
from tests.referee.rules.slips import EXPECTED, Slips, random_turns
from tests.shared import SHARED, needs_shared

LIGHT, DARK = Side
TURNS = [(v, *turn) for v in (BACKGAMMON, ACEY_DEUCEY) for turn in random_turns(v, 5, games=4)]


def ruling(before, dice, moves, variant=BACKGAMMON):
    return judge(variant, before, LIGHT, dice, played(before, moves))


def assert_helpful(variant, before, player, dice, after):
    found = judge(variant, before, player, dice, after)
    results = legal_results(variant, before, player, dice)
    assert found.is_legal == (after in results)
    assert found.nearest in results
    assert is_on_the_way(variant, before, player, dice, put_right(after, found.put_back))
    assert found.is_legal or found.is_unfinished or found.checkers
    return found


@pytest.mark.parametrize(
    ("before", "dice", "moves", "fault"),
    [
        (START, (3, 1), "8/5 6/5", None),
        (START, (3, 1), "", Fault.NOT_MOVED),
        (START, (3, 3), "13/10 13/10", Fault.DICE_UNUSED),
        (board({13: 1}, {2: 2}), (6, 5), "13/8", Fault.LARGER_DIE),
        (START, (3, 1), "13/9 6/5", Fault.WRONG_DISTANCE),
        (START, (4, 4), "13/9 13/9 13/9 13/9 13/9", Fault.TOO_MANY_MOVES),
        (START, (4, 2), "8/4 6/4 13/11", Fault.TOO_MANY_MOVES),
        (START, (3, 1), "13/16 6/5", Fault.BACKWARDS),
        (START, (3, 1), "24/bar 6/5", Fault.BACKWARDS),
        (START, (5, 2), "24/19 13/11", Fault.BLOCKED),
        (START, (5, 5), "24/14 13/8 13/8", Fault.BLOCKED),
        (board({25: 2, 8: 2}), (6, 2), "bar/17", Fault.BAR_FIRST),
        (board({25: 1, 8: 2}, {19: 2}), (6, 2), "bar/19 8/6", Fault.BLOCKED),
        (board({13: 1, 5: 2, 3: 2}), (5, 3), "5/off 3/off", Fault.EARLY_BEAR_OFF),
        (board({6: 2, 5: 2}), (4, 3), "5/off 6/3", Fault.WRONG_BEAR_OFF),
        (board({6: 2, 2: 2}), (5, 1), "2/off 6/5", Fault.WRONG_BEAR_OFF),
        (board({2: 5}), (6, 5), "2/off 2/off 2/off", Fault.TOO_MANY_MOVES),
        (START, (3, 1), "8/5 6/5 13/off", Fault.CHECKER_COUNT),
    ],
)
def test_the_fault_that_a_person_would_name(before, dice, moves, fault):
    assert ruling(before, dice, moves).fault is fault


def test_a_miscount_says_how_far_the_checker_went_and_keeps_the_good_move():
    found = ruling(START, (3, 1), "13/9 6/5")
    assert (found.culprit, found.culprit.distance, found.culprit_dice) == (Step(13, 9), 4, (3,))
    assert found.checkers == (Spot(LIGHT, 9),)
    assert found.put_back == (Shift(LIGHT, 9, 13),)
    assert found.dice_left == (3,)
    assert found.nearest == played(START, "13/10 6/5")


def test_a_fifth_move_by_one_checker_is_all_that_goes_back():
    before = board({24: 1}, {1: 2})
    assert ruling(before, (2, 2), "24/14").put_back == (Shift(LIGHT, 14, 16),)


def test_both_held_points_in_the_way_are_named():
    before = board({24: 1, 13: 2}, {19: 2, 18: 2})
    assert ruling(before, (6, 5), "24/13").blocked_points == (19, 18)


def test_a_blot_hit_by_a_wrong_move_comes_back_from_the_bar():
    before = board({13: 2, 6: 2}, {9: 1, 24: 2})
    found = ruling(before, (3, 1), "13/9 6/5")
    assert found.put_back == (Shift(LIGHT, 9, 13), Shift(DARK, BAR, 16))


def test_an_unfinished_play_is_a_reminder_but_a_stranded_die_is_not():
    reminder = ruling(START, (3, 1), "8/5")
    assert (reminder.is_unfinished, reminder.dice_left) == (True, (1,))
    stranded = ruling(board({24: 1, 8: 1}, {18: 2, 14: 2}), (6, 4), "8/4")
    assert (stranded.fault, stranded.is_unfinished) == (Fault.DICE_UNUSED, False)
    assert (stranded.put_back, stranded.dice_left) == ((Shift(LIGHT, 4, 8),), (6, 4))


def test_a_blot_left_on_its_point_goes_to_the_bar():
    before = board({8: 1, 6: 1}, {5: 1, 24: 2})
    found = judge(BACKGAMMON, before, LIGHT, (3, 1), board({5: 2}, {5: 1, 24: 2}))
    assert (found.fault, found.put_back) == (Fault.HIT_NOT_BARRED, (Shift(DARK, 20, BAR),))


def test_moving_the_wrong_colour():
    found = judge(BACKGAMMON, START, LIGHT, (3, 1), played(START, "8/5 6/5", DARK))
    assert (found.fault, found.checkers) == (Fault.OPPONENT_MOVED, (Spot(DARK, 5),))


def test_a_sixteenth_checker_is_found():
    after = played(START, "8/5 6/5")
    light = tuple(count + (point == 13) for point, count in enumerate(after.light))
    found = judge(BACKGAMMON, START, LIGHT, (3, 1), Position(light, after.dark))
    assert (found.fault, found.surplus) == (Fault.CHECKER_COUNT, 1)
    assert found.put_back == (Shift(LIGHT, 13, OFF),)


def test_acey_deucey_faults():
    assert ruling(ALL_WAITING, (4, 2), "in/20 in/23", ACEY_DEUCEY).culprit.distance == 5
    hit = board({25: 1}, {}, waiting=(14, 15))
    assert ruling(hit, (4, 2), "in/21 in/23", ACEY_DEUCEY).fault is Fault.BAR_FIRST
    assert ruling(board({2: 2}), (3, 1), "2/off 2/1", ACEY_DEUCEY).fault is Fault.WRONG_BEAR_OFF


@pytest.mark.parametrize("slip", EXPECTED, ids=lambda slip: slip.__name__)
def test_a_generated_slip_is_named_for_what_it_was(slip):
    """Not always: five pips with 1-1, for one, is both a miscount and a move too many."""
    rng, named = random.Random(0), Counter()
    cases = [(turn, after) for turn in TURNS for after in slip(Slips(*turn))]
    for turn, after in rng.sample(cases, min(len(cases), 120)):
        found = assert_helpful(*turn[:4], after)
        if not found.is_legal:
            named[found.fault in EXPECTED[slip]] += 1
    assert named[True] >= 10
    assert named[False] <= 0.04 * named.total()


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.sampled_from(TURNS),
    st.lists(
        st.tuples(st.sampled_from(Side), st.integers(0, 26), st.integers(0, 26), st.booleans()),
        max_size=12,
    ),
)
def test_any_position_gets_a_ruling_whose_advice_leads_back_to_a_legal_play(turn, changes):
    sides = {side: list(places(turn[-1], side)) for side in Side}
    for side, source, target, keeps_count in changes:
        taken = min(sides[side][source], 1)
        sides[side][source] -= taken
        sides[side][target] += taken if keeps_count else 1 - taken
    assert_helpful(*turn[:4], position_from(LIGHT, tuple(sides[LIGHT]), tuple(sides[DARK])))


@needs_shared
def test_the_named_verdicts():
    for row in map(json.loads, (SHARED / "plays/verdicts.jsonl").read_text().splitlines()):
        before, after = (position_from_hex(row[key]) for key in ("before", "after"))
        variant = variant_named(row["variant"])
        found = assert_helpful(variant, before, LIGHT, tuple(row["dice"]), after)
        assert found.is_legal == (row["verdict"] == "legal"), row["why"]
        assert found.fault in (row.get("faults") or [found.fault]), row["why"]


@needs_shared
def test_the_faults_in_the_films():
    codes = {
        "miscounted": Fault.WRONG_DISTANCE,
        "die-unplayed": Fault.DICE_UNUSED,
        "blocked-point": Fault.BLOCKED,
        "nothing-moved": Fault.NOT_MOVED,
        "moved-backwards": Fault.BACKWARDS,
        "bore-off-wrong-number": Fault.WRONG_BEAR_OFF,
        "moved-while-on-bar": Fault.BAR_FIRST,
        "opponent-checker-moved": Fault.OPPONENT_MOVED,
        "bore-off-early": Fault.EARLY_BEAR_OFF,
        "smaller-die": Fault.LARGER_DIE,
    }
    named = []
    for film in sorted(SHARED.glob("films/film-0*")):
        start = json.loads((film / "events.jsonl").read_text().splitlines()[0])
        variant = variant_named(start["variant"])
        before = position_from_json(start["position"]) if "position" in start else variant.start
        for row in map(json.loads, (film / "truth.jsonl").read_text().splitlines()):
            if row["verdict"] == "legal":
                before = position_from_json(row)
            elif row["verdict"] == "illegal":
                turn = (variant, before, Side(row["player"]), tuple(row["dice"]))
                found = judge(*turn, position_from_json(row))
                named.append((found.fault, codes.get(row["fault"], row["fault"])))
    assert len(named) > 40
    # With 6-5, the position after 9/4 5/off is either a short six or the wrong checker off.
    assert [pair for pair in named if pair[0] != pair[1]] == [
        (Fault.WRONG_BEAR_OFF, Fault.WRONG_DISTANCE)
    ]

"""What to put back: it leads to a legal play, keeps every good step, and holds when asked again."""

import random
from itertools import combinations

import pytest

from referee import (
    ACEY_DEUCEY,
    BACKGAMMON,
    BAR,
    AceyDeucey,
    Fault,
    Shift,
    Side,
    Step,
    is_on_the_way,
    judge,
)
from tests.referee.rules.boards import board, played, put_right
from tests.referee.rules.slips import EXPECTED, Slips, random_turns

LIGHT, DARK = Side
VARIANTS = (BACKGAMMON, ACEY_DEUCEY, AceyDeucey(enter_all_first=True))
TURNS = [(variant, *turn) for variant in VARIANTS for turn in random_turns(variant, 7, games=2)]


def ruling(before, dice, moves, variant=BACKGAMMON):
    return judge(variant, before, LIGHT, dice, played(before, moves))


def test_a_checker_that_was_borne_off_legally_stays_off():
    found = ruling(board({1: 5}), (4, 3), "1/off 1/5")
    assert (found.put_back, found.dice_left) == ((Shift(LIGHT, 5, 1),), (3,))


def test_a_whole_legal_play_stays_when_a_further_checker_went_backwards():
    found = ruling(BACKGAMMON.start, (3, 1), "8/5 6/5 13/16")
    assert (found.fault, found.put_back) == (Fault.BACKWARDS, (Shift(LIGHT, 16, 13),))


def test_a_miscounted_entry_is_mended_so_that_the_other_move_may_stay():
    found = ruling(board({BAR: 1, 13: 2}, {1: 2}), (3, 6), "bar/21 13/7")
    assert (found.put_back, found.recounted_dice) == ((Shift(LIGHT, 21, 22),), (3,))


def test_a_hit_on_the_way_stays_when_the_rest_was_miscounted():
    before = board({24: 1, 6: 2}, {18: 1, 1: 2})
    found = judge(BACKGAMMON, before, LIGHT, (6, 5), played(before, "24/18 18/14"))
    assert (found.culprit, found.put_back) == (Step(18, 14), (Shift(LIGHT, 14, 18),))


def test_only_the_blocked_end_of_a_double_goes_back():
    found = ruling(board({24: 1, 6: 2}, {12: 2}), (4, 4), "24/12")
    assert (found.put_back, found.dice_left) == ((Shift(LIGHT, 12, 16),), (4, 4))


def test_moving_on_too_soon_under_the_house_rule():
    before = board({20: 2}, {}, waiting=(13, 15))
    found = ruling(before, (4, 2), "in/21 20/18", AceyDeucey(enter_all_first=True))
    assert (found.fault, found.put_back) == (Fault.BAR_FIRST, (Shift(LIGHT, 18, 20),))


@pytest.mark.parametrize("slip", [*EXPECTED, Slips.first_miscounted], ids=lambda s: s.__name__)
def test_one_slip_moves_one_checker_and_the_advice_holds_step_by_step(slip):
    cases = [(turn[:4], after) for turn in TURNS for after in slip(Slips(*turn))]
    for turn, after in random.Random(0).sample(cases, min(len(cases), 80)):
        first = judge(*turn, after)
        assert sum(shift.side is first.player for shift in first.put_back) <= 1
        if first.fault is Fault.WRONG_DISTANCE:
            dice = (*first.recounted_dice, *first.dice_left)
            sums = {sum(some) for size in range(1, 5) for some in combinations(dice, size)}
            assert first.culprit.distance not in sums
        for shift in first.put_back:
            assert judge(*turn, after).put_back[:1] in ((shift,), ())
            after = put_right(after, [shift])
        assert is_on_the_way(*turn, after)


def test_after_several_slips_following_the_advice_ends_on_the_way_to_a_legal_play():
    rng = random.Random(0)
    for *turn, after in rng.sample(TURNS, 250):
        for _ in range(rng.randint(2, 4)):
            side = rng.choice((turn[2], turn[2], turn[2].opponent))
            if sources := [point for point in range(1, 26) if after.counts(side)[point]]:
                source = rng.choice(sources)
                target = min(max(source - rng.randint(-3, 7), 0), 24)
                after = put_right(after, [Shift(side, source, target)])
        boards = [after]
        while shifts := judge(*turn, after).put_back:
            after = put_right(after, shifts[:1])
            assert after not in boards
            boards.append(after)
        assert len(boards) <= 8
        assert is_on_the_way(*turn, after)

"""Perception with thrown dice, on generated boards that are hard to start on."""

import numpy as np
import pytest

from benchmarks.staged.throwing import ThrowingFilm
from benchmarks.thrown import BOARD_SEED
from calibration.framing import Advice
from referee.rules.position import START, Position
from simulation.thrown.moments import Die, Moment
from tests.companion.perception.thrown import sights, watching_dice
from training.pictures.chance import Chance

SET_UP = [Moment(t, START, (), None) for t in (1, 5, 9)]


def pair(first_id, down):
    return Die(first_id, 5, (0.5, down), None), Die(first_id + 1, 2, (0.55, down + 0.2), None)


def throws(*lying):
    return [Moment(1 + 2 * n, START, dice, None) for n, dice in enumerate(lying)]


def filmed(seed, moments):
    """Each moment is first seen with a hand over it."""
    return [(s.t, s.frame) for s in ThrowingFilm(Chance(BOARD_SEED, seed)).shots(moments)]


def observations(seed, moments=SET_UP):
    return [s.observation(0, s.t) for s in sights(watching_dice(), filmed(seed, moments))]


def misread(observation):
    """Checkers too many and too few."""
    evidence = observation.evidence
    pairs = zip(evidence.light + evidence.dark, START.light + START.dark, strict=True)
    return sum(abs(costs.index(min(costs)) - count) for costs, count in pairs)


@pytest.mark.slow
def test_a_board_that_was_found_under_a_hand_is_placed_again_when_it_is_clear():
    assert misread(observations(113)[-1]) <= 2


def test_dice_that_are_pushed_a_little_are_found_again_at_once():
    dice = observations(111, throws((), (), pair(1, 0), pair(3, -0.1)))[-1].dice
    assert sorted(die.costs.index(0) + 1 for die in dice) == [2, 5]


def test_a_set_up_in_deep_shadow_still_teaches_the_colours_and_the_direction():
    assert misread(observations(132)[-1]) <= 2


@pytest.mark.parametrize("seed", [71022, 71069])
def test_a_set_up_in_which_glare_bleaches_a_whole_point_is_learned(seed):
    assert misread(observations(seed)[-1]) == 0


def test_dice_are_missed_even_if_no_frame_showed_the_hand_that_took_them():
    shots = filmed(71033, throws((), (), pair(1, 0), ()))
    seen = sights(watching_dice(), shots[:-6] + shots[-5:])
    assert [len(sight.pieces.dice) for sight in seen[-2:]] == [2, 0]


@pytest.mark.parametrize(("seed", "is_told"), [(71070, True), (71033, False)])
@pytest.mark.slow
def test_the_players_are_told_when_their_dice_are_often_unreadable(seed, is_told):
    pairs = [pair(2 * n, 0.07 * n - 0.3) for n in range(5)]
    moments = throws((), *(dice for thrown in pairs for dice in (thrown, ())))
    last = sights(watching_dice(), filmed(seed, moments))[-1]
    assert (Advice.DICE_UNREADABLE in last.advice) == is_told


def test_a_medallion_that_looks_like_a_cup_hides_neither_the_board_nor_the_dice_on_it():
    last = observations(72001, throws((), (), (), pair(1, -0.1)))[-1]
    assert misread(last) <= 2
    assert sorted(die.costs.index(0) + 1 for die in last.dice) == [2, 5]


@pytest.mark.slow
def test_a_board_with_faint_points_keeps_its_shape_when_the_checkers_leave_them():
    home = [Position.of({6: 4, 5: 3, 13: left}, {6: 4, 4: 3, 13: left}) for left in (3, 2, 1, 0)]
    moments = [*SET_UP, *(Moment(13 + 4 * n, few, (), None) for n, few in enumerate(home))]
    seen = sights(watching_dice(), filmed(72055, moments))
    assert np.ptp([sight.outline for sight in seen if sight.t > 8], axis=0).max() < 10

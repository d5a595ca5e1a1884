"""The eyes for thrown dice, on generated boards that are hard to start on."""

import numpy as np
import pytest

from benchmarks.staged.throwing import ThrowingFilm
from benchmarks.thrown import BOARD_SEED
from companion.perception.contract import Advice
from companion.perception.thrown import ThrownDiceEyes
from referee.rules.position import START, Position
from simulation.thrown.moments import Die, Moment
from training.pictures.chance import Chance

SET_UP = [Moment(t, START, (), None) for t in (1, 5, 9)]


def pair(first_id, down):
    return Die(first_id, 5, (0.5, down), None), Die(first_id + 1, 2, (0.55, down + 0.2), None)


def throws(*lying):
    return [Moment(1 + 2 * n, START, dice, None) for n, dice in enumerate(lying)]


def observations(seed, moments=SET_UP, eyes=None):
    """Each moment is first seen with a hand over it."""
    eyes, shots = eyes or ThrownDiceEyes(), ThrowingFilm(Chance(BOARD_SEED, seed)).shots(moments)
    return [seen for shot in shots if (seen := eyes.watch(shot.frame, shot.t))]


def misread(observation):
    """Checkers too many and too few."""
    evidence = observation.evidence
    pairs = zip(evidence.light + evidence.dark, START.light + START.dark, strict=True)
    return sum(abs(costs.index(min(costs)) - count) for costs, count in pairs)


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
    shots = list(ThrowingFilm(Chance(BOARD_SEED, 71033)).shots(throws((), (), pair(1, 0), ())))
    eyes, without_the_hand = ThrownDiceEyes(), shots[:-6] + shots[-5:]
    seen = [o for shot in without_the_hand if (o := eyes.watch(shot.frame, shot.t))]
    assert [len(observation.dice) for observation in seen[-2:]] == [2, 0]


@pytest.mark.parametrize(("seed", "is_told"), [(71070, True), (71033, False)])
def test_the_players_are_told_when_their_dice_are_often_unreadable(seed, is_told):
    eyes, pairs = ThrownDiceEyes(), [pair(2 * n, 0.07 * n - 0.3) for n in range(5)]
    observations(seed, throws((), *(dice for thrown in pairs for dice in (thrown, ()))), eyes)
    assert (Advice.DICE_UNREADABLE in eyes.sight.advice) == is_told


def test_a_medallion_that_looks_like_a_cup_hides_neither_the_board_nor_the_dice_on_it():
    last = observations(72001, throws((), (), (), pair(1, -0.1)))[-1]
    assert misread(last) <= 2
    assert sorted(die.costs.index(0) + 1 for die in last.dice) == [2, 5]


def test_a_board_with_faint_points_keeps_its_shape_when_the_checkers_leave_them():
    home = [Position.of({6: 4, 5: 3, 13: left}, {6: 4, 4: 3, 13: left}) for left in (3, 2, 1, 0)]
    moments = [*SET_UP, *(Moment(13 + 4 * n, few, (), None) for n, few in enumerate(home))]
    film, eyes, shapes = ThrowingFilm(Chance(BOARD_SEED, 72055)), ThrownDiceEyes(), []
    for shot in film.shots(moments):
        if eyes.watch(shot.frame, shot.t) and shot.t > 8:
            shapes.append(eyes._board.follower.placement.halves)
    assert np.ptp(shapes, axis=0).max() < 10

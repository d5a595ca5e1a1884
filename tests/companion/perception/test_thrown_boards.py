"""Perception with thrown dice, on generated boards that are hard to start on."""

import cv2
import numpy as np
import pytest

from benchmarks.staged.throwing import ThrowingFilm
from benchmarks.thrown import BOARD_SEED, habits_of
from calibration.framing import Advice
from companion.perception.pose import Pose
from referee.rules.position import START, Position
from simulation.thrown.moments import Die, Moment
from simulation.thrown.players import played_match
from simulation.thrown.scoring import first_turns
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


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(74007, id="one half fits as well as the whole board"),
        pytest.param(74026, id="the table has the colour of skin"),
    ],
)
@pytest.mark.slow
def test_a_board_that_is_easy_to_misplace_ends_up_where_it_lies(seed):
    script = played_match(seed, habits_of(seed, in_pictures=True), games=1)
    film = ThrowingFilm(Chance(BOARD_SEED, seed))
    shots = [(shot.t, shot.frame) for shot in film.shots(first_turns(script, 1).moments)]
    outline = np.array(sights(watching_dice(), shots)[-1].outline)
    assert np.linalg.norm(outline[:, None] - film.corners, axis=-1).min(0).max() < 25


def test_a_first_play_onto_a_pile_is_not_learnt_as_the_set_up():
    played = Position.of({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 4, 8: 3, 6: 6})
    moments = [*SET_UP[:2], *(Moment(t, played, (), None) for t in (9, 13))]
    costs = observations(74027, moments)[-1].evidence.dark[13]
    assert costs.index(0) == 4


@pytest.mark.slow
def test_a_die_on_an_inlay_that_looks_like_one_is_seen_to_go():
    moments = played_match(73111, habits_of(73111, in_pictures=True), games=1).moments
    until_lifted = [moment for moment in moments if moment.t < 54]
    assert [bool(moment.dice) for moment in until_lifted[-2:]] == [True, False]
    assert observations(73111, until_lifted)[-1].dice == ()


def test_every_second_frame_is_watched_while_the_dice_are_plain(monkeypatch):
    watched, has_moved = [], Pose.has_moved
    monkeypatch.setattr(Pose, "has_moved", lambda *it: watched.append(it[2]) or has_moved(*it))
    frame = filmed(71033, SET_UP[:1])[-1][1]
    sights(watching_dice(), [(n / 10, frame) for n in range(10)])
    assert watched == [0.0, 0.2, 0.4, 0.6, 0.8]


def test_a_cut_away_to_a_soft_picture_is_noticed_at_once():
    shots = filmed(71033, SET_UP)
    end, board = shots[-1]
    elsewhere = cv2.GaussianBlur(np.roll(board[::-1, :, ::-1], 300, 1), (0, 0), 12)
    shots += [(end + n / 10, board if n < 20 else elsewhere) for n in range(1, 26)]
    last = sights(watching_dice(), shots)[-1]
    assert last.t >= end + 2 and last.evidence is None

"""Shake, noise, drift, flicker and lost focus, in degrees beyond the usual."""

import cv2
import numpy as np
import pytest

from companion.perception.contract import Sight
from companion.perception.perception import Perception
from referee.rules.position import START
from tests.companion.perception.boards import CORNERS, shows, start_picture
from training.pictures.chance import Chance
from training.pictures.faults import banded, defocused, dimmed, drifted, shaken
from vision.board.geometry import Placement
from vision.camera.stillness import Stillness
from vision.camera.tone import ColourTone

PLACEMENT = Placement.flat(CORNERS, 1)
FAULTS = {
    "shake": lambda frame, n: shaken(frame, 16 * np.sin(1.7 * n), 16 * np.sin(2.3 * n), n % 3 / 3),
    "dim": lambda frame, n: dimmed(Chance(n), frame, 0.22, 9),
    "drift": lambda frame, n: drifted(frame, -0.01 * n, 1, 0.015 * n),
    "flicker": lambda frame, n: banded(frame, 0.4, 130, 0.8 * n),
    "focus": lambda frame, n: defocused(frame, 9, 9) if 6 < n < 12 else frame,
}


def watched(spoil, count=14, **options):
    stillness = Stillness(**options)
    stillness.aim(spoil(start_picture(), 0), CORNERS)
    return stillness, [stillness.has_moved(spoil(start_picture(), n), n / 10) for n in range(count)]


def error(picture, clean):
    return cv2.absdiff(picture, clean)[100:620, 320:920].mean()


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_no_motion_but_a_moved_checker_is(fault):
    stillness, moves = watched(FAULTS[fault], 22)
    assert not any(moves[15 if fault == "flicker" else 2 :])  # bands take a moment to learn
    played = cv2.circle(start_picture(), (760, 360), 22, (30, 30, 30), -1)
    assert stillness.has_moved(FAULTS[fault](played, 22), 2.2)


def test_the_placement_follows_a_shake():
    stillness, _ = watched(lambda frame, n: shaken(frame, 1.5 * n, -n, 0), 9)
    assert stillness.steadied(PLACEMENT).corners == pytest.approx(
        CORNERS + np.array([12, -8]), abs=1.5
    )


def test_pooling_halves_the_noise_even_of_a_shaking_camera():
    def spoil(frame, n):
        return dimmed(Chance(n), shaken(frame, 5 * (n % 3), 0, 0), 0.3, 7)

    (stillness, _), clean = watched(spoil, 13), cv2.convertScaleAbs(start_picture(), alpha=0.3)
    assert error(stillness.picture(), clean) < error(spoil(start_picture(), 12), clean) / 2


def test_a_faint_checker_that_was_moved_in_a_dim_room_leaves_no_ghost():
    def played(frame, n):
        if n < 20:
            frame[340:380, 400:440] = cv2.subtract(frame[340:380, 400:440], (12, 12, 12, 0))
        if n == 20:
            cv2.circle(frame, (800, 300), 90, (120, 150, 200), -1)
        return dimmed(Chance(n), frame, 0.3, 9)

    picture, place = watched(played, 26)[0].picture(), np.s_[340:380, 400:440]
    assert abs(picture[place].mean() - 0.3 * start_picture()[place].mean()) < 1


def test_a_dim_board_keeps_getting_clearer_beside_a_moving_hand_which_leaves_no_trace():
    def with_hand(frame, n):
        return cv2.circle(frame, (800, 150 + 14 * n), 60, (120, 150, 200), -1)

    stillness, moves = watched(
        lambda frame, n: dimmed(Chance(n), with_hand(frame, n), 0.3, 7), 30, pools_past_motion=True
    )
    clean = cv2.convertScaleAbs(with_hand(start_picture(), 29), alpha=0.3)
    single = cv2.absdiff(dimmed(Chance(29), with_hand(start_picture(), 29), 0.3, 7), clean)
    errors = cv2.absdiff(stillness.picture(), clean)
    beside, behind = np.s_[100:620, 320:700], np.s_[150:400, 760:840]
    assert sum(moves) > 20
    assert errors[beside].mean() < single[beside].mean() / 3
    assert errors[behind].mean() < single[behind].mean() / 2


def test_a_clean_camera_gives_its_own_frame():
    stillness, frame = watched(lambda frame, _: frame, 3)[0], start_picture()
    stillness.has_moved(frame, 0.3)
    assert stillness.picture() is frame


def test_flicker_bands_are_taken_out():
    (stillness, _), even = watched(FAULTS["flicker"]), start_picture() * 0.8
    clean = cv2.convertScaleAbs(even)
    assert (
        error(stillness.picture(), clean) < error(FAULTS["flicker"](start_picture(), 13), clean) / 3
    )


def test_the_picture_of_a_rest_is_its_last_sharp_one():
    stillness, _ = watched(FAULTS["focus"], 10)
    assert stillness.is_blurred
    assert error(stillness.picture(), start_picture()) == 0


@pytest.mark.parametrize(("lift", "warmth"), [(0.15, 0.25), (-0.1, -0.25)])
def test_exposure_and_white_balance_are_put_back(lift, warmth):
    canvas = PLACEMENT.canvas(start_picture())
    spoiled = drifted(canvas, lift, 0.9, warmth)
    assert cv2.absdiff(spoiled, canvas).mean() > 15
    assert cv2.absdiff(ColourTone(canvas).applied_to(spoiled), canvas).mean() < 3


def test_another_board_keeps_its_own_tone():
    canvas = PLACEMENT.canvas(start_picture())
    assert ColourTone(canvas).applied_to(other := ~canvas) is other


def test_a_board_is_learned_from_one_picture_taken_in_the_dark():
    perception = Perception(None)
    perception.calibrate(dimmed(Chance(1), start_picture(), 0.3, 9))
    assert perception.home == "bottom-right"


def test_a_board_that_came_to_rest_in_a_blur_is_read_again_when_the_focus_is_back():
    perception, sharp = Perception(None), start_picture()
    perception.calibrate(sharp)
    arm = cv2.rectangle(start_picture(), (420, 300), (540, 720), (120, 150, 200), -1)
    frames = [sharp] * 12 + [arm] + [defocused(sharp, 5, 5)] * 5 + [sharp]
    news = [perception.watch(frame, n / 10, between_games=False) for n, frame in enumerate(frames)]
    sights = [each for each in news if isinstance(each, Sight)]
    assert [sight.evidence.is_blurred for sight in sights] == [False, True, False]
    assert shows(sights[-1], START)

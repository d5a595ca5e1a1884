"""Stillness, tracking and change, which need no network."""

import cv2
import numpy as np
import pytest

from tests.companion.perception.boards import CORNERS, start_picture
from vision.board.change import Appearance
from vision.board.geometry import Placement, project
from vision.board.tracking import Landmarks
from vision.camera.stillness import Stillness

PLACEMENT = Placement.flat(CORNERS, 1)


def shifted(frame, x, y, degrees=0):
    motion = cv2.getRotationMatrix2D((620, 360), degrees, 1) + np.array([(0, 0, x), (0, 0, y)])
    return cv2.warpAffine(frame, motion, frame.shape[1::-1]), np.vstack([motion, (0, 0, 1)])


def with_arm(frame, reach, colour=(120, 150, 200)):
    return cv2.rectangle(frame.copy(), (420, 720 - reach), (540, 720), colour, -1)


def moves(frames):
    stillness = Stillness()
    stillness.aim(start_picture(), CORNERS)
    return [stillness.has_moved(frame, 0.1 * index) for index, frame in enumerate(frames)]


@pytest.mark.parametrize("across", [np.arange(720)[:, None], np.arange(1280)[None]])
def test_mains_flicker_is_not_motion(across):
    bands = (1 + 0.12 * np.sin(across / 45 + phase) for phase in range(6))
    assert not any(moves(cv2.convertScaleAbs(start_picture() * b[..., None]) for b in bands))


def test_a_shaking_camera_is_not_motion():
    assert not any(moves(shifted(start_picture(), x, y)[0] for x, y in ((2, 0), (-1, 2), (0, -2))))


def test_a_creeping_hand_is_motion():
    assert any(moves(with_arm(start_picture(), reach) for reach in range(80, 130, 2)))


def test_a_hand_beside_the_board_is_not_motion():
    assert not any(moves([cv2.circle(start_picture(), (1150, 400), 90, (120, 150, 200), -1)]))


def test_three_tenths_of_a_second_count_as_rest():
    stillness, frame = Stillness(), start_picture()
    stillness.has_moved(frame, 5.0)
    assert not stillness.is_still(5.2)
    assert stillness.is_still(5.3)


def test_a_nudge_is_followed_to_within_a_pixel():
    nudged, motion = shifted(start_picture(), 9, -6, degrees=1)
    landmarks = Landmarks(PLACEMENT.canvas(start_picture()))
    moved = landmarks.follow(PLACEMENT.canvas(nudged), PLACEMENT)
    assert moved.corners == pytest.approx(project(motion, CORNERS), abs=1)


def changes(frame):
    appearance, canvas = Appearance(PLACEMENT.canvas(start_picture())), PLACEMENT.canvas(frame)
    change = appearance.change(canvas)
    return change > 1, appearance.intrusion(canvas, change)


def test_dimmer_and_warmer_light_changes_nothing():
    changed, _ = changes(cv2.convertScaleAbs(start_picture() * (0.5, 0.6, 0.7)))
    assert changed.mean() < 0.005


@pytest.mark.parametrize("colour", [(200, 40, 200), (20, 20, 20), (250, 250, 250)])
def test_anything_that_reaches_in_is_an_intrusion(colour):
    _, intrusion = changes(with_arm(start_picture(), 300, colour))
    assert intrusion.sum() > 200


def test_a_hard_shadow_is_no_intrusion():
    frame = start_picture()
    frame[420:, 420:540] //= 2
    changed, intrusion = changes(frame)
    assert changed.any()
    assert not intrusion.any()

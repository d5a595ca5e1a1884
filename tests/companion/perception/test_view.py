"""Advice on the view, and corners that are set by hand."""

import cv2
import numpy as np
import pytest

from calibration.framing import Advice
from companion.perception.perception import Perception
from companion.system.errors import BadInput
from referee.rules.position import START
from tests.companion.perception.boards import CORNERS, Watcher, shows, start_picture
from vision.board.geometry import homography, project, rectangle


def zoomed(frame):
    return cv2.warpAffine(frame, cv2.getRotationMatrix2D((640, 360), 0, 1.5), (1280, 720))


def glare(frame, x, y):
    rows, columns = np.indices(frame.shape[:2])
    spot = 330 * np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / (2 * 70**2))
    return cv2.convertScaleAbs(frame + spot[..., None])


def from_low_down(frame):
    low = np.array([(380, 250), (900, 250), (1150, 560), (130, 560)])
    return cv2.warpPerspective(frame, homography(CORNERS, low), (1280, 720))


def covered(frame, colour):
    return cv2.rectangle(frame, (630, 370), (960, 680), colour, -1)


@pytest.fixture
def watcher():
    perception = Perception(None)
    perception.calibrate(start_picture())
    return Watcher(perception)


def test_a_good_view_gets_no_advice(watcher):
    assert watcher.show(start_picture(), between_games=True).advice == ()


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda frame: frame // 9, Advice.TOO_DARK),
        (lambda frame: frame[:, 320:], Advice.AIM_LEFT),
        (lambda frame: frame[:615], Advice.AIM_DOWN),
        (zoomed, Advice.MOVE_AWAY),
        (lambda frame: cv2.resize(frame, (440, 248)), Advice.MOVE_CLOSER),
        (from_low_down, Advice.TOO_LOW),
        (lambda frame: glare(frame, 500, 190), Advice.GLARE),
        (lambda frame: glare(frame, 780, 540), Advice.GLARE),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 4.5), Advice.OUT_OF_FOCUS),
        (lambda frame: covered(frame, (20, 20, 20)), Advice.COVERED),
        (lambda frame: covered(frame, (60, 110, 150)), Advice.COVERED),
        (lambda frame: frame[:, 1050:], Advice.NO_BOARD),
    ],
)
def test_a_poor_view_gets_advice(spoil, advice):
    frame = np.ascontiguousarray(spoil(start_picture()))
    assert advice in Watcher(Perception(None)).show(frame).advice


def test_advice_goes_when_the_focus_is_mended_with_nothing_moving(watcher):
    blurred = cv2.GaussianBlur(start_picture(), (0, 0), 5)
    frames = [start_picture()] * 5 + [blurred] * 90 + [start_picture()] * 40
    sights = [
        watcher.perception.watch(f, 0.1 * n, between_games=True) for n, f in enumerate(frames)
    ]
    advice = [sight.advice for sight in sights if hasattr(sight, "advice")]
    assert (Advice.OUT_OF_FOCUS,) in advice
    assert advice[0] == advice[-1] == ()


def two_boards():
    """The search takes the larger one, on the left."""
    large, small = start_picture()[:, 200:1000], np.zeros((720, 560, 3), np.uint8)
    small[100:604] = cv2.resize(large, (560, 504))
    return np.hstack([large, small]), (CORNERS - (200, 0)) * 0.7 + (800, 100)


def as_corners(array):
    return tuple(map(tuple, array.tolist()))


@pytest.mark.parametrize("is_learned", [True, False])
def test_corners_last_over_a_restart_until_the_search_is_handed_back(tmp_path, is_learned):
    (frame, corners), profile = two_boards(), tmp_path / "board.json"
    first = Watcher(Perception(profile))
    assert not first.show(frame, between_games=is_learned).corners_by_hand
    first.perception.use_corners(as_corners(corners + 6))

    restarted = Watcher(Perception(profile))
    sight = restarted.show(frame, between_games=True)
    assert sight.corners_by_hand
    assert np.array(sight.outline) == pytest.approx(corners, abs=10)
    assert shows(sight, START)

    restarted.perception.use_corners(None)
    sight = restarted.show(frame)
    assert np.array(sight.outline) == pytest.approx(CORNERS - (200, 0), abs=10)
    assert not (sight.corners_by_hand or Watcher(Perception(profile)).show(frame).corners_by_hand)


@pytest.mark.parametrize(
    "part", [(0, 0, 0.48, 1), (0.52, 0, 1, 1), (0, 0, 1, 0.5), (0, 0.25, 1, 1), (0.16, 0, 0.84, 1)]
)
def test_corners_round_a_part_of_the_board_are_refused(watcher, part):
    watcher.show(start_picture())
    corners = project(homography(rectangle(0, 0, 1, 1), CORNERS), rectangle(*part))
    with pytest.raises(BadInput, match="corners"):
        watcher.perception.use_corners(as_corners(corners))
    sight = watcher.show(start_picture())
    assert shows(sight, START)
    assert not sight.corners_by_hand


def test_corners_follow_a_nudge_and_say_so_but_never_jump_to_another_board():
    (frame, corners), watcher = two_boards(), Watcher(Perception(None))
    watcher.show(frame)
    watcher.perception.use_corners(as_corners(corners))
    assert not watcher.show(frame).corners_moved
    nudged = np.roll(frame, 35, axis=0)
    assert [watcher.show(nudged).corners_moved for _ in range(2)] == [True, False]
    nudged[:, 800:] = 120
    news = [
        watcher.perception.watch(nudged, watcher.t + n / 2, between_games=False)
        for n in range(1, 10)
    ]
    assert [each for each in news if each][-1].advice == (Advice.CHECK_CORNERS,)

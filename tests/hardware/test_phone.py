"""The frames that a phone sends."""

import struct

import cv2
import numpy as np
import pytest

from companion.replay.film_folder import DEMO_FILM
from hardware.cameras import phone
from hardware.cameras.phone import FrameRefused, PhoneCamera
from hardware.events import Cause, PartFailed

BOARD = cv2.resize(cv2.imread(str(DEMO_FILM / "start.jpg")), (640, 360))


def jpeg(picture=BOARD, quality=80):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def claiming(side):
    at = jpeg().index(b"\xff\xc0") + 5
    return jpeg()[:at] + struct.pack(">HH", side, side) + jpeg()[at + 4 :]


class Bench:
    def __init__(self):
        self.now, self.replacements = 100.0, []
        self.camera = PhoneCamera(lambda: self.replacements.append(self.now), lambda: self.now)

    def send(self, after, content, sender="a", taken_at=None):
        self.now += after
        self.camera.offer(content, sender, taken_at)

    def has_frame(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(phone, "SILENCE_SECONDS", 0)
            try:
                return bool(self.camera.read())
            except PartFailed as failure:
                assert failure.cause is Cause.WAITING
                return False


@pytest.fixture
def bench():
    return Bench()


def test_only_the_newest_frame_is_kept_and_it_is_timed_by_its_arrival(bench):
    bench.send(0, jpeg(BOARD // 2))
    bench.send(1, jpeg())
    shot = bench.camera.read()
    assert shot.t == 101 and cv2.absdiff(shot.frame, BOARD).mean() < 4
    assert not bench.has_frame()


BAD = {
    "empty": b"",
    "text": b"hello",
    "png": cv2.imencode(".png", BOARD)[1].tobytes(),
    "cut in the header": jpeg()[:100],
    "cut in the picture": jpeg()[:-2000],
    "huge": claiming(65_000),
    "a little too large": claiming(4097),
    "too wide": jpeg(np.zeros((120, 4100, 3), np.uint8)),
    "tiny": jpeg(BOARD[:8, :8]),
}


@pytest.mark.parametrize("kind", BAD)
def test_what_is_no_picture_is_refused_and_claims_no_place(bench, kind):
    with pytest.raises(FrameRefused) as refusal:
        bench.send(0, BAD[kind], "other")
    assert refusal.value.reason == "bad-frame" and not bench.has_frame()
    bench.send(0, jpeg(BOARD[..., 0]))
    assert bench.camera.read().frame.shape == BOARD.shape and bench.replacements == []


def test_a_second_phone_gets_the_place_only_after_a_silence_and_not_unnoticed(bench):
    bench.send(0, jpeg())
    with pytest.raises(FrameRefused, match="another phone"):
        bench.send(1.9, jpeg(), "b")
    bench.send(20, jpeg())
    assert bench.replacements == []
    bench.send(2.1, jpeg(), "b")
    assert bench.replacements == [bench.now]
    with pytest.raises(FrameRefused, match="another phone"):
        bench.send(0.1, jpeg())


def test_a_frozen_picture_is_no_picture(bench):
    got = [
        bench.send(2, jpeg(quality=quality)) or bench.has_frame() for quality in (80, 80, 80, 81)
    ]
    assert got == [True, True, False, True]


def test_a_frame_that_was_stuck_in_a_gap_is_dropped(bench):
    frames = enumerate([(0, 5000.0), (20, 5000.1), (0.1, 5020.1)], 80)
    got = [bench.send(gap, jpeg(quality=n), "a", t) or bench.has_frame() for n, (gap, t) in frames]
    assert got == [True, False, True]


def test_a_turn_of_the_screen_is_undone_and_a_hand_is_not_taken_for_one(bench):
    covered = cv2.circle(BOARD.copy(), (400, 240), 110, (120, 150, 210), -1)
    for turns, picture in (0, BOARD), (1, BOARD), (1, covered), (2, BOARD), (3, BOARD), (0, BOARD):
        bench.send(0.1, jpeg(np.ascontiguousarray(np.rot90(picture, turns))))
        assert cv2.absdiff(bench.camera.read().frame, picture).mean() < 4

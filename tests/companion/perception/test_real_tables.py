"""Recordings and cameras as people really have them, made from the demo's video."""

import json

import cv2
import numpy as np
import pytest

from calibration.finder import find_boards
from calibration.framing import Advice
from companion.cli.main import main
from companion.transcribe.recording import Recording
from tests.companion.perception.boards import CORNERS, start_picture
from tests.companion.perception.thrown import sights, watching_dice
from tests.companion.transcribe.videos import DEMO, write_video
from tests.shared import SHARED, needs_shared


def with_a_second_board(frame, board):
    frame = frame.copy()
    frame[40:330, 945:1275] = cv2.resize(board[60:660, 260:950], (330, 290))
    return frame


def test_two_boards_that_touch_are_both_found_and_the_larger_comes_first():
    larger, smaller = find_boards(with_a_second_board(start_picture(), start_picture()))
    assert np.abs(larger.placement.corners - CORNERS).max() < 10
    assert smaller.placement.corners[:, 0].min() > 930


@pytest.mark.slow
def test_of_two_boards_the_one_with_hands_is_transcribed_past_a_cut_away(tmp_path, capsys):
    shots = [(shot.t, cv2.resize(shot.frame, (800, 600))) for shot in Recording([DEMO]).shots(5)]
    diagram, crowd = cv2.resize(shots[8][1], (880, 660)), np.full((660, 1680, 3), 90, np.uint8)
    stream = [
        (t, crowd if 13.5 < t < 14.5 else np.hstack([np.pad(it, ((30,), (0,), (0,))), diagram]))
        for t, it in shots
    ]
    assert main(["transcribe", str(write_video(tmp_path / "a.mp4", stream, rate=5)), "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(line["dice"], line["verdict"]) for line in lines] == [
        ([5, 4], "legal"),
        ([3, 1], "legal"),
    ]


def advice_after(frames):
    shots = enumerate([*[start_picture()] * 8, *frames])
    return sights(watching_dice(), ((n / 10, frame) for n, frame in shots))[-1].advice


def shifted(pixels):
    return cv2.warpAffine(start_picture(), np.float32([[1, 0, pixels], [0, 1, 0]]), (1280, 720))


def test_a_camera_that_keeps_moving_is_told_when_it_cuts_the_board_off():
    assert advice_after([shifted(n) for n in range(0, 440, 11)]) in (
        (Advice.AIM_RIGHT,),
        (Advice.NO_BOARD,),
    )


def test_a_board_that_is_cut_off_on_the_right_is_not_called_covered():
    assert advice_after([shifted(410)] * 25) == (Advice.AIM_RIGHT,)


def test_with_thrown_dice_a_tenth_of_the_light_is_too_dark():
    assert Advice.TOO_DARK in advice_after([start_picture() // 10] * 20)


@needs_shared
@pytest.mark.slow
def test_a_real_film_with_twelve_checkers_a_side_is_transcribed(capsys):
    film = SHARED / "films" / "film-real"
    assert main(["transcribe", str(film / "video.mp4"), "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    truths = map(json.loads, (film / "truth.jsonl").read_text().splitlines())
    assert [(n["dice"], n["position"]["light"], n["position"]["dark"]) for n in lines] == [
        (true["dice"], true["light"], true["dark"]) for true in truths if true["verdict"] == "legal"
    ]

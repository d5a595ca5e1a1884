import json
import shutil
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration.framing import Advice
from companion.cli.main import main
from companion.perception.perception import Perception
from companion.system.errors import BadInput
from referee import Position
from referee.match.seating import Seat, Seating
from referee.rules.position import ALL_WAITING, START
from tests.companion.perception.boards import (
    CORNERS,
    START_JPG,
    Table,
    Watcher,
    shows,
    start_picture,
)
from training.pictures.props import Hand, Prop

OPENING = {24: 2, 13: 5, 8: 3, 6: 5}
WRONG_SETUP = Position.of({24: 2, 13: 5, 7: 3, 6: 5}, OPENING)
PROFILE_V1 = Path(__file__).with_name("board-v1.json")


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.setenv("BGREF_HOME", str(tmp_path))
    return tmp_path / "board.json"


def calibrated(picture):
    perception = Perception(None)
    perception.calibrate(picture)
    return Watcher(perception)


@pytest.mark.parametrize(
    ("flip", "seating"),
    [
        ((), Seating(Seat.NEAR, True)),
        ((1,), Seating(Seat.NEAR, False)),
        ((0,), Seating(Seat.FAR, True)),
        ((0, 1), Seating(Seat.FAR, False)),
    ],
)
def test_the_start_position_teaches_seats_and_direction(flip, seating):
    sight = Watcher(Perception(None)).show(
        np.flip(start_picture(), flip).copy(), between_games=True
    )
    assert sight.evidence.seating == seating
    assert shows(sight, START)


def test_the_board_is_remembered_and_known_when_empty(profile):
    table = Table()
    Watcher(Perception(profile)).show(table.picture(), between_games=True)
    sight = Watcher(Perception(profile)).show(table.picture(ALL_WAITING), between_games=True)
    assert shows(sight, ALL_WAITING)


def test_an_unknown_empty_board_asks_for_the_set_up():
    sight = Watcher(Perception(None)).show(Table().picture(ALL_WAITING), between_games=True)
    assert sight.evidence is None
    assert Advice.UNKNOWN_BOARD in sight.advice


def test_a_wrong_set_up_is_reported_and_not_learned(profile):
    sight = Watcher(Perception(profile)).show(Table().picture(WRONG_SETUP), between_games=True)
    assert shows(sight, WRONG_SETUP)
    assert not profile.exists()


def test_calibrating_on_a_wrong_set_up_says_where():
    with pytest.raises(BadInput, match=r"start position: light's [78]-point has"):
        Perception(None).calibrate(Table().picture(WRONG_SETUP))


def test_players_may_change_sides_between_games():
    watcher = calibrated(start_picture())
    sight = watcher.show(start_picture()[::-1].copy(), between_games=True)
    assert sight.evidence.seating.light is Seat.FAR
    assert shows(sight, START)


def test_dice_a_cube_and_a_cup_are_never_checkers():
    table = Table()
    watcher = calibrated(table.picture())
    light, dark = (material.colour for material in table.studio.scene.look.materials)
    x, depth = table.studio.scene.build.column_x, table.studio.scene.build.depth
    props = [
        Prop("die", np.array([x(2), depth - 0.5]), 0, 0.5, light, 1),
        Prop("die", np.array([x(9), 0.6 - depth]), 0, 0.5, dark, 2),
        Prop("cube", np.zeros(2), table.studio.scene.build.bar_height, 0.8, light, 3),
        Prop("cup", np.array([x(8.5), 0]), 0, 1.8, dark, 4),
    ]
    sight = watcher.show(table.picture(props=props))
    counted = Counter((checker.side, checker.point) for checker in sight.checkers)
    assert all(count <= START.counts(side)[point] for (side, point), count in counted.items())
    assert counted.total() >= 29  # the cup stands in front of one
    assert shows(sight, START)


def test_a_resting_hand_hides_the_points_under_it():
    table = Table()
    watcher = calibrated(table.picture())
    build = table.studio.scene.build
    hand = Hand(np.array([build.column_x(6), 1.5]), -np.pi / 2, seed=5)
    hidden = watcher.show(table.picture(hands=[hand])).evidence.hidden
    assert hidden & {6, 7, 18, 19}
    assert not hidden & {1, 12, 13, 24}


def test_checkers_that_go_from_the_board_to_its_tray_are_no_arm():
    watcher, swept = calibrated(start_picture()), start_picture()
    swept[120:330, 305:355] = swept[120:330, 405:455]
    swept[110:330, 225:300] = 235
    assert not watcher.show(swept).evidence.hidden


def test_a_board_that_is_moved_far_is_found_again_the_same_way_round():
    watcher = calibrated(start_picture())
    motion = cv2.getRotationMatrix2D((400, 360), 12, 0.85)
    sight = watcher.show(cv2.warpAffine(start_picture(), motion, (1280, 720)))
    assert np.array(sight.outline) == pytest.approx(cv2.transform(CORNERS[None], motion)[0], abs=10)
    assert shows(sight, START)


def test_calibrate_stores_a_profile_over_a_damaged_one(profile, capsys):
    profile.write_text("{")
    assert main(["calibrate", str(START_JPG), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["light_1_point"] == "bottom-right"
    assert shows(Watcher(Perception(profile)).show(start_picture()), START)


def test_a_profile_of_format_1_opens_even_for_frames_of_another_size(profile):
    shutil.copy(PROFILE_V1, profile)
    assert shows(Watcher(Perception(profile)).show(cv2.resize(start_picture(), (1600, 900))), START)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "has format 3"),
        ({"picture": "AAAA"}, "is damaged"),
        ({"halves": [0] * 16}, "impossible"),
        ({"dark": []}, "impossible"),
        ({"light_home": "middle"}, "is damaged"),
    ],
)
def test_a_profile_that_cannot_be_used_is_named_and_left_alone(profile, change, cause):
    text = json.dumps(json.loads(PROFILE_V1.read_text()) | change)
    profile.write_text(text)
    with pytest.raises(BadInput, match=cause):
        Perception(profile)
    assert profile.read_text() == text


def test_a_position_that_is_vouched_for_outweighs_one_misread_checker():
    picture = Table().picture(Position.of({24: 1, 13: 5, 8: 3, 6: 5}, OPENING))
    perception = Perception(None)
    with pytest.raises(BadInput, match="does not show the start position"):
        perception.calibrate(picture)
    perception.calibrate(picture, START)
    assert perception.home


def test_a_set_up_that_lacks_a_checker_is_not_taken_for_the_start(profile):
    picture = Table().picture(Position.of({24: 1, 13: 5, 8: 3, 6: 5}, OPENING))
    assert not shows(Watcher(Perception(profile)).show(picture, between_games=True), START)
    assert not profile.exists()


def test_a_set_up_that_was_pressed_over_before_it_came_to_rest_is_learned(profile):
    watcher, table = Watcher(Perception(profile)), Table()
    watcher.show(table.picture(ALL_WAITING), between_games=True)
    picture = table.picture()
    for step in (0.1, 0.2):
        watcher.perception.watch(picture, watcher.t + step, between_games=True)
    assert shows(watcher.perception.look(), START)
    assert not profile.exists()
    watcher.perception.accept(START)
    assert profile.exists()

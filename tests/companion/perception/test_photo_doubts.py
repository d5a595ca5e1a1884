"""What `read` does with the kinds of photo that mislead it."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest

from benchmarks.photos import outcome, take_photo
from benchmarks.piles import photos_with_piles, tally
from benchmarks.staged.screening import screen
from benchmarks.staged.script import stage
from tests.companion.perception.boards import BOTTOM, CORNERS, TOP, start_picture
from vision.board.geometry import Placement
from vision.board.view import View
from vision.checkers import photo
from vision.checkers.doubts import unsure_places
from vision.checkers.photo import read_photo
from vision.layers import Reader

PLACEMENT = Placement.flat(CORNERS, 1)


def read(picture):
    reading = read_photo(picture, View.of(picture, PLACEMENT))
    return reading.signed_counts[:24].tolist(), unsure_places(reading)


@pytest.mark.parametrize("colour", [(120, 150, 200), (25, 25, 25), (235, 235, 235)])
def test_points_under_an_arm_are_unsure_and_the_far_ones_are_not(colour):
    _, unsure = read(cv2.line(start_picture(), (760, 760), (640, 470), colour, 110))
    assert 18 in unsure
    assert not {0, 4, 11, 12} & set(unsure)


def test_sixteen_of_a_colour_are_never_given_in_silence():
    picture = start_picture()
    picture[90:330, 405:452] = picture[86:326, 306:353]
    counts, unsure = read(picture)
    assert counts[2] == 5
    assert {0, 2} <= set(unsure)


def test_a_faint_second_layer_does_not_make_five_into_eight(monkeypatch):
    view = View.of(start_picture(), PLACEMENT)
    maps = view.maps.copy()
    for row in (12, 18, 24):
        maps[Reader.UPPER, row : row + 2, 8:10] = 4
    maps[Reader.DARK :, 12:26, 8:10] = maps[Reader.DARK :, 9:10, 9:10]
    monkeypatch.setattr(photo.View, "of", lambda *_, **__: replace(view, maps=maps))
    assert read(start_picture()) == (TOP + BOTTOM, [0])


@pytest.mark.parametrize(("kind", "number"), [("emblem", 0), ("emblem", 1), ("stretched", 0)])
def test_emblems_and_stretched_photos_are_read_right(kind, number):
    assert outcome(take_photo(kind, number)) == "right"


@pytest.mark.parametrize(("kind", "number"), [("forearm", 1), ("low", 3)])
def test_what_an_arm_or_a_low_camera_hides_is_listed(kind, number):
    assert outcome(take_photo(kind, number)) in ("right but unsure", "wrong where unsure")


@pytest.mark.parametrize(
    ("number", "light", "dark"),
    [(200, (235, 238, 238), (180, 218, 232)), (206, (120, 175, 215), (70, 115, 165))],
    ids=["white and ivory", "two woods"],
)
def test_colours_that_are_much_alike_are_told_apart(number, light, dark):
    colours = tuple((np.float32(colour) / 255) ** 2.2 for colour in (light, dark))
    assert [each.kind for each in screen(stage(number, 4, {}, colours))] == ["right"] * 4


@pytest.mark.parametrize(
    "board",
    [35, 68, 90, 1076, 1219],
    ids=[
        "emblem ends a row",
        "checker matches its point",
        "blocked row",
        "black on black",
        "cube on a bare point",
    ],
)
def test_no_point_of_a_board_with_piles_is_wrong_in_silence(board):
    total = sum(map(tally, islice(photos_with_piles(board), 3)), Counter())
    assert total["points"] > 0
    assert total["wrong in silence"] == 0

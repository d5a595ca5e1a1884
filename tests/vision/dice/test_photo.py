"""What is no die and no cube, and where else a cube may lie."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.dice.tables import (
    LOGO_LOOK,
    LOOK,
    SCALE,
    WITH_TRAYS,
    build,
    cube_at,
    picture,
    placement,
    trays,
)
from vision.dice import DiceReader, read_pieces
from vision.dice.filters import refiltered


def test_a_row_of_inlay_that_looks_like_ones_is_no_dice():
    inlay = (LOOK.die(1, (build().column_x(column), 4), seed=1) for column in (1, 3, 8, 10))
    photo = picture(*inlay, LOOK.die(5, (3, 1), 1), LOOK.die(1, (4.5, 0), 2))
    assert sorted(die.face for die in read_pieces(photo, placement()).dice) == [1, 5]


def test_filters_read_a_die_that_was_unclear_and_leave_it_unsure():
    (die,) = read_pieces(picture(LOOK.die(5, (3, 2), 1)), placement()).dice
    again = refiltered(replace(die, costs=(0, 1, 1, 1, 1, 1)))
    assert (again.face, again.is_clear, again.is_sure) == (5, True, False)


def test_two_numeral_dice_are_no_cube():
    assert read_pieces(picture(cube_at(2, (3, 2)), cube_at(4, (5, 1))), placement()).cube is None


@pytest.mark.parametrize("words", ["7", "3:16"], ids=["score card", "clock"])
def test_a_score_card_or_a_clock_is_no_cube(words):
    photo, font = picture(), cv2.FONT_HERSHEY_DUPLEX
    (width, height), _ = cv2.getTextSize(words, font, 1, 2)
    left, bottom = 12, len(photo) // 2
    photo[bottom - height - 12 : bottom + 12, left - 10 : left + width + 10] = 225
    cv2.putText(photo, words, (left, bottom), font, 1, (20, 20, 20), 2, cv2.LINE_AA)
    assert read_pieces(photo, placement()).cube is None


@pytest.mark.parametrize("axis", [0, 1], ids=["at the side", "at a player's edge"])
def test_the_cube_is_read_on_the_frame(axis):
    place = np.array([2.0, 1.0])
    place[axis] = build().outline()[2, axis] - 10 / SCALE
    assert read_pieces(picture(cube_at(16, place)), placement()).cube.face == 16


@pytest.mark.parametrize(
    ("tray", "look", "number", "shows"),
    [(0, LOOK, 2, 2), (1, LOOK, 64, 64), (0, LOGO_LOOK, 64, None)],
    ids=["left", "right", "a logo on top, and numbers on the sides"],
)
def test_the_cube_is_read_in_a_tray_in_a_photo_and_in_play(tray, look, number, shows):
    photo = picture(look.cube(number, trays()[tray], seed=number), table=WITH_TRAYS)
    for read in (read_pieces, DiceReader().read):
        pieces = read(photo, placement(WITH_TRAYS))
        assert (pieces.cube.face, pieces.cube.on_field, pieces.dice) == (shows, False, ())

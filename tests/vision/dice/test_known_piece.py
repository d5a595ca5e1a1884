"""Whether a die that was seen still lies there."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.companion.perception.boards import CORNERS
from vision.board.geometry import Placement
from vision.dice import Piece, Pieces
from vision.dice.likeness import Likeness
from vision.dice.table.picture import TablePicture
from vision.dice.table.piece import KnownPiece

DIE = Piece(False, (600, 350), 24, (0, 0), True, odds=3.4, costs=(0, 7, 7, 7, 7, 7))


def picture_of(frame, t=0.0):
    return TablePicture(frame, Placement.flat(CORNERS, 0.9), np.zeros((1, 1), bool), t)


def die_in(picture):
    return KnownPiece(1, DIE, picture.spot_of(DIE), [DIE], 0, Likeness(picture.frame, DIE), 0.0)


def showing(*pips):
    frame = np.full((720, 1280, 3), 90, np.uint8)
    frame[338:362, 588:612] = 230
    for x, y in pips:
        cv2.circle(frame, (600 + 7 * x, 350 + 7 * y), 3, (0, 0, 0), -1)
    return frame


def test_a_die_that_tips_over_where_it_was_first_seen_has_rolled_on():
    one, two = showing((0, 0)), showing((-1, -1), (1, 1))
    die = die_in(picture_of(one))

    assert not die.has_rolled_on(picture_of(one, 0.3))
    assert die.has_rolled_on(picture_of(two, 0.3))


@pytest.mark.parametrize(("lead", "is_there"), [(0.5, False), (4, True)])
def test_a_clear_die_is_gone_once_its_place_shows_no_face_however_alike(lead, is_there):
    die = die_in(picture_of(showing((0, 0))))
    die.likeness = SimpleNamespace(of=lambda *_: 0.65)
    faint = replace(DIE, odds=-1.2, costs=(0, *[lead] * 5))
    reader = SimpleNamespace(reread=lambda *_: Pieces((faint,)))

    assert die.is_still_there(reader, picture_of(showing(), 4)) == is_there


@pytest.mark.parametrize(("odds", "is_there"), [(-10, False), (-3, True)])
def test_bold_points_that_look_the_same_keep_only_a_die_that_could_be_there(odds, is_there):
    frame = np.zeros((720, 1280, 3), np.uint8)
    frame[:, 600:] = 200
    picture = picture_of(frame)
    lying = die_in(picture)
    reader = SimpleNamespace(reread=lambda *_: Pieces((replace(DIE, odds=odds),)))

    assert lying.is_still_there(reader, picture) == is_there

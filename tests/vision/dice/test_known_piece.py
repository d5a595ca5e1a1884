"""Whether a die that was seen still lies there."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tests.companion.perception.boards import CORNERS
from vision.board.geometry import Placement
from vision.dice import Piece, Pieces
from vision.dice.likeness import Likeness
from vision.dice.table.picture import TablePicture
from vision.dice.table.piece import KnownPiece

DIE = Piece(False, (600, 350), 24, (0, 0), True, odds=3.4, costs=(0, 7, 7, 7, 7, 7))


@pytest.mark.parametrize(("odds", "is_there"), [(-10, False), (-3, True)])
def test_bold_points_that_look_the_same_keep_only_a_die_that_could_be_there(odds, is_there):
    frame = np.zeros((720, 1280, 3), np.uint8)
    frame[:, 600:] = 200
    picture = TablePicture(frame, Placement.flat(CORNERS, 0.9), np.zeros((1, 1), bool))
    lying = KnownPiece(1, DIE, picture.spot_of(DIE), [DIE], 0, Likeness(frame, DIE))
    reader = SimpleNamespace(reread=lambda *_: Pieces((replace(DIE, odds=odds),)))

    assert lying.is_still_there(reader, picture) == is_there

"""Finding the board in one picture for a command, with a reason when that fails."""

import argparse

import cv2
import numpy as np

from calibration.finder import LEAST_FIT, best_placed, board_at, find_board, find_near
from calibration.framing import is_too_dark
from companion.perception.contract import Corners, Frame
from companion.system.errors import BadInput
from vision.board.geometry import area, is_clockwise_quadrilateral
from vision.board.view import View
from vision.checkers.doubts import WELL_PLACED

_LEAST_AREA = 80 * 80  # pixels
_PLAIN_FIT = 0.9
_SLIP = 1.5  # points by which a finger may miss a corner


def add_corners_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--corners",
        metavar="X1,Y1,...,X4,Y4",
        help="the playing area's outer corners, clockwise from the top left, if it is not found",
    )


def parse_corners(text: str) -> Corners:
    try:
        x1, y1, x2, y2, x3, y3, x4, y4 = map(float, text.replace(",", " ").split())
    except ValueError:
        raise BadInput(
            f"corners must be eight numbers, x1,y1,...,x4,y4, not {text[:60]!r}"
        ) from None
    return (x1, y1), (x2, y2), (x3, y3), (x4, y4)


def view_within(frame: Frame, corners: Corners) -> View:
    given, size = np.array(corners, np.float64), np.array(frame.shape[1::-1])
    if not (np.abs(given / size - 0.5) < 0.75).all():
        raise BadInput(f"the corners lie outside the picture, which is {size[0]}x{size[1]}")
    if not is_clockwise_quadrilateral(given):
        raise BadInput(
            "the corners must go clockwise: top-left, top-right, bottom-right, bottom-left"
        )
    if area(given) < _LEAST_AREA:
        raise BadInput("the corners enclose too little to be a board")
    return board_at(frame, given)


def locate(frame: Frame, corners: Corners | None) -> View:
    view = view_within(frame, corners) if corners else find_board(frame)
    if view and not corners:
        view = best_placed(frame, view)
    # Given corners are believed even where the points are barely recognised.
    if view and view.fit >= LEAST_FIT / 4:
        return view
    if is_too_dark(frame):
        raise BadInput("the picture is too dark to show a board")
    if corners:
        raise BadInput("there is no backgammon board within those corners")
    raise BadInput("found no backgammon board in the picture; if there is one, give --corners")


def view_by_hand(frame: Frame, corners: Corners) -> View:
    """The board within corners that the players gave. Raises `BadInput` if they are wrong."""
    view = view_within(frame, corners)
    if is_too_dark(frame):
        raise BadInput("the picture is too dark to show a board")
    if view.fit < LEAST_FIT:
        raise BadInput("those corners do not enclose a whole backgammon board")
    # A part of a board can fit well too, but then the search finds the rest of it.
    given = view.placement
    for whole in (find_near(frame, given), find_board(frame) if view.fit < _PLAIN_FIT else None):
        if whole and whole.fit > max(view.fit, WELL_PLACED):
            outline, middle = whole.placement.corners.astype(np.float32), given.corners.mean(0)
            is_same_board = cv2.pointPolygonTest(outline, middle.tolist(), False) >= 0
            if is_same_board and whole.placement.facing_like(given).distance_to(given) > _SLIP:
                raise BadInput("those corners are not the board's: they cut it, or miss it")
    return view

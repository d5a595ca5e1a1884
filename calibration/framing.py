"""What is wrong with the light on a board, or with the camera's aim at it."""

from enum import StrEnum

import cv2
import numpy as np

from vision.layers import MARGIN, Picture, brightest_channel, quantile
from vision.memory import Impression
from vision.view import View

_DARKEST = 40  # the grey level that the brightest parts must reach
_BURNT_OUT = 0.04  # of the playing area
_SMALLEST_PITCH = 20  # pixels
_ROOM = 0.15  # points; a board that is cut off seems to end just at the edge of the picture


class Advice(StrEnum):
    """What would improve the view. Directions are those of the picture."""

    NO_BOARD = "no-board"
    UNKNOWN_BOARD = "unknown-board"  # found, but it needs the backgammon set-up once
    TOO_DARK = "too-dark"
    GLARE = "glare"
    AIM_LEFT = "aim-left"
    AIM_RIGHT = "aim-right"
    AIM_UP = "aim-up"
    AIM_DOWN = "aim-down"
    MOVE_CLOSER = "move-closer"
    MOVE_AWAY = "move-away"
    CHECK_CORNERS = "check-corners"  # no board lies within the corners that were set by hand


def is_too_dark(picture: Picture) -> bool:
    step = max(min(picture.shape[:2]) // 40, 1)
    return quantile(brightest_channel(picture[::step, ::step]), 0.98) < _DARKEST


def _has_glare(canvas: Picture) -> bool:
    """A burnt-out patch wider than any white point or checker."""
    burnt = brightest_channel(~canvas[MARGIN:-MARGIN:4, MARGIN:-MARGIN:4]) <= 3
    wide = cv2.morphologyEx(burnt.astype(np.uint8), cv2.MORPH_OPEN, np.ones((9, 9), np.uint8))
    return bool(wide.mean() > _BURNT_OUT)


def advice_on(view: View) -> list[Advice]:
    corners, room = view.placement.corners, _ROOM * view.placement.pitch
    left, top = corners.min(0) < room
    right, bottom = corners.max(0) > np.array(view.shape[1::-1]) - room
    too_close = (left and right) or (top and bottom)
    found = {
        Advice.TOO_DARK: is_too_dark(view.as_shot),
        Advice.GLARE: _has_glare(view.as_shot),
        Advice.MOVE_AWAY: too_close,
        Advice.AIM_LEFT: left and not too_close,
        Advice.AIM_RIGHT: right and not too_close,
        Advice.AIM_UP: top and not too_close,
        Advice.AIM_DOWN: bottom and not too_close,
        Advice.MOVE_CLOSER: view.placement.pitch < _SMALLEST_PITCH,
    }
    return [advice for advice, applies in found.items() if applies]


class Adviser:
    def advice(
        self, view: View, impression: Impression | None, t: float, *, is_steady: bool
    ) -> tuple[Advice, ...]:
        return tuple(advice_on(view))

"""What is wrong with the light on a board, or with the camera's aim at it."""

from enum import StrEnum

import cv2
import numpy as np

from vision.layers import MARGIN, Picture, brightest_channel, quantile
from vision.view import View

_DARKEST = 40  # the grey level that the brightest parts must reach
_BURNT_OUT = 0.12  # of the playing area
_SMALLEST_PITCH = 20  # pixels
_CROPPED = 0.15  # points


class Flaw(StrEnum):
    TOO_DARK = "too-dark"
    GLARE = "glare"
    AIM_LEFT = "aim-left"
    AIM_RIGHT = "aim-right"
    AIM_UP = "aim-up"
    AIM_DOWN = "aim-down"
    MOVE_CLOSER = "move-closer"
    MOVE_AWAY = "move-away"


def is_too_dark(picture: Picture) -> bool:
    step = max(min(picture.shape[:2]) // 40, 1)
    return quantile(brightest_channel(picture[::step, ::step]), 0.98) < _DARKEST


def _has_glare(canvas: Picture) -> bool:
    """A burnt-out patch wider than any white point or checker."""
    burnt = brightest_channel(~canvas[MARGIN:-MARGIN:4, MARGIN:-MARGIN:4]) <= 3
    wide = cv2.morphologyEx(burnt.astype(np.uint8), cv2.MORPH_OPEN, np.ones((9, 9), np.uint8))
    return bool(wide.mean() > _BURNT_OUT)


def flaws(view: View) -> list[Flaw]:
    corners, slack = view.placement.corners, _CROPPED * view.placement.pitch
    left, top = corners.min(0) < -slack
    right, bottom = corners.max(0) > np.array(view.shape[1::-1]) + slack
    too_close = (left and right) or (top and bottom)
    found = {
        Flaw.TOO_DARK: is_too_dark(view.canvas),
        Flaw.GLARE: _has_glare(view.canvas),
        Flaw.MOVE_AWAY: too_close,
        Flaw.AIM_LEFT: left and not too_close,
        Flaw.AIM_RIGHT: right and not too_close,
        Flaw.AIM_UP: top and not too_close,
        Flaw.AIM_DOWN: bottom and not too_close,
        Flaw.MOVE_CLOSER: view.placement.pitch < _SMALLEST_PITCH,
    }
    return [flaw for flaw, applies in found.items() if applies]

"""The picture that is kept with a warning: cut to the board, with the checkers involved ringed."""

from collections.abc import Iterable

import cv2
import numpy as np

from companion.perception.contract import Corners, Frame, SeenChecker, Sight
from companion.runtime.viewer import as_jpeg
from referee.rules.position import Spot

_MARGIN = 0.08  # of the board's size
_RING_RADIUS = 1.35  # of a checker's
_RING_LAYERS = ((255, 255, 255), 0.42), ((28, 38, 224), 0.24)  # colour, and width in radii


def warning_jpeg(frame: Frame, sight: Sight | None, involved: Iterable[Spot]) -> bytes:
    """The whole frame, if no board was found in it."""
    if sight is None or sight.outline is None:
        return as_jpeg(frame)
    corners = np.array(sight.outline)
    margin = _MARGIN * np.ptp(corners, axis=0)
    left, top = np.maximum(corners.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.maximum(corners.max(axis=0) + margin, 0).astype(int)
    picture = frame[top:bottom, left:right].copy()
    if picture.size == 0:
        return as_jpeg(frame)
    for checker in involved_checkers(sight, involved):
        centre = round(checker.centre[0] - left), round(checker.centre[1] - top)
        radius = round(_RING_RADIUS * checker.radius)
        for colour, width in _RING_LAYERS:
            thickness = max(round(width * checker.radius), 1)
            cv2.circle(picture, centre, radius, colour, thickness, cv2.LINE_AA)
    return as_jpeg(picture)


def involved_checkers(sight: Sight, involved: Iterable[Spot]) -> list[SeenChecker]:
    """On each spot, the one that a hand put there last: the nearest to the board's middle line."""
    if (outline := sight.outline) is None:
        return []
    piles = (
        [checker for checker in sight.checkers if Spot(checker.side, checker.point) == spot]
        for spot in involved
    )
    return [min(pile, key=lambda one: _from_middle(one, outline)) for pile in piles if pile]


def _from_middle(checker: SeenChecker, outline: Corners) -> float:
    a, b, c, d = (complex(*corner) for corner in outline)
    left, right = (a + d) / 2, (b + c) / 2
    return abs(((complex(*checker.centre) - left) * (right - left).conjugate()).imag)

"""Checks faint marks against the board itself: a bare point looks like the others of its colour.

The base of a white point can pass for a checker, and a checker on a point of its own colour can
all but vanish. The reader sees too little of the board at once to make this comparison.
"""

from dataclasses import replace

import cv2
import numpy as np

from vision.board.geometry import COLUMNS_IN_A_HALF, project
from vision.board.view import View
from vision.checkers.marks import Marks
from vision.layers import Array, quantile

_FAINT = 3.5  # log-odds, either way
_ON_A_POINT = (0.35, 1.0)  # from the middle line, where the base is 1
_CLEAR_OF_MARKS = 17  # pixels
_PATCH = (27, 19)  # a checker's width, and not so long as to show its neighbours
_LEEWAY = 2
# Fitted by logistic regression on generated boards: the weights of the reader's own odds and of the
# comparison, and the odds of a board's checkers above which a faint mark is out of place there.
_OWN_WEIGHT, _COMPARISON_WEIGHT, _USUAL_CHECKER = 1.5, 1.6, 4.5


def _patch(canvas: Array, place: Array, leeway: int = 0) -> Array:
    size = _PATCH[0] + 2 * leeway, _PATCH[1] + 2 * leeway
    return np.log(cv2.getRectSubPix(canvas, size, place.tolist(), None, cv2.CV_32F) + 20)


def _difference(canvas: Array, place: Array, others: Array) -> float:
    """From the most alike of the `others`, whatever the light on each."""
    patch = _patch(canvas, place)
    patch -= patch.mean()
    windows = (_patch(canvas, other, _LEEWAY) for other in others)
    least = min(cv2.matchTemplate(it - it.mean(), patch, cv2.TM_SQDIFF).min() for it in windows)
    return float(np.sqrt(max(least, 0) / patch.size + 1e-4))


def _on_like_points(view: View, half: int, x: float, y: float) -> Array:
    """The same spot on each other point of that row and colour, on the canvas."""
    across = half * COLUMNS_IN_A_HALF + x + np.arange(-10, 11, 2)
    across = np.delete(across, 5)
    halves, offsets = np.divmod(across[(across > 0) & (across < 12)], COLUMNS_IN_A_HALF)
    to_canvas = view.placement.halves_to_canvas
    spots = zip(halves.astype(int), offsets, strict=True)
    return np.array([project(to_canvas[side], np.array([at, y])) for side, at in spots])


def compared_with_bare_points(view: View, marks: Marks) -> Marks:
    """A faint mark gains if it looks more like a checker than a bare point, and else loses."""
    half, measured = view.placement.measure(marks.places)
    x, y = measured.T
    on_a_point = (x > 0) & (x < COLUMNS_IN_A_HALF) & (np.digitize(np.abs(y), _ON_A_POINT) == 1)
    checkers = marks.places[~marks.upper & (marks.odds > _FAINT)]
    taken, odds = marks.places[marks.odds > 0], marks.odds.copy()
    for index in np.flatnonzero(on_a_point & ~marks.upper & (np.abs(marks.odds) < _FAINT)):
        spots = _on_like_points(view, half[index], x[index], y[index])
        gaps = np.linalg.norm(spots[:, None] - taken, axis=-1).min(1, initial=np.inf)
        bare, place = spots[gaps > _CLEAR_OF_MARKS], marks.places[index]
        if len(bare) and len(checkers):
            from_bare, from_checker = (
                _difference(view.canvas, place, it) for it in (bare, checkers)
            )
            plainness = max(quantile(marks.odds[marks.odds > 0], 0.2) - _USUAL_CHECKER, 0)
            fitted = _OWN_WEIGHT * odds[index] - plainness
            fitted += _COMPARISON_WEIGHT * np.log(from_bare / from_checker)
            odds[index] += np.clip(fitted - odds[index], -_FAINT, _FAINT)
    return replace(marks, odds=odds, compared=odds != marks.odds)

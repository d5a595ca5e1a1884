"""Finds where the board's points cannot be seen, whatever hides them, with no earlier picture.

Every second point of a row is painted alike. Where one holds no checker and yet looks unlike its
fellows, something covers it or glare has washed it out. A shadow leaves the pattern as it was.
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.board.geometry import COLUMNS_IN_A_HALF, project
from vision.checkers.places import BAR, COLUMNS
from vision.checkers.reading import Reading
from vision.checkers.regions import row_lengths
from vision.layers import CANVAS, Array

_ACROSS = 8  # samples over a point's width
_LINES = 3  # of samples in a stretch, which is about half a checker long
_STRETCHES = 7
_FROM_BASE = np.linspace(0.04, 0.67, _LINES * _STRETCHES)
_CHECKER_REACH = 13  # pixels from its middle
_FAINT = 0.4  # of its fellows' contrast; a pattern much weaker than this is none
_PLAINLY_ALIKE = 0.7
_UNLIKE = 0.3
_NEXT_CHECKERS = 0.4  # how far past the end of a row the board must be seen


def _sample_places(reading: Reading) -> Array:
    """On the canvas, for each row, column, line and place across."""
    x = (np.arange(COLUMNS_IN_A_HALF * _ACROSS) + 0.5) / _ACROSS
    y = np.concatenate([_FROM_BASE - 1, 1 - _FROM_BASE])
    grid = np.stack(np.meshgrid(x, y), -1)
    halves = [project(matrix, grid) for matrix in reading.view.placement.halves_to_canvas]
    return np.asarray(np.concatenate(halves, 1), np.float32)


def _by_stretch(samples: Array) -> Array:
    """Arranged by row, pair of points, which of the two, stretch, line, and place across."""
    split = samples.reshape(2, _STRETCHES, _LINES, COLUMNS // 2, 2, _ACROSS, -1)
    return split.transpose(0, 3, 4, 1, 2, 5, 6)


def _unit(vectors: Array, least: Array | float) -> Array:
    return np.asarray(vectors / np.sqrt((vectors**2).sum(-1, keepdims=True) + least**2))


def _unlike_stretches(reading: Reading) -> Array:
    """For each point and stretch: it is bare, its fellows agree, and it does not."""
    places = _sample_places(reading)
    taken = np.zeros(CANVAS[::-1], np.uint8)
    for centre in reading.marks.places[reading.marks.odds > 0].round().astype(int).tolist():
        cv2.circle(taken, centre, _CHECKER_REACH, (1,), -1)
    colours, under = (
        _by_stretch(cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR))
        for picture in (cv2.blur(reading.view.canvas, (3, 3)), taken)
    )
    shown = _by_stretch(reading.view.placement.in_picture(places, reading.view.shape))
    bare = (shown & (under == 0))[..., 1:-1, :].all((-1, -2, -3))
    light = np.log(colours + np.float32(15))
    light -= light.mean(-2, keepdims=True)
    looks = light.reshape(*bare.shape, -1) * bare[..., None]
    usual = np.linalg.norm(looks, axis=-1).sum(1) / np.maximum(bare.sum(1), 1)
    looks = _unit(looks, _FAINT * usual[:, None, ..., None] + 0.05)
    likeness = (looks * _unit(looks.sum(1, keepdims=True) - looks, 0.3)).sum(-1)
    is_known = ((likeness > _PLAINLY_ALIKE) & bare).sum(1, keepdims=True) >= 2
    return np.asarray(bare & is_known & (likeness < _UNLIKE)).reshape(BAR, _STRETCHES)


def obscured_points(reading: Reading) -> Array:
    """For each place: whether a checker could be there, unseen, at the end of its row."""
    near_row = _FROM_BASE[::_LINES] < row_lengths(reading)[:BAR, None] + _NEXT_CHECKERS
    unlike = _unlike_stretches(reading)
    rows = np.pad(unlike.reshape(2, COLUMNS, _STRETCHES), ((0, 0), (1, 1), (1, 1)))
    # One odd stretch may be a die or a knot in the wood. A cover takes in its neighbours too.
    company = sliding_window_view(rows, (3, 3), (1, 2)).sum((-1, -2)).reshape(unlike.shape)
    return np.append((unlike & near_row & (company >= 3)).any(1), False)

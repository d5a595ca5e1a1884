"""Snaps a roughly placed board onto the points that the reader sees."""

import cv2
import numpy as np

from vision.board.geometry import COLUMNS_IN_A_HALF, Placement, project
from vision.board.view import View
from vision.layers import READER_STRIDE, Array, Reader, cell_centre, probability

_X = np.arange(-1.5, 7.5, 0.125) + 0.0625
_Y = np.arange(-1.25, 1.25, 0.025) + 0.0125
_SHIFTS = np.arange(-1.2, 1.21, 0.05)
_BAND = (0.45, 0.9)  # the part of each row of points that shows them best
_PREFER_STILL = 0.6


def _best_span(phase: Array, field: Array, outer_is_left: bool) -> tuple[float, float]:
    """Where six points begin and end along one row."""
    start, end = _SHIFTS[:, None, None], COLUMNS_IN_A_HALF + _SHIFTS[None, :, None]
    x = ((_X - start) / (end - start) * COLUMNS_IN_A_HALF).astype(np.float32)
    turn = np.float32(2 * np.pi) * (x + 0.5)
    agreement = phase[0] * np.cos(turn) + phase[1] * np.sin(turn) + 0.4 * field
    inside = np.clip(8 * np.minimum(x, COLUMNS_IN_A_HALF - x) + 0.5, 0, 1)
    # Only the outer edge must border on something else: some boards have no bar.
    beyond = (1 - inside) * ((x < 3) == outer_is_left)
    score = (inside * agreement - 0.4 * beyond * field).sum(-1)
    score -= _PREFER_STILL * (_SHIFTS[:, None] ** 2 + _SHIFTS**2)
    first, last = np.unravel_index(score.argmax(), score.shape)
    return float(_SHIFTS[first]), float(COLUMNS_IN_A_HALF + _SHIFTS[last])


def _best_end(field: Array) -> float:
    """Where the field ends, given its profile from the middle line outwards."""
    edges = _Y[_Y > 0] + 0.0125
    return float(edges[np.argmax(np.cumsum(field) - 6 * np.abs(edges - 1))])


def _snap_half(view: View, half: int, maps: Array) -> Array:
    to_canvas = view.placement.halves_to_canvas[half]
    places = project(to_canvas, np.stack(np.meshgrid(_X, _Y), -1))
    cells = ((places - cell_centre(np.zeros(1), READER_STRIDE)) / READER_STRIDE).astype(np.float32)
    sampled = cv2.remap(maps, cells[..., 0], cells[..., 1], cv2.INTER_LINEAR)
    spans, ends = [], []
    for end in (-1, 1):
        band = sampled[(end * _Y > _BAND[0]) & (end * _Y < _BAND[1])].mean(0).T
        spans.append(_best_span(band[:2], band[2], outer_is_left=half == 0))
        outwards = sampled[end * _Y > 0, :, 2][::end]
        ends.append(
            [end * _best_end(outwards[:, np.abs(_X - x) < 1.3].mean(1)) for x in (1.5, 4.5)]
        )
    # Both were measured some way in from the corners.
    x, y = np.array(spans), np.array(ends)
    x = x.mean(0) + (x - x.mean(0)) / np.mean(_BAND)
    y = y.mean(1, keepdims=True) + (y - y.mean(1, keepdims=True)) * 1.5
    corners = np.stack([x, y], -1)[(0, 0, 1, 1), (0, 1, 1, 0)]
    return project(view.placement.from_canvas @ to_canvas, corners)


def snap(view: View) -> Placement:
    """Mends an error of up to one point's width."""
    field = 2 * probability(view.maps[Reader.FIELD]) - 1
    maps = np.stack([view.maps[Reader.PHASE_COS], view.maps[Reader.PHASE_SIN], field], -1)
    maps = (maps * (view.cells.shown & ~view.cover)[..., None]).astype(np.float32)
    snapped = Placement(np.stack([_snap_half(view, half, maps) for half in (0, 1)]))
    return snapped if snapped.is_sound() else view.placement

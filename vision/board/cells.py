"""Masks over the cells of the reader's maps. A spot is a place on the canvas, in its pixels."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.layers import READER_STRIDE, Array

_ARM_CELLS = 40


def is_marked(cells: Array, spot: Array) -> bool:
    """A spot beyond the canvas shares the nearest cell's fate."""
    column, row = np.clip(spot // READER_STRIDE, 0, np.array(cells.shape[::-1]) - 1).astype(int)
    return bool(cells[row, column])


def discs(like: Array, spots: Sequence[Array] | Array, radius: int) -> Array:
    cells = np.zeros(like.shape, np.uint8)
    for x, y in spots:
        cv2.circle(cells, (int(x // READER_STRIDE), int(y // READER_STRIDE)), radius, (1,), -1)
    return cells > 0


def grown(cells: Array, by: int = 1) -> Array:
    square = np.ones((2 * by + 1, 2 * by + 1), np.uint8)
    return np.asarray(cv2.dilate(cells.astype(np.uint8), square) > 0)


def reaching_in(cells: Array) -> Array:
    """The large patches that touch the edge, as an arm does."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cells.astype(np.uint8))
    patches, at_edge = labels.astype(int), np.zeros(len(stats), bool)
    at_edge[patches[[0, -1]]] = at_edge[patches[:, [0, -1]]] = True
    return np.asarray((at_edge & (stats[:, cv2.CC_STAT_AREA] >= _ARM_CELLS))[patches] & cells)

"""What the two networks take in and give out. Training and reading both build on this."""

from enum import IntEnum
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Picture = NDArray[np.uint8]
Maps = NDArray[np.float32]
Array = NDArray[Any]

# The reader sees the playing area upright at this size, whatever its real proportions.
AREA = (336, 288)
MARGIN = 24
CANVAS = (AREA[0] + 2 * MARGIN, AREA[1] + 2 * MARGIN)
READER_STRIDE = 4

FINDER_SIDE = 192
FINDER_STRIDE = 8
FINDER_FILL = 0.75  # how much of its picture an upright board takes up


class Reader(IntEnum):
    """The reader's maps. The first six are log-odds."""

    FLOOR = 0  # the centre of a checker that lies on the board, seen or hidden under another
    UPPER = 1  # the centre of a checker that lies on others
    COVER = 2  # a hand or a cup
    FIELD = 3  # inside one half of the playing area
    ON_BAR = 4
    DARK = 5  # a guess at the colour, from this checker and its neighbours
    PHASE_COS = 6  # an angle that turns once across each point, and is 0 along its middle
    PHASE_SIN = 7
    SHADE = 8  # from here on: a vector that is alike for checkers of one colour


SHADE_SIZE = 4


class Finder(IntEnum):
    """The finder's maps. None changes when the board is turned half round or mirrored."""

    FIELD = 0  # log-odds
    ACROSS = 1  # 0 at the bar, 1 at the outer edge
    ALONG = 2  # 0 on the middle line, 1 at the base of the points
    BAR_COS = 3  # twice the angle of the bar in the picture
    BAR_SIN = 4


def quantile(values: ArrayLike, share: float) -> float:
    """The nearest of the values. Many times faster than numpy's for a few of them."""
    flat = np.ravel(values)
    rank = round(share * (len(flat) - 1))
    return float(np.partition(flat, rank)[rank])


def brightest_channel(picture: Array) -> Array:
    return np.asarray(np.maximum(np.maximum(picture[..., 0], picture[..., 1]), picture[..., 2]))


def brightening(picture: Array) -> float:
    """The gain that brings a dim picture to the level that the networks know."""
    bright = quantile(brightest_channel(picture[::8, ::8]), 0.97)
    return min(max(215 / max(bright, 1), 1), 6)


def to_input(picture: Array, gain: float = 1) -> Maps:
    bright = cv2.convertScaleAbs(picture, alpha=gain)
    return np.asarray(bright.transpose(2, 0, 1), np.float32, order="C") * np.float32(1 / 64) - 2


def probability(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))))


def cell_centre(index: Array, stride: int) -> Array:
    """The pixel that a cell of a map describes, midway between a picture and its mirror image."""
    return np.asarray(index * stride + (stride - 1) / 2)


def cell_of(places: Array) -> tuple[Array, Array]:
    """Rows and columns in the reader's maps, for places on the canvas."""
    column, row = (places // READER_STRIDE).astype(int).T
    return row, column

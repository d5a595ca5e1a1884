"""Picks the checkers, and the things that might be checkers, out of the reader's maps."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.view import View
from vision.checkers.colours import looks_of
from vision.layers import READER_STRIDE, Array, Maps, Reader, cell_centre, probability, quantile

FAINTEST = -6.0  # log-odds
_CLOSEST = 13  # pixels between two checkers of one layer; a checker is about 24 across
_WIDEST = 33
_OVERLAPPING = 5.0  # log-odds
_MOST = 150
_AROUND = np.indices((4, 4)).reshape(2, -1) - 1


@dataclass(frozen=True, eq=False)
class Marks:
    """One row for each possible checker."""

    places: Array  # on the canvas
    odds: Array  # log-odds that it is a checker
    upper: Array  # whether it lies on others
    on_bar: Array  # log-odds
    dark: Array  # log-odds, from the reader alone
    looks: Array  # what its colour is told by
    compared: Array  # whether its odds allow for how this board's points and checkers look

    def __len__(self) -> int:
        return len(self.odds)


def _peaks(layer: Array) -> tuple[Array, Array, Array, Array]:
    """Rows and columns of the cells round each peak, their weights, and the peaks' log-odds."""
    blocks = np.pad(layer, 1, constant_values=-30)
    blocks = (blocks[1:-1, 1:-1] + blocks[2:, 1:-1] + blocks[1:-1, 2:] + blocks[2:, 2:]) / 4
    highest = cv2.dilate(blocks, np.ones((3, 3), np.uint8))
    row, column = np.nonzero((blocks >= highest) & (blocks > FAINTEST))
    order = np.argsort(-blocks[row, column])[:_MOST]
    row, column = row[order], column[order]
    rows = np.clip(row[:, None] + _AROUND[0], 0, layer.shape[0] - 1)
    columns = np.clip(column[:, None] + _AROUND[1], 0, layer.shape[1] - 1)
    weights = probability(layer[rows, columns])
    return rows, columns, weights / weights.sum(1, keepdims=True), blocks[row, column]


def _apart(places: Array) -> Array:
    """Which places are not too close to an earlier one that is kept."""
    close = np.triu(np.linalg.norm(places[:, None] - places, axis=-1) < _CLOSEST, 1)
    kept = np.ones(len(places), bool)
    for index in np.flatnonzero(close.any(1)):
        if kept[index]:
            kept &= ~close[index]
    return kept


def _overlaps(places: Array, odds: Array) -> Array:
    """Which places lie nearer to a likelier one than this set's checkers can."""
    distances = np.linalg.norm(places[:, None] - places, axis=-1) + np.diag(
        np.full(len(odds), np.inf)
    )
    nearest = distances[odds > 2][:, odds > 2].min(1, initial=np.inf)
    touching = nearest[nearest < _WIDEST]
    closest = 0.75 * quantile(touching, 0.5) if len(touching) > 3 else _CLOSEST
    return np.asarray(((distances < closest) & (odds[:, None] < odds)).any(1))


def _layer(maps: Maps, layer: Reader) -> tuple[Array, Array, Array]:
    rows, columns, weights, odds = _peaks(maps[layer])
    centres = np.stack([(columns * weights).sum(1), (rows * weights).sum(1)], 1)
    places = cell_centre(centres, READER_STRIDE)
    values = (maps[:, rows, columns] * weights).sum(-1).T
    kept = _apart(places)
    return (
        places[kept],
        odds[kept] - _OVERLAPPING * _overlaps(places[kept], odds[kept]),
        values[kept],
    )


def find_marks(view: View) -> Marks:
    floor, upper = _layer(view.maps, Reader.FLOOR), _layer(view.maps, Reader.UPPER)
    places, odds, values = (np.concatenate(pair) for pair in zip(floor, upper, strict=True))
    return Marks(
        places,
        odds.astype(np.float64),
        np.arange(len(odds)) >= len(floor[1]),
        values[:, Reader.ON_BAR],
        values[:, Reader.DARK],
        looks_of(view.canvas, places, values),
        np.zeros(len(odds), bool),
    )

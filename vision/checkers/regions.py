"""The part of the board that each place's checkers take up, with room for one more."""

import numpy as np

from vision.board.geometry import COLUMNS_IN_A_HALF
from vision.board.view import Cells
from vision.checkers.places import BAR, COLUMNS, PLACES
from vision.checkers.reading import Reading
from vision.layers import Array

_CHECKER = 0.18  # where the board is 2 from base to base
_NO_ROOM = 1.2 * _CHECKER
_COVERED_CELLS = 4
_WIDTH = 0.3  # from the middle of a point: its neighbours' checkers stay outside


def row_lengths(reading: Reading) -> Array:
    """How far from the base each point's checkers reach."""
    _, measured = reading.view.placement.measure(reading.marks.places[reading.seen])
    places, y = reading.shares[reading.seen].argmax(1), measured[:, 1]
    lengths = np.zeros(PLACES)
    np.maximum.at(lengths, places, np.where(places < COLUMNS, 1 + y, 1 - y) + _CHECKER / 2)
    return lengths


def blocked_rows(reading: Reading) -> Array:
    """For each place: whether the row across from it leaves no room for another checker."""
    gaps = 2 - row_lengths(reading)[:BAR].reshape(2, COLUMNS).sum(0)
    return np.append(np.tile(gaps < _NO_ROOM, 2), False)


def place_of_cells(cells: Cells, lengths: Array) -> Array:
    """Each cell's place, or -1 where nothing would tell of a checker."""
    middle = cells.in_field & (np.abs(cells.x % 1 - 0.5) < _WIDTH)
    top = middle & (1 + cells.y < lengths[cells.column] + _CHECKER)
    bottom = middle & (1 - cells.y < lengths[cells.column + COLUMNS] + _CHECKER)
    from_bar = np.where(cells.half, cells.x, COLUMNS_IN_A_HALF - cells.x)
    bar = (from_bar < 0.08) & (np.abs(cells.y) < 0.9)
    nearer_bottom = bottom & (~top | (cells.y > 0))
    return np.select([bar, nearer_bottom, top], [BAR, cells.column + COLUMNS, cells.column], -1)


def cells_in_each(regions: Array, chosen: Array) -> Array:
    return np.bincount(regions[chosen] + 1, minlength=PLACES + 1)[1:]


def hidden_places(cells: Cells, regions: Array, covered: Array) -> Array:
    """For each place: whether it is covered, or mostly outside the picture."""
    cut_off = cells_in_each(regions, ~cells.shown) > cells_in_each(regions, regions >= 0) * 0.6
    return np.asarray(cut_off | (cells_in_each(regions, covered) >= _COVERED_CELLS))

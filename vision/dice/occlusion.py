"""Doubts a die that lies on a checker. The board's reader sees that better than a crop shows it."""

from dataclasses import replace

import numpy as np

from vision.board.view import CELLS, View
from vision.dice.pieces import Piece, Pieces, flattened
from vision.layers import AREA, MARGIN, Reader

_UNDER = 7.0  # canvas pixels, or about a quarter of a checker, from the die's foot
_SEEN = 0.0  # the odds of a checker


def _doubted(die: Piece, view: View) -> Piece:
    foot = (np.array(die.place) + 1) / 2 * AREA + MARGIN - 0.5
    near = np.hypot(*np.moveaxis(CELLS - foot, -1, 0)) < _UNDER
    odds = float(view.maps[Reader.FLOOR][near].max(initial=-np.inf))
    if odds <= max(_SEEN, die.cocked):
        return die
    prior, leaning = die.finder_odds
    costs = flattened(np.exp(-np.array(die.costs)), odds)
    return replace(die, costs=costs, cocked=odds, finder_odds=(prior, leaning + odds - die.cocked))


def with_checkers_under(pieces: Pieces, view: View) -> Pieces:
    """The pieces, with each die on a checker marked as cocked. Both must be of one placement."""
    return Pieces(
        tuple(_doubted(it, view) if it.on_field and not it.is_cube else it for it in pieces.all)
    )

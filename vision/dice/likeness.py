"""Whether a piece's place still looks as it did, which needs no network."""

import cv2
import numpy as np

from vision.dice.pieces import Piece
from vision.layers import Array, Picture

_SPAN = 1.4  # edges
_SIDE = 14  # pixels; so few that a camera's noise is averaged away
_LEEWAY = 2  # of those, for a camera that shakes
_UNCHANGED = 0.08  # of the contrast


def _patch(picture: Picture, piece: Piece, side: int) -> Array:
    span = max(round(piece.size * _SPAN * side / _SIDE), 2)
    patch = cv2.getRectSubPix(picture, (span, span), piece.centre)
    return np.asarray(cv2.resize(patch, (side, side), interpolation=cv2.INTER_AREA), np.float32)


class Likeness:
    """A small template of a piece, to match against later pictures."""

    def __init__(self, picture: Picture, piece: Piece) -> None:
        self._patch = _patch(picture, piece, _SIDE)

    def is_unchanged(self, picture: Picture, piece: Piece) -> bool:
        """Whether not even one pip differs, which a correlation would hardly notice."""
        difference = cv2.absdiff(_patch(picture, piece, _SIDE), self._patch).max()
        return bool(difference < _UNCHANGED * np.ptp(self._patch))

    def of(self, picture: Picture, piece: Piece) -> float:
        """A correlation, with `piece` where it should be in this later picture."""
        later = _patch(picture, piece, _SIDE + 2 * _LEEWAY)
        return float(cv2.matchTemplate(later, self._patch, cv2.TM_CCOEFF_NORMED).max())

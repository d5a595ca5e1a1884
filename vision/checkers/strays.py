"""Things that look like checkers and lie in no row: a play under way, or a maker's mark."""

import cv2
import numpy as np

from vision.checkers.places import BAR, COLUMNS
from vision.checkers.reading import Reading
from vision.layers import Array

_GAP = 0.42  # between two middles, or from the base, where the board is 2 from base to base
_MIDDLE = 0.5  # marks lie no further than this from the middle line
_TURN = np.exp(2j * np.pi * np.arange(16) / 16)
_FACE_AND_SURROUNDINGS = np.stack([np.r_[3 * _TURN[::2], 7 * _TURN[1::2]], 19 * _TURN])
_SAME_COLOUR = 0.16  # in logarithms of the light


def strays(reading: Reading) -> Array:
    """Which marks are counted on a point, and are well apart from its row."""
    _, measured = reading.view.placement.measure(reading.marks.places)
    places, y = reading.shares.argmax(1), measured[:, 1]
    from_base = np.where(places < COLUMNS, 1 + y, 1 - y)
    found = np.zeros(len(places), bool)
    for place in set(places[reading.seen].tolist()) - {BAR}:
        row = np.flatnonzero(reading.seen & (places == place))
        row = row[np.argsort(from_base[row])]
        found[row] = np.cumsum(np.diff(from_base[row], prepend=0) > _GAP) > 0
    return np.asarray(found & (np.abs(y) < _MIDDLE))


def has_the_fields_colour(reading: Reading) -> Array:
    """Which marks are of one colour with what lies round them, as an embossed logo is."""
    spots = reading.marks.places @ (1, 1j)
    if not len(spots):
        return np.zeros(0, bool)
    where = spots[:, None] + _FACE_AND_SURROUNDINGS.ravel()
    x, y = where.real.astype(np.float32), where.imag.astype(np.float32)
    samples = cv2.remap(reading.view.canvas, x, y, cv2.INTER_LINEAR).reshape(len(spots), 2, -1, 3)
    light = np.log(np.median(samples, 2) + 20.0)
    return np.asarray(np.abs(light[:, 0] - light[:, 1]).max(1) < _SAME_COLOUR)

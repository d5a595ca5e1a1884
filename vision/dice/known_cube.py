"""Learns the faces of this table's cube from the turns that are settled, and tells it from others.

A cube's number is always printed the same, so a later view is matched against the learnt ones at
every angle. That also learns a logo, as the face of a cube in the middle.
"""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np
from pydantic import TypeAdapter

from vision.dice.examples import Example, StoredExample, StoredExamples, colour_gap
from vision.dice.faces import body_colour
from vision.dice.filters import as_picture
from vision.dice.layers import CROP
from vision.dice.pieces import CLEAR, CUBE_FACES, Piece
from vision.layers import Array

_VIEWS_OF_A_FACE = 2
_PRINT, _WITH_LEEWAY = slice(13, 27), slice(10, 30)  # of a crop
_TURNS = [cv2.getRotationMatrix2D(((CROP - 1) / 2,) * 2, angle, 1) for angle in range(0, 360, 15)]
# Correlations.
_ANOTHER_FACE, _SAME_FACE, _SAME_VIEW = 0.74, 0.94, 0.98
# In nats.
_FOR_A_FACE = 4.0
_FOR_A_MATCH, _FOR_ANOTHER_COLOUR = 2.0, 4.0  # on the odds that it is the cube
_MOST_LEAD = 4.0  # too little to call a wrong number by, since a lesson can be wrong


def _detail(crop: bytes) -> Array:
    grey = cv2.cvtColor(as_picture(crop), cv2.COLOR_BGR2GRAY).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 1) - cv2.GaussianBlur(grey, (0, 0), 3))


@lru_cache(maxsize=8 * _VIEWS_OF_A_FACE * len(CUBE_FACES))
def _likeness(crop: bytes, learnt: bytes) -> float:
    detail, printed = _detail(crop), _detail(learnt)[_PRINT, _PRINT]
    turned = (cv2.warpAffine(detail, turn, (CROP, CROP)) for turn in _TURNS)
    windows = (each[_WITH_LEEWAY, _WITH_LEEWAY] for each in turned)
    return max(float(cv2.matchTemplate(it, printed, cv2.TM_CCOEFF_NORMED).max()) for it in windows)


class KnownCube:
    def __init__(self) -> None:
        self._examples: list[Example] = []

    def learn(self, cube: Piece, face: int) -> None:
        """The game says that it should show `face`. A cube of another colour replaces the last."""
        if not cube.crop or cube.costs[CUBE_FACES.index(face)] > CLEAR:
            return  # the players may have left it showing another
        known = [] if self._is_of_another_colour(cube) else self._examples
        same = [it for it in known if it.face == face]
        if all(_likeness(cube.crop, it.crop) < _SAME_VIEW for it in same):
            same = [*same, Example(cube.crop, face)][-_VIEWS_OF_A_FACE:]
        self._examples = [*(it for it in known if it.face != face), *same]

    def corrected(self, cube: Piece) -> Piece:
        """Surer of a face that it knows, and less sure of a faint thing that is not like it."""
        if not (self._examples and cube.crop) or min(cube.odds, cube.lead) > _MOST_LEAD:
            return cube
        if self._is_of_another_colour(cube) and not cube.is_clear:
            return replace(cube, odds=cube.odds - _FOR_ANOTHER_COLOUR)
        gains = np.array([self._gain(cube.crop, face) for face in CUBE_FACES])
        if gains.max() <= 0:  # it may only be off centre
            return cube
        costs = np.subtract(cube.costs, gains)
        costs = np.minimum(costs - costs.min(), np.maximum(cube.costs, _MOST_LEAD))
        odds = cube.odds + _FOR_A_MATCH * float(gains.max()) / _FOR_A_FACE
        return replace(cube, odds=odds, costs=tuple(costs.tolist()))

    def _gain(self, crop: bytes, face: int) -> float:
        alike = [_likeness(crop, it.crop) for it in self._examples if it.face == face]
        if not alike:
            return 0.0
        return float(np.interp(max(alike), (_ANOTHER_FACE, _SAME_FACE), (-1, 1))) * _FOR_A_FACE

    def _is_of_another_colour(self, cube: Piece) -> bool:
        colours = (body_colour(as_picture(it.crop)) for it in self._examples)
        return all(colour_gap(cube.colour, colour) >= 1 for colour in colours)

    def to_data(self) -> StoredExamples:
        return [example.to_data() for example in self._examples]

    @classmethod
    def from_data(cls, data: object) -> "KnownCube":
        """Raises `ValueError` if `data` is not what `to_data` gives."""
        known, stored = cls(), TypeAdapter(list[StoredExample]).validate_python(data)
        known._examples = [it.example(CUBE_FACES) for it in stored]
        return known

"""Labelled crops of a table's dice and cube, and how they are stored.

Pictures are stored, not features, so that what was learnt outlasts a change of weights.
"""

import base64
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel, Field

from vision.dice.filters import as_picture
from vision.dice.layers import CROP

_SAME_MAKE = 32.0  # in CIELAB
_COLOUR_WEIGHTS = (0.6, 1, 1)  # shadow changes lightness more than hue

StoredExamples = list[dict[str, str | int]]


class Example(NamedTuple):
    crop: bytes
    face: int  # the number on top

    def to_data(self) -> dict[str, str | int]:
        return {"png": crop_to_text(self.crop), "face": self.face}


class StoredExample(BaseModel):
    png: str = Field(max_length=20_000)
    face: int

    def example(self, faces: tuple[int, ...]) -> Example:
        """Raises `ValueError` unless it is a crop of one of these faces."""
        if self.face not in faces:
            raise ValueError(f"a stored face is {self.face}, which is none of {faces}")
        return Example(crop_from_text(self.png), self.face)


def crop_to_text(crop: bytes) -> str:
    return base64.b64encode(cv2.imencode(".png", as_picture(crop))[1].tobytes()).decode()


def crop_from_text(text: str) -> bytes:
    """Raises `ValueError` if it is none."""
    encoded = np.frombuffer(base64.b64decode(text), np.uint8)
    crop = cv2.imdecode(encoded, cv2.IMREAD_COLOR) if len(encoded) else None
    if crop is None or crop.shape != (CROP, CROP, 3):
        raise ValueError(f"a stored piece is no picture of {CROP} by {CROP} pixels")
    return crop.tobytes()


def colour_gap(one: ArrayLike, other: ArrayLike) -> float:
    """Between two bodies' colours in CIELAB: under 1 for pieces of one make."""
    return float(np.linalg.norm(np.subtract(one, other) * _COLOUR_WEIGHTS)) / _SAME_MAKE

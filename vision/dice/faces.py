"""Reads the top face of one die or cube, from crops of the original picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice.layers import CROP, CROP_SPAN, CUBE_ZOOM, Face, Fit, crops_to_input
from vision.dice.networks import FACE_READER, Network
from vision.dice.pieces import flattened
from vision.dice.plane import Plane, rotation
from vision.layers import Array, Picture

DIE = slice(Face.DIE_1, Face.DIE_6 + 1)
NUMBERS = slice(Face.CUBE_2, Face.CUBE_64 + 1)
CUBE = slice(Face.CUBE_2, Face.LOGO + 1)

# Each crop of a piece is turned (radians) and scaled a little differently.
MOST_CROPS = 7
_DIE_CROPS = [(0, 1), (0.2, 0.94), (-0.2, 1.06), (0.4, 1), (-0.4, 0.97), (0.1, 1.1), (-0.1, 0.9)]
_CUBE_CROPS = [(2.4 * index, CUBE_ZOOM + 0.06 * (index % 3)) for index in range(MOST_CROPS)]
_SMALLEST_CUBES = (0.3, 0.44)  # points: from none to many
_SMALLEST_WITH_LOGOS = (0.45, 0.7)
_TOO_SMALL = 8.0  # nats
_FOR_A_LOGO = 1.5  # nats; a cube lies centred, logo up, more often at a table than in training
_TEMPERATURE = 1.15  # real dice are less like the generated ones than those are like each other
_BODY = slice(round(CROP / 2 * (1 - 0.75 / CROP_SPAN)), round(CROP / 2 * (1 + 0.75 / CROP_SPAN)), 2)


@dataclass(frozen=True, eq=False)
class FaceReading:
    """The face reader's answer for one piece, averaged over its crops."""

    scores: Array  # for each `Face`
    cocked: float
    place: Array  # where the reader would have centred the crop
    size: float
    crop: Picture  # the first that was read

    @property
    def colour(self) -> tuple[float, float, float]:
        return body_colour(self.crop)

    def odds_of(self, faces: slice) -> float:
        others = np.concatenate([self.scores[: faces.start], self.scores[faces.stop :]])
        return float(np.logaddexp.reduce(self.scores[faces]) - np.logaddexp.reduce(others))

    def costs(self, faces: slice, unreadable: float) -> tuple[float, ...]:
        chances = np.exp((self.scores[faces] - self.scores[faces].max()) / _TEMPERATURE)
        return flattened(chances, unreadable)


def body_colour(crop: Picture) -> tuple[float, float, float]:
    """The colour of a piece's top face, in CIELAB."""
    pixels = np.sort(crop[_BODY, _BODY].reshape(-1, 3), axis=0)
    middle = pixels[len(pixels) // 2] * np.float32(1 / 255)
    lightness, red, yellow = cv2.cvtColor(middle[None, None], cv2.COLOR_BGR2Lab).ravel().tolist()
    return lightness, red, yellow


def read_face(
    picture: Picture,
    plane: Plane,
    place: Array,
    size: float,
    is_cube: bool,
    crops: int = 1,
    network: Network = FACE_READER,
) -> FaceReading:
    """`is_cube` is a guess that only chooses the crops: the answer may still be either."""
    bearing = plane.bearing(place)
    turns, zooms = np.array((_CUBE_CROPS if is_cube else _DIE_CROPS)[:crops]).T
    axes = [rotation(bearing + turn) * size * zoom for turn, zoom in zip(turns, zooms, strict=True)]
    pictures = np.stack([plane.crop(picture, place, edges) for edges in axes])
    outputs = np.stack([network(crop).ravel() for crop in crops_to_input(pictures)])
    steps = [edges @ fit[Fit.RIGHT : Fit.SIZE] for edges, fit in zip(axes, outputs, strict=True)]
    mean = outputs.mean(0, np.float64)
    growth = float(mean[Fit.SIZE] + np.log(zooms).mean())
    size *= float(np.exp(min(max(growth, -0.4), 0.4)))
    # A crop does not show how large a thing is. A blurred six can look like a cube's lettering.
    mean[NUMBERS] -= np.interp(size, _SMALLEST_CUBES, (_TOO_SMALL, 0))
    mean[Face.LOGO] -= np.interp(size, _SMALLEST_WITH_LOGOS, (_TOO_SMALL, -_FOR_A_LOGO))
    return FaceReading(
        mean[: len(Face)],
        float(mean[Fit.COCKED]),
        place + sum(steps) / crops,
        size,
        pictures[0],
    )

"""Reads the top face of one die or cube, from crops of the original picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice.layers import CROP, CROP_SPAN, Face, Fit, crops_to_input
from vision.dice.networks import run_face_reader
from vision.dice.plane import Plane, rotation
from vision.layers import Array, Picture, probability

DIE = slice(Face.DIE_1, Face.DIE_6 + 1)
NUMBERS = slice(Face.CUBE_2, Face.CUBE_64 + 1)
CUBE = slice(Face.CUBE_2, Face.LOGO + 1)

# Each crop of a piece is turned (radians) and scaled a little differently.
_VARIATIONS = (
    (0, 1),
    (0.2, 0.94),
    (-0.2, 1.06),
    (0.4, 1.03),
    (-0.4, 0.97),
    (0.1, 1.1),
    (-0.1, 0.9),
)
MOST_CROPS = len(_VARIATIONS)
_TEMPERATURE = 1.15  # real dice are less like the generated ones than those are like each other
_FLUKE = 1e-4  # the share of readings that are wrong however clear they look
_BODY = slice(round(CROP / 2 * (1 - 0.75 / CROP_SPAN)), round(CROP / 2 * (1 + 0.75 / CROP_SPAN)), 2)


@dataclass(frozen=True, eq=False)
class FaceReading:
    scores: Array  # for each `Face`
    cocked: float
    place: Array  # where the reader would have centred the crop
    size: float
    colour: tuple[float, float, float]

    def odds_of(self, faces: slice) -> float:
        others = np.delete(self.scores, faces)
        return float(np.logaddexp.reduce(self.scores[faces]) - np.logaddexp.reduce(others))

    def costs(self, faces: slice, unreadable: float) -> tuple[float, ...]:
        """`unreadable` is the log-odds that what shows says nothing about the number."""
        chances = np.exp((self.scores[faces] - self.scores[faces].max()) / _TEMPERATURE)
        doubt = max(float(probability(np.array(unreadable))), _FLUKE)
        logs = np.log((1 - doubt) * chances / chances.sum() + doubt / len(chances))
        return tuple((logs.max() - logs).tolist())


def _body_colour(crop: Picture) -> tuple[float, float, float]:
    middle = np.median(crop[_BODY, _BODY].reshape(-1, 3), axis=0).astype(np.float32) / 255
    lightness, red, yellow = cv2.cvtColor(middle[None, None], cv2.COLOR_BGR2Lab).ravel().tolist()
    return lightness, red, yellow


def read_face(
    picture: Picture, plane: Plane, place: Array, size: float, crops: int = 1
) -> FaceReading:
    bearing = plane.bearing(place)
    axes = [rotation(bearing + turn) * size * zoom for turn, zoom in _VARIATIONS[:crops]]
    pictures = np.stack([plane.crop(picture, place, edges) for edges in axes])
    outputs = run_face_reader(crops_to_input(pictures))
    steps = [edges @ fit[Fit.RIGHT : Fit.SIZE] for edges, fit in zip(axes, outputs, strict=True)]
    mean = outputs.mean(0, np.float64)
    return FaceReading(
        mean[: len(Face)],
        float(mean[Fit.COCKED]),
        place + np.mean(steps, axis=0),
        size * float(np.exp(np.clip(mean[Fit.SIZE], -0.4, 0.4))),
        _body_colour(pictures[0]),
    )

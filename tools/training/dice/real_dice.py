"""Labelled crops of real dice: loading them, finding each top face, and cutting samples.

A folder holds sheets of 64-pixel tiles, 40 to a row, and `labels.jsonl` with each tile's face.
"""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from training.pictures.chance import Array, Chance
from vision.dice.faces import DIE, FaceReading, read_face
from vision.dice.layers import CROP, CROP_SPAN
from vision.dice.networks import Network
from vision.dice.plane import Plane, rotation

_TILE, _TILES_IN_A_ROW = 64, 40
_MIDDLE = np.full(2, (_TILE - 1) / 2)
# A unit of this plane is a pixel of the tile, and the camera stands beyond its lower edge.
TILE_PLANE = Plane(np.eye(3), np.full(2, _TILE), 0, np.array([_TILE / 2, 1e4, 1e5]))
_FIRST_GUESSES = ((0, 15), (0, 22), (-5, 18))  # pixels down from the middle, and the edge
_HELD_OUT_EVERY = 8  # photos
_MISLABELLED = -7.0  # the log-probability of a label below which it is not believed


@dataclass(frozen=True, eq=False)
class RealDie:
    tile: Array
    face: int
    source: str  # the sheet's name
    photo: str

    @property
    def is_held_out(self) -> bool:
        """Whether the shipped weights are trained without it, so that it can measure them."""
        return zlib.crc32(self.photo.encode()) % _HELD_OUT_EVERY == 0


@dataclass(frozen=True, eq=False)
class LocatedDie:
    tile: Array  # its fourth channel is a rough mask of the die
    face: int
    centre: Array  # of the top face
    edge: float


def load_real_dice(folder: Path) -> list[RealDie]:
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    sheets = {name: cv2.imread(str(folder / name)) for name in {it["sheet"] for it in labels}}
    dice = []
    for label in labels:
        top, left = (_TILE * index for index in divmod(label["tile"], _TILES_IN_A_ROW))
        tile = sheets[label["sheet"]][top : top + _TILE, left : left + _TILE].copy()
        dice.append(RealDie(tile, label["face"], Path(label["sheet"]).stem, label["photo"]))
    return dice


def _log_chance(reading: FaceReading, face: int) -> float:
    return float(reading.scores[face] - np.logaddexp.reduce(reading.scores))


def top_face(tile: Array, network: Network, face: int | None = None) -> FaceReading:
    """The reading at the top face of the tile's middle die. A known `face` helps to find it."""
    readings = []
    for down, edge in _FIRST_GUESSES:
        first = read_face(tile, TILE_PLANE, _MIDDLE + np.array([0, down]), edge, False, 1, network)
        readings.append(read_face(tile, TILE_PLANE, first.place, first.size, False, 1, network))

    def merit(reading: FaceReading) -> float:
        off_centre = float(np.sum((reading.place - _MIDDLE + (0, 2)) ** 2)) / 30
        return reading.odds_of(DIE) - off_centre + (_log_chance(reading, face) if face else 0)

    return max(readings, key=merit)


def _mask(tile: Array, centre: Array, edge: float) -> Array:
    """The top face, and around it whatever differs from the tile's background."""
    rim = np.vstack([tile[0], tile[-1], tile[:, 0], tile[:, -1]])
    unlike = np.linalg.norm(cv2.blur(tile, (3, 3)) - np.median(rim, 0), axis=-1)
    distance = np.hypot(*(np.indices((_TILE, _TILE))[::-1] - centre[:, None, None])) / edge
    near = np.clip((unlike - 25) / 40, 0, 1) * np.clip((1.15 - distance) * 5, 0, 1)
    return np.asarray(np.maximum(near, np.clip((0.66 - distance) * 10, 0, 1)) * 255, np.uint8)


def located(dice: list[RealDie], network: Network) -> list[LocatedDie]:
    """Without the dice whose label is plainly not what their tile shows."""
    readings = [(die, top_face(die.tile, network, die.face)) for die in dice]
    return [
        LocatedDie(
            np.dstack([die.tile, _mask(die.tile, it.place, it.size)]), die.face, it.place, it.size
        )
        for die, it in readings
        if _log_chance(it, die.face) > _MISLABELLED
    ]


def real_crop(chance: Chance, die: LocatedDie, fit: Array, background: Array) -> Array:
    """A crop that is off by `fit`: right, down and size. Half of them show `background`."""
    bearing = chance.spread(0.35) if chance.odds(0.6) else chance.angle()
    stretch = np.exp(chance.spread(0.06))
    axes = rotation(bearing) * (chance.sign() * stretch, 1 / stretch) * die.edge / np.exp(fit[2])
    cut = TILE_PLANE.crop(die.tile, die.centre - axes @ fit[:2], axes)
    crop: Array = np.ascontiguousarray(cut[..., :3])
    if chance.odds(0.5):
        alpha = cut[..., 3] * np.float32(1 / 255)
        crop = cv2.blendLinear(crop, background, alpha, 1 - alpha)
    if chance.odds(0.4):  # as small as dice are in a picture of a whole board
        side = round(chance.between(11, 20) * CROP_SPAN)
        small = cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA)
        crop = cv2.resize(small, (CROP, CROP), interpolation=cv2.INTER_CUBIC)
    return crop

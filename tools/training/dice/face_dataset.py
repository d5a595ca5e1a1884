"""The face reader's training samples, and its loss."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss
from torch.nn.functional import cross_entropy

from training.dice.filming import grainy
from training.dice.real_dice import LocatedDie, real_crop
from training.dice.shots import DicePicture
from training.pictures.camera import compress
from training.pictures.chance import GAMMA, Array, Chance
from training.recolour import colour_mix, recolour
from vision.board.geometry import Placement, project
from vision.dice.finder import find
from vision.dice.layers import CROP, CUBE_ZOOM, FEATURES, Face, Fit, crops_to_input
from vision.dice.networks import Network
from vision.dice.plane import Plane, plane_of, rotation

_CROPS_IN_A_BATCH = 128
_REAL_IN_A_BATCH = 30
_CROPS_AT_HAND = 8192
_CROPS_IN_A_STRIP = 10
_FRESH = 0.7  # new crops for each one drawn, since cutting takes time too
_ELSEWHERE = 0.55  # edges from the nearest top face's centre: here is no piece
_MISTAKES, _RANDOM_PLACES, _SIDE_FACES = 20, 5, 5
_TOP = slice(12, 28)  # the pixels of a crop that show the top face
_FAINT = 6.0  # their deviation, in grey levels
_LOW_VIEW = 0.6  # a slant from which a side face can pass for the top


@dataclass(frozen=True)
class MarkedShot:
    shot: DicePicture
    mistakes: Array  # x, y and size of what the finder marks where no piece is


def _elsewhere(places: Array, centres: Array, sizes: Array) -> Array:
    distances = np.linalg.norm(places[:, None, :2] - centres, axis=-1)
    return np.asarray(places[(distances > _ELSEWHERE * sizes).all(1)])


def with_mistakes(shot: DicePicture, finder: Network) -> MarkedShot:
    picture = shot.picture()
    plane = plane_of(Placement(shot.halves), picture.shape)
    marks = find(picture, plane, most=len(shot.pieces) + 30, least_odds=-6, network=finder)
    places = np.array([(*mark.place, mark.size) for mark in marks]).reshape(-1, 3)
    centres = project(plane.from_picture, shot.pieces["centre"])
    return MarkedShot(shot, _elsewhere(places, centres, shot.pieces["size"])[:_MISTAKES])


def _spoiled(chance: Chance, crop: Array) -> Array:
    """Now and then a finger hides some pips or the die still moves, which must show as doubt."""
    if chance.odds(0.03):
        colour = chance.colour("skin") if chance.odds(0.7) else chance.colour()
        radius, angle = chance.whole(9, 24), chance.angle()
        middle = CROP / 2 + (radius + chance.between(-2, 9)) * rotation(angle)[:, 0]
        mask = cv2.circle(
            np.zeros((CROP, CROP), np.float32), middle.astype(int).tolist(), radius, (1,), -1
        )
        alpha = cv2.GaussianBlur(mask, (0, 0), chance.between(0.5, 2))[..., None]
        finger = colour ** (1 / GAMMA) * min(crop.mean() * 2.2, 255)
        return np.asarray(crop + (finger - crop) * alpha, np.uint8)
    if chance.odds(0.02):
        return cv2.blur(crop, chance.rng.permutation([1, chance.whole(1, 4) * 2 + 1]).tolist())
    return crop


def _refilmed(chance: Chance, strip: Array) -> Array:
    """Crops, one above the other, in other colours and through a worse camera."""
    strip = recolour(chance, strip, colour_mix(chance, chance.odds(0.4)))
    if chance.odds(0.07):
        strip = cv2.GaussianBlur(strip, (0, 0), chance.between(0.7, 1.5))
    if chance.odds(0.05):  # dust, glitter and dead pixels
        specks = chance.rng.choice([-1, 0, 1], strip.shape[:2], p=[0.012, 0.976, 0.012])
        soft = cv2.GaussianBlur(specks.astype(np.float32), (0, 0), chance.between(0.4, 0.8))
        strip = (strip + soft[..., None] * chance.between(150, 500)).clip(0, 255).astype(np.uint8)
    if chance.odds(0.14):
        strip = grainy(chance, strip, 0.16)
    return compress(strip, chance.whole(30, 85)) if chance.odds(0.15) else strip


def _all_refilmed(chance: Chance, crops: list[Array]) -> Array:
    starts = range(0, len(crops), _CROPS_IN_A_STRIP)
    strips = [_refilmed(chance, np.vstack(crops[at : at + _CROPS_IN_A_STRIP])) for at in starts]
    return np.vstack(strips).reshape(-1, CROP, CROP, 3)


def _misplacements(chance: Chance, count: int) -> Array:
    """How far off the finder puts each crop: right and down in edges, and the size's logarithm."""
    sloppiness = np.where(chance.rng.random((count, 1)) < 0.25, 2, 1)
    return np.clip(chance.rng.normal(0, (0.065, 0.065, 0.1), (count, 3)) * sloppiness, -0.35, 0.35)


def _empty_places(chance: Chance, marked: MarkedShot, plane: Plane, tops: Array) -> Array:
    """x, y and size of crops that show no top face: mistakes, side faces and anywhere."""
    anywhere = chance.rng.uniform(-1.15, 1.15, (_RANDOM_PLACES, 3)) * (*plane.extent, 0.6)
    anywhere[:, 2] = 0.5 * np.exp(anywhere[:, 2])
    sides = []
    for *centre, size in chance.rng.permutation(tops)[:_SIDE_FACES]:
        slant = plane.slant(np.array(centre))
        if (steepness := np.hypot(*slant)) > _LOW_VIEW:
            sides.append((*(centre + slant * size * (0.5 + 0.5 / steepness)), size))
    others = _elsewhere(np.vstack([anywhere, *sides]), tops[:, :2], tops[:, 2])
    return np.vstack([marked.mistakes, others])


def _crop_axes(chance: Chance, plane: Plane, centre: Array, any_bearing: float) -> Array:
    """A unit square as the reader would cut it, with a wrong idea of the camera and the board."""
    slant = plane.slant(centre)
    across, down = slant + chance.rng.normal(0, 0.2, 2)
    bearing = np.arctan2(-across, down)
    # From low down, only the bearing tells the top from a side.
    if chance.odds(any_bearing) and np.hypot(*slant) < _LOW_VIEW:
        bearing = chance.angle()
    stretch, along = np.exp(chance.spread(0.17 if chance.odds(0.3) else 0.04)), chance.angle()
    return np.asarray(rotation(along) * (stretch, 1 / stretch) @ rotation(bearing - along))


def _crops(chance: Chance, marked: MarkedShot) -> tuple[Array, Array]:
    """Crops as the finder would place them, and for each its `Face` and its `Fit`."""
    pieces, picture = marked.shot.pieces, marked.shot.picture()
    plane = plane_of(Placement(marked.shot.halves), picture.shape)
    tops = np.column_stack([project(plane.from_picture, pieces["centre"]), pieces["size"]])
    # Under a hand there is nothing to see. Half under it, a die is there and its face in doubt.
    faces = np.where(pieces["hidden"] > 0.75, Face.NOTHING, pieces["face"])
    kept = np.flatnonzero((pieces["hidden"] < 0.75) | (chance.rng.random(len(pieces)) < 0.3))
    # Numbers at any angle are harder than pips, so each cube is cut again, closer.
    again = np.flatnonzero((faces >= Face.CUBE_2) & (pieces["hidden"] < 0.3))
    kept = np.concatenate([again, kept])
    places = np.vstack([tops[kept], _empty_places(chance, marked, plane, tops)])
    labels = np.zeros((len(places), 1 + len(Fit)), np.float32)
    labels[: len(kept), :2] = np.column_stack([faces, pieces["cocked"]])[kept]
    labels[:, 2:] = _misplacements(chance, len(places))
    labels[: len(again), 4] -= np.log(CUBE_ZOOM)
    crops: list[Array] = []
    for place, label in zip(places, labels, strict=True):
        axes = _crop_axes(chance, plane, place[:2], 0.5 if len(crops) < len(again) else 0.3)
        mirror = chance.sign() if label[0] < Face.CUBE_2 else 1
        axes = axes * (mirror, 1) * place[2] / np.exp(label[4])
        crops.append(_spoiled(chance, plane.crop(picture, place[:2] - axes @ label[2:4], axes)))
    # A few washed-out faces teach doubt. Many would teach that any blank square is a die.
    faint = np.array([crop[_TOP, _TOP].std((0, 1)).max() < _FAINT for crop in crops])
    wanted = ~(faint & (labels[:, 0] != Face.NOTHING) & (chance.rng.random(len(crops)) < 0.75))
    return _all_refilmed(chance, crops)[wanted], labels[wanted]


class FaceBatches:
    """Cuts up about one picture for each batch, and draws the batch from the latest crops."""

    def __init__(self, real_dice: Sequence[LocatedDie] = ()) -> None:
        self._real_dice = real_dice
        self._crops = np.zeros((_CROPS_AT_HAND, CROP, CROP, 3), np.uint8)
        self._labels = np.zeros((_CROPS_AT_HAND, 1 + len(Fit)), np.float32)
        self._cut = 0
        self._drawn = 0

    def _real(self, chance: Chance) -> tuple[Array, Array]:
        dice = [
            self._real_dice[at]
            for at in chance.rng.integers(0, len(self._real_dice), _REAL_IN_A_BATCH)
        ]
        labels = np.zeros((len(dice), 1 + len(Fit)), np.float32)
        labels[:, 0], labels[:, 2:] = [die.face for die in dice], _misplacements(chance, len(dice))
        empty = chance.rng.choice(np.flatnonzero(self._labels[:, 0] == Face.NOTHING), len(dice))
        crops = [
            real_crop(chance, die, label[2:], background)
            for die, label, background in zip(dice, labels, self._crops[empty], strict=True)
        ]
        return _all_refilmed(chance, crops), labels

    def __call__(self, chance: Chance, shots: list[MarkedShot]) -> list[Array]:
        self._drawn += _CROPS_IN_A_BATCH
        while self._cut < _CROPS_AT_HAND + _FRESH * self._drawn:
            crops, labels = _crops(chance, shots[chance.whole(0, len(shots) - 1)])
            slots = (self._cut + np.arange(len(crops))) % _CROPS_AT_HAND
            self._crops[slots], self._labels[slots] = crops, labels
            self._cut += len(crops)
        chosen = chance.rng.integers(0, _CROPS_AT_HAND, _CROPS_IN_A_BATCH)
        crops, labels = self._crops[chosen], self._labels[chosen]
        if self._real_dice:
            crops[:_REAL_IN_A_BATCH], labels[:_REAL_IN_A_BATCH] = self._real(chance)
        # A negative is as good a die, and doubles the makes that the pool holds.
        crops[::14] = 255 - crops[::14]
        return [crops_to_input(crops), labels]


def losses(outputs: Tensor, labels: Tensor) -> dict[str, Tensor]:
    outputs, face = outputs.flatten(1)[:, : FEATURES.start], labels[:, 0].long()
    there = (face != Face.NOTHING).float()
    return {
        "face": cross_entropy(outputs[:, : len(Face)], face),
        "cocked": 0.5 * log_loss(outputs[:, Fit.COCKED], labels[:, 1], there),
        "fit": ((outputs[:, Fit.RIGHT :] - labels[:, 2:]).abs().sum(1) * there).mean(),
    }

"""The face reader's training samples, and its loss."""

from dataclasses import dataclass

import cv2
import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss
from torch.nn.functional import cross_entropy

from training.dice.filming import grainy
from training.dice.shots import DicePicture
from training.pictures.chance import GAMMA, Array, Chance
from training.recolour import colour_mix, recolour
from vision.board.geometry import Placement, project
from vision.dice.finder import Finder, find
from vision.dice.layers import CROP, CUBE_ZOOM, Face, Fit, crops_to_input
from vision.dice.plane import plane_of, rotation

_CROPS_IN_A_BATCH = 128
_CROPS_AT_HAND = 8192
_FRESH = 0.5  # new crops for each one drawn, since cutting takes time too
_ELSEWHERE = 0.55  # edges from the nearest top face's centre: here is no piece
_MISTAKES, _RANDOM_PLACES = 20, 12


@dataclass(frozen=True)
class FaceLesson:
    shot: DicePicture
    mistakes: Array  # x, y and size of what the finder marks where no piece is


def _is_elsewhere(places: Array, centres: Array, sizes: Array) -> Array:
    distances = np.linalg.norm(places[:, None, :2] - centres, axis=-1)
    return np.asarray((distances > _ELSEWHERE * sizes).all(1))


def with_mistakes(shot: DicePicture, finder: Finder) -> FaceLesson:
    picture = shot.picture()
    plane = plane_of(Placement(shot.halves), picture.shape)
    marks = find(picture, plane, most=len(shot.pieces) + 30, least_odds=-6, network=finder)
    places = np.array([(*mark.place, mark.size) for mark in marks]).reshape(-1, 3)
    centres = project(plane.from_picture, shot.pieces["centre"])
    return FaceLesson(shot, places[_is_elsewhere(places, centres, shot.pieces["size"])][:_MISTAKES])


def _spoiled(chance: Chance, crop: Array) -> Array:
    """Now and then a finger hides some pips or the die still moves, which must show as doubt."""
    if chance.odds(0.04):
        colour = chance.colour("skin") if chance.odds(0.7) else chance.colour()
        radius, angle = chance.whole(9, 24), chance.angle()
        middle = CROP / 2 + (radius + chance.between(-2, 9)) * np.array(
            [np.cos(angle), np.sin(angle)]
        )
        mask = cv2.circle(
            np.zeros((CROP, CROP), np.float32), middle.astype(int).tolist(), radius, (1,), -1
        )
        alpha = cv2.GaussianBlur(mask, (0, 0), chance.between(0.5, 2))[..., None]
        finger = colour ** (1 / GAMMA) * min(crop.mean() * 2.2, 255)
        return np.asarray(crop + (finger - crop) * alpha, np.uint8)
    if chance.odds(0.02):
        return cv2.blur(crop, chance.rng.permutation([1, chance.whole(1, 4) * 2 + 1]).tolist())
    return crop


def _crops(chance: Chance, lesson: FaceLesson) -> tuple[Array, Array]:
    """Crops as the finder would place them, and for each its `Face` and its `Fit`."""
    rng, pieces, picture = chance.rng, lesson.shot.pieces, lesson.shot.picture()
    plane = plane_of(Placement(lesson.shot.halves), picture.shape)
    centres = project(plane.from_picture, pieces["centre"])
    anywhere = rng.uniform(-1.15, 1.15, (_RANDOM_PLACES, 3)) * (*plane.extent, 0.6)
    anywhere[:, 2] = 0.5 * np.exp(anywhere[:, 2])
    empty = np.vstack([lesson.mistakes, anywhere[_is_elsewhere(anywhere, centres, pieces["size"])]])
    # Under a hand there is nothing to see. Half under it, a die is there and its face in doubt.
    faces = np.where(pieces["hidden"] > 0.75, Face.NOTHING, pieces["face"])
    kept = np.flatnonzero((pieces["hidden"] < 0.75) | (rng.random(len(pieces)) < 0.3))
    # Numbers at any angle are harder than pips, so each cube is cut again, closer.
    again = np.flatnonzero((faces >= Face.CUBE_2) & (pieces["hidden"] < 0.3))
    kept = np.concatenate([again, kept])
    places = np.vstack([np.column_stack([centres, pieces["size"]])[kept], empty])
    labels = np.zeros((len(places), 1 + len(Fit)), np.float32)
    labels[: len(kept), :2] = np.column_stack([faces, pieces["cocked"]])[kept]
    sloppiness = np.where(rng.random((len(places), 1)) < 0.2, 2, 1)
    labels[:, 2:] = np.clip(
        rng.normal(0, (0.065, 0.065, 0.09), (len(places), 3)) * sloppiness, -0.35, 0.35
    )
    labels[: len(again), 4] -= np.log(CUBE_ZOOM)
    crops: list[Array] = []
    for (x, y, size), label in zip(places, labels, strict=True):
        centre = np.array([x, y])
        across, down = plane.slant(centre) + rng.normal(0, 0.17, 2)
        bearing = (
            np.arctan2(-across, down)
            if chance.odds(0.9 if len(crops) >= len(again) else 0.5)
            else chance.angle()
        )
        stretch = np.exp(chance.spread(0.04))
        mirror = chance.sign() if label[0] < Face.CUBE_2 else 1
        axes = rotation(bearing) * (mirror * stretch, 1 / stretch) * size / np.exp(label[4])
        crops.append(_spoiled(chance, plane.crop(picture, centre - axes @ label[2:4], axes)))
    strips = np.array_split(np.vstack(crops), np.arange(12, len(crops), 12) * CROP)
    strips = [recolour(chance, strip, colour_mix(chance, chance.odds(0.4))) for strip in strips]
    strips = [grainy(chance, strip, 0.2) if chance.odds(0.2) else strip for strip in strips]
    return np.vstack(strips).reshape(-1, CROP, CROP, 3), labels


class ReaderLessons:
    """Decodes one picture for each batch, and draws the batch from the latest crops."""

    def __init__(self) -> None:
        self._crops = np.zeros((_CROPS_AT_HAND, CROP, CROP, 3), np.uint8)
        self._labels = np.zeros((_CROPS_AT_HAND, 1 + len(Fit)), np.float32)
        self._cut = 0
        self._drawn = 0

    def __call__(self, chance: Chance, lessons: list[FaceLesson]) -> list[Array]:
        self._drawn += _CROPS_IN_A_BATCH
        while self._cut < _CROPS_AT_HAND + _FRESH * self._drawn:
            crops, labels = _crops(chance, lessons[chance.whole(0, len(lessons) - 1)])
            slots = (self._cut + np.arange(len(crops))) % _CROPS_AT_HAND
            self._crops[slots], self._labels[slots] = crops, labels
            self._cut += len(crops)
        chosen = chance.rng.integers(0, _CROPS_AT_HAND, _CROPS_IN_A_BATCH)
        crops = self._crops[chosen]
        # A negative is as good a die, and doubles the makes that the pool holds.
        negatives = _CROPS_IN_A_BATCH // 12
        crops[:negatives] = 255 - crops[:negatives]
        return [crops_to_input(crops), self._labels[chosen]]


def losses(outputs: Tensor, labels: Tensor) -> dict[str, Tensor]:
    outputs, face = outputs.flatten(1), labels[:, 0].long()
    there = (face != Face.NOTHING).float()
    return {
        "face": cross_entropy(outputs[:, : len(Face)], face),
        "cocked": 0.5 * log_loss(outputs[:, Fit.COCKED], labels[:, 1], there),
        "fit": ((outputs[:, Fit.RIGHT :] - labels[:, 2:]).abs().sum(1) * there).mean(),
    }

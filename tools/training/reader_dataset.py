"""The reader's training samples, and its loss."""

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from training.pictures.chance import Array, Chance
from training.pictures.faults import spoil_crop
from training.pool import COVER_SHRINK, SCALE, Example, Shard
from training.recolour import colour_mix, recolour
from vision.layers import AREA, READER_STRIDE, Reader, brightening, cell_centre, to_input

PICTURES_IN_A_BATCH = 8
_CROP = (128, 144)
_CENTRE = 0.2  # of a diameter: this near a checker's centre must be marked
_UNMARKED = 0.34  # and further than this must not
_LABELS = Reader.SHADE
_FACES_COMPARED = 24
_SAME_SHADE = 6.0  # the log-odds that two checkers match, less their squared distance

_CELLS = cell_centre(
    np.indices(_CROP).T[::READER_STRIDE, ::READER_STRIDE] // READER_STRIDE, READER_STRIDE
)


def _crop_to_plane(chance: Chance, example: Example) -> Array:
    """An affine map from a random crop of the upright board to the plane."""
    half = np.array([example.gap + 6, example.depth])
    step = 2 * half / AREA * np.exp(chance.spread(0.06) + chance.rng.normal(0, 0.03, 2))
    if chance.odds(0.1):  # a board of unusual proportions, or corners that are well off
        step *= np.exp(chance.rng.normal(0, (0.05, 0.14)))
    linear = (
        (np.eye(2) + chance.rng.normal(0, chance.scale(0.008, 0.04), (2, 2)))
        * step
        * (chance.sign(), chance.sign())
    )
    reach = half + 0.9 - step * _CROP / 2
    centre = np.clip(chance.rng.uniform(-1.2, 1.2, 2), -1, 1) * reach
    return np.column_stack([linear, centre - linear @ np.array(_CROP) / 2])


def _labels(example: Example, to_plane: Array, cover: Array) -> tuple[Array, Array]:
    """A target and a weight for each map and cell."""
    places = (_CELLS @ to_plane[:, :2].T + to_plane[:, 2]).astype(np.float32)
    x, y = places[..., 0], places[..., 1]
    target = np.zeros((_LABELS, *x.shape), np.float32)
    weight = np.ones_like(target)
    across = np.abs(x) - example.gap
    field = (across > 0) & (across < 6) & (np.abs(y) < example.depth)
    turn = 2 * np.pi * (np.sign(x) * across + 0.5) * np.sign(to_plane[0, 0])
    target[Reader.FIELD], target[Reader.COVER] = field, cover
    target[Reader.PHASE_COS], target[Reader.PHASE_SIN] = np.cos(turn), np.sin(turn)
    weight[Reader.PHASE_COS :] = field * (np.abs(y) > 0.3 * example.depth) * (cover < 0.5)
    weight[Reader.ON_BAR : Reader.DARK + 1] = 0
    checkers = example.checkers[np.argsort(example.checkers[:, 2])]
    low, high = places.min((0, 1)) - 0.4, places.max((0, 1)) + 0.4
    checkers = checkers[((checkers[:, :2] > low) & (checkers[:, :2] < high)).all(1)]
    distances = np.hypot(x - checkers[:, 0, None, None], y - checkers[:, 1, None, None])
    distances /= example.diameter
    for (face_x, _, level, dark, on_bar), distance in zip(checkers, distances, strict=True):
        layer = Reader.UPPER if level else Reader.FLOOR
        centre = distance < _CENTRE
        weight[layer][(distance < _UNMARKED) & (target[layer] == 0)] = 0
        if abs(face_x) > example.gap + 6.5:
            continue  # out of play, which its place tells without help
        target[layer][centre], weight[layer][centre] = 1, 2
        weight[Reader.DARK][distance < 0.45] = 0
        target[Reader.ON_BAR][centre], target[Reader.DARK][centre] = on_bar, dark
        weight[Reader.ON_BAR : Reader.DARK + 1, centre] = 1
    weight[[Reader.ON_BAR, Reader.DARK]] *= cover < 0.5
    # Under a hand or a cup nothing is a checker, and at its edge anything may be.
    layers = [Reader.FLOOR, Reader.UPPER]
    weight[layers] *= (cover < 0.5) | (cover > 0.95) | (target[layers] == 0)
    target[layers] *= cover < 0.5
    return target, weight


def batch(chance: Chance, pool: Shard) -> list[Array]:
    """Two crops of each picture, so that colours are matched from one end of a board to another."""
    samples = []
    for _ in range(PICTURES_IN_A_BATCH):
        example = pool.examples[chance.whole(0, len(pool.examples) - 1)]
        picture = cv2.imdecode(example.jpeg, cv2.IMREAD_COLOR)
        gain, mix = brightening(picture), colour_mix(chance, chance.odds(0.12))
        for _ in range(2):
            to_plane = _crop_to_plane(chance, example)
            to_picture = to_plane * SCALE
            to_picture[:, 2] += (np.array(picture.shape[1::-1]) - 1) / 2
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            crop = cv2.warpAffine(picture, to_picture, _CROP, flags=flags)
            to_cover = to_picture / COVER_SHRINK * (READER_STRIDE, READER_STRIDE, 1)
            cover = cv2.warpAffine(example.cover, to_cover, _CELLS.shape[1::-1], flags=flags) / 255
            crop = spoil_crop(chance, recolour(chance, cv2.convertScaleAbs(crop, alpha=gain), mix))
            shown = np.ones(cover.shape, np.float32)
            if chance.odds(0.05):  # the edge of the photo
                cells, turns = chance.whole(1, 7), chance.whole(0, 3)
                np.rot90(crop, turns)[: cells * READER_STRIDE] = 0
                np.rot90(shown, turns)[:cells] = 0
            target, weight = _labels(example, to_plane, cover)
            samples.append((to_input(crop), target, weight * shown))
    return [np.stack(part) for part in zip(*samples, strict=True)]


def _shade_loss(maps: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    def by_picture(cells: Tensor) -> Tensor:
        return cells.reshape(PICTURES_IN_A_BATCH, -1, *cells.shape[3:])

    marked = by_picture(weight[:, Reader.DARK])
    chosen = (marked * torch.rand_like(marked)).topk(_FACES_COMPARED).indices
    real, dark = marked.gather(1, chosen), by_picture(target[:, Reader.DARK]).gather(1, chosen)
    shades = by_picture(maps[:, Reader.SHADE :].permute(0, 2, 3, 1))
    shades = shades.gather(1, chosen[..., None].expand(-1, -1, shades.shape[-1]))
    odds = _SAME_SHADE - (shades[:, :, None] - shades[:, None]).square().sum(-1)
    pairs = real[:, :, None] * real[:, None]
    same = (dark[:, :, None] == dark[:, None]).float()
    return log_loss(odds, same, pairs, reduction="sum") / (pairs.sum() + 1)


def losses(maps: Tensor, target: Tensor, weight: Tensor) -> dict[str, Tensor]:
    odds, phase = slice(0, Reader.PHASE_COS), slice(Reader.PHASE_COS, _LABELS)
    each = log_loss(maps[:, odds], target[:, odds], weight[:, odds], reduction="none").mean(
        (0, 2, 3)
    )
    return {
        "floor": 24 * each[Reader.FLOOR],
        "upper": 12 * each[Reader.UPPER],
        "cover": 3 * each[Reader.COVER],
        "field": 0.7 * each[Reader.FIELD],
        "on bar": 8 * each[Reader.ON_BAR],
        "dark": 3 * each[Reader.DARK],
        "phase": 0.5 * ((maps[:, phase] - target[:, phase]).square() * weight[:, phase]).mean(),
        "shade": 0.6 * _shade_loss(maps, target, weight),
    }

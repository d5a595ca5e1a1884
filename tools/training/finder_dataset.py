"""The finder's training samples, and its loss."""

import cv2
import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from training.pictures.chance import Array, Chance
from training.pictures.sheet import box, turned
from training.pool import SCALE, Example, Shard
from training.recolour import colour_mix, recolour
from vision.layers import (
    FINDER_FILL,
    FINDER_SIDE,
    FINDER_STRIDE,
    Finder,
    brightening,
    cell_centre,
    to_input,
)

_BATCH = 16
_SIZE = (FINDER_SIDE, FINDER_SIDE)
_STEPS = cell_centre(np.arange(FINDER_SIDE // FINDER_STRIDE), FINDER_STRIDE)
_CELLS = np.stack(np.meshgrid(_STEPS, _STEPS), -1)


def _upright(chance: Chance) -> Array:
    """Where the corners land after a first, rough search."""
    corners = box(-1, -1, 1, 1) * FINDER_FILL * np.exp(chance.rng.normal(0, 0.08, 2))
    corners += chance.rng.normal(0, 0.06, 2) + chance.rng.normal(
        0, chance.between(0.01, 0.07), (4, 2)
    )
    return np.asarray(turned(corners, chance.spread(0.05)))


def _anywhere(chance: Chance, area: Array) -> Array:
    """The corners through a tilted camera."""
    tilt, bearing = np.radians(50) * chance.between(0, 1), chance.angle()
    if chance.odds(0.5):
        bearing = chance.spread(0.15)
    flat = turned(area / area.max(), bearing)
    seen = flat * (1, np.cos(tilt)) / (1 - flat[:, 1:] * np.sin(tilt) / chance.between(2.2, 6))
    roll = (
        chance.angle() if chance.odds(0.5) else chance.whole(0, 3) * np.pi / 2 + chance.spread(0.06)
    )
    seen = turned(seen - seen.mean(0), roll)
    size = chance.scale(0.25, 1.1)
    return np.asarray(
        seen / np.abs(seen).max() * size + chance.rng.uniform(-1, 1, 2) * max(1.05 - size, 0.1)
    )


def _lay_board(
    chance: Chance, picture: Array, target: Array, example: Example, upright: bool, shift: Array
) -> None:
    area = box(-example.gap - 6, -example.depth, example.gap + 6, example.depth)
    corners = (
        ((_upright(chance) if upright else _anywhere(chance, area)) + shift + 1) * FINDER_SIDE / 2
    )
    to_picture = cv2.getPerspectiveTransform(
        (area * (chance.sign(), chance.sign())).astype(np.float32), corners.astype(np.float32)
    )
    scale = min(
        np.sqrt(cv2.contourArea(corners.astype(np.float32)) / np.prod(2 * area[2])) * 1.25,
        SCALE / 2,
    )
    board = cv2.imdecode(
        example.jpeg,
        cv2.IMREAD_REDUCED_COLOR_2 if scale > SCALE / 4 else cv2.IMREAD_REDUCED_COLOR_4,
    )
    source_scale = SCALE / (2 if scale > SCALE / 4 else 4)
    left, top = (np.array(board.shape[1::-1]) - 1) / 2 / source_scale
    to_plane = np.array([[1 / source_scale, 0, -left], [0, 1 / source_scale, -top], [0, 0, 1]])
    board = recolour(
        chance,
        board,
        colour_mix(chance, chance.odds(0.2)) * brightening(board) ** chance.between(0.3, 1),
    )
    board = cv2.warpPerspective(
        board, to_picture @ to_plane, _SIZE, borderMode=cv2.BORDER_REPLICATE
    )
    edge = example.silhouette if chance.odds(0.7) else box(-left, -top, left, top)
    edge = cv2.perspectiveTransform(edge[None].astype(np.float64), to_picture)
    mask = np.zeros(_SIZE, np.uint8)
    cv2.fillPoly(mask, [(edge[0] * 16).astype(np.int32)], (255,), cv2.LINE_AA, 4)
    alpha = mask * np.float32(1 / 255)
    picture[:] = cv2.blendLinear(board, picture, alpha, 1 - alpha)

    places = cv2.perspectiveTransform(_CELLS, np.linalg.inv(to_picture))
    across, along = (
        (np.abs(places[..., 0]) - example.gap) / 6,
        np.abs(places[..., 1]) / example.depth,
    )
    down = cv2.perspectiveTransform(places + np.array([0, 0.1]), to_picture) - _CELLS
    angle = 2 * np.arctan2(down[..., 1], down[..., 0])
    field = (across > 0) & (across < 1) & (along < 1)
    on_board = mask[FINDER_STRIDE // 2 :: FINDER_STRIDE, FINDER_STRIDE // 2 :: FINDER_STRIDE] > 127
    target[:, on_board] = np.stack([field, across, along, np.cos(angle), np.sin(angle)])[
        :, on_board
    ]


def _sample(chance: Chance, pool: Shard) -> tuple[Array, Array]:
    def any_example() -> Example:
        return pool.examples[chance.whole(0, len(pool.examples) - 1)]

    table = cv2.imdecode(pool.tables[chance.whole(0, len(pool.tables) - 1)], cv2.IMREAD_COLOR)
    side = chance.whole(FINDER_SIDE, len(table))
    table = np.rot90(table, chance.whole(0, 3))[:side, :side]
    picture = recolour(chance, cv2.resize(table, _SIZE), colour_mix(chance, chance.odds(0.3)))
    target = np.zeros((len(Finder), *_CELLS.shape[:2]), np.float32)
    if chance.odds(0.08):
        _lay_board(
            chance,
            picture,
            target,
            any_example(),
            False,
            turned(np.array([1.1, 0]), chance.angle()),
        )
    if chance.odds(0.92):
        _lay_board(chance, picture, target, any_example(), chance.odds(0.42), np.zeros(2))
    for axis in (0, 1):  # the edge of the photo
        if chance.odds(0.25):
            cells = chance.whole(1, 4)
            for array, cut in (
                (picture, cells * FINDER_STRIDE),
                (target.transpose(1, 2, 0), cells),
            ):
                np.moveaxis(array, axis, 0)[slice(-cut, None) if side % 2 else slice(cut)] = 0
    return to_input(picture, brightening(picture)), target


def batch(chance: Chance, pool: Shard) -> list[Array]:
    samples = [_sample(chance, pool) for _ in range(_BATCH)]
    return [np.stack(part) for part in zip(*samples, strict=True)]


def losses(maps: Tensor, target: Tensor) -> dict[str, Tensor]:
    field = target[:, Finder.FIELD]
    # Small boards have few cells, and must count all the same.
    weight = field / (field.sum((1, 2), keepdim=True) + 1).sqrt()
    error = ((maps - target).abs() * weight[:, None]).sum((0, 2, 3)) / weight.sum()
    return {
        "field": 2 * log_loss(maps[:, Finder.FIELD], field),
        "across": 3 * error[Finder.ACROSS],
        "along": 2 * error[Finder.ALONG],
        "bar": 0.5 * error[Finder.BAR_COS :].sum(),
    }

"""The dice finder's training samples, and its loss."""

from collections import deque

import cv2
import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from training.dice.filming import grainy
from training.dice.shots import DicePicture
from training.pictures.chance import Array, Chance
from training.recolour import colour_mix, recolour
from vision.board.geometry import Placement, project
from vision.dice.layers import SEARCH_SCALE, SEARCH_STRIDE, USUAL_SIZE, Face, Mark
from vision.dice.plane import plane_of, rotation
from vision.layers import brightening, cell_centre, to_input

_CROPS_IN_A_BATCH = 16
_CROP = 88
_PICTURES_AT_HAND = 40
_CENTRE = 0.22  # of an edge: this near the centre of a top face must be marked
_UNMARKED = 0.45  # and further than this must not


def _labelled_canvas(chance: Chance, shot: DicePicture) -> tuple[Array, Array]:
    """The finder's picture, and for each cell the targets and then two weights."""
    picture = shot.picture()
    plane = plane_of(Placement(shot.halves), picture.shape)
    quarters = round((plane.bearing(np.zeros(2)) + chance.spread(0.5)) / (np.pi / 2))
    scale = SEARCH_SCALE * (chance.scale(0.9, 1.15) if chance.odds(0.7) else chance.scale(1.1, 1.5))
    turn = rotation(quarters * np.pi / 2 + chance.spread(0.03))
    stretch = np.exp(chance.rng.normal(0, 0.16 if chance.odds(0.25) else 0.05, 2).clip(-0.3, 0.3))
    axes = turn * (chance.sign(), 1) * stretch / scale
    canvas, origin = plane.search_picture(picture, axes, (2.6, 1.3))
    rows, columns = np.array(canvas.shape[:2]) // SEARCH_STRIDE
    labels = np.zeros((len(Mark) + 2, rows, columns), np.float32)
    labels[-2] = 1
    x, y = (cell_centre(np.arange(count), SEARCH_STRIDE) for count in (columns, rows))
    centres = (project(plane.from_picture, shot.pieces["centre"]) - origin) @ np.linalg.inv(axes).T
    for piece, (centre_x, centre_y) in zip(shot.pieces, centres, strict=True):
        if piece["hidden"] > 0.8:
            continue
        edge = piece["size"] * scale
        left, top = (max(int(at / SEARCH_STRIDE) - 4, 0) for at in (centre_x, centre_y))
        near = labels[:, top : top + 9, left : left + 9]
        right, down = centre_x - x[left : left + 9], centre_y - y[top : top + 9, None]
        distance = np.hypot(right, down)
        near[-2, (distance < max(_UNMARKED * edge, 4.2)) & (near[Mark.PIECE] == 0)] = 0
        if piece["hidden"] > 0.4:
            continue
        cube = piece["face"] >= Face.CUBE_2
        down_at, right_at = np.nonzero(distance < max(_CENTRE * edge, 3))
        count = len(down_at)
        weight = 2 / max(count, 2) ** 0.7 * 1.6
        size = np.log(edge / SEARCH_SCALE / USUAL_SIZE)
        near[:, down_at, right_at] = np.array(
            [1, cube, piece["cocked"], 0, 0, size, weight, weight], np.float32
        )[:, None]
        near[Mark.RIGHT, down_at, right_at] = right[right_at] / SEARCH_STRIDE
        near[Mark.DOWN, down_at, right_at] = down[down_at, 0] / SEARCH_STRIDE
    return cv2.convertScaleAbs(canvas, alpha=brightening(canvas)), labels


class FinderBatches:
    """Decodes one picture for each batch, and cuts the batch from the latest few."""

    def __init__(self) -> None:
        self._at_hand: deque[tuple[Array, Array]] = deque(maxlen=_PICTURES_AT_HAND)

    def __call__(self, chance: Chance, shots: list[DicePicture]) -> list[Array]:
        for _ in range(max(_CROPS_IN_A_BATCH - len(self._at_hand), 1)):
            self._at_hand.append(_labelled_canvas(chance, shots[chance.whole(0, len(shots) - 1)]))
        samples, cells = [], _CROP // SEARCH_STRIDE
        for index in chance.rng.permutation(len(self._at_hand))[:_CROPS_IN_A_BATCH]:
            canvas, labels = self._at_hand[index]
            top, left = (chance.whole(0, side - cells) for side in labels.shape[1:])
            crop = canvas[top * SEARCH_STRIDE :, left * SEARCH_STRIDE :][:_CROP, :_CROP]
            crop = recolour(chance, crop, colour_mix(chance, chance.odds(0.25)))
            crop = grainy(chance, crop, 0.09) if chance.odds(0.2) else crop
            samples.append((to_input(crop), labels[:, top : top + cells, left : left + cells]))
        return [np.stack(part) for part in zip(*samples, strict=True)]


def losses(maps: Tensor, labels: Tensor) -> dict[str, Tensor]:
    everywhere, on_pieces = labels[:, -2], labels[:, -1]
    odds = log_loss(maps[:, : Mark.RIGHT], labels[:, : Mark.RIGHT], reduction="none")
    misses = (maps[:, Mark.RIGHT :] - labels[:, Mark.RIGHT : len(Mark)]).abs()
    return {
        "piece": 60 * (odds[:, Mark.PIECE] * everywhere).mean(),
        "cube": 15 * (odds[:, Mark.CUBE] * on_pieces).mean(),
        "cocked": 10 * (odds[:, Mark.COCKED] * on_pieces).mean(),
        "centre": 20 * (misses[:, :2].sum(1) * on_pieces).mean(),
        "size": 50 * (misses[:, 2] * on_pieces).mean(),
    }

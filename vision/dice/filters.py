"""Reads a die's crop again through filters: zooms, turns and mixes of the colours.

Red pips on black are plain in red light, where white glints are faint.
"""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from vision.dice.faces import DIE
from vision.dice.layers import CROP, FEATURES, crops_to_input
from vision.dice.networks import FACE_READER, Network
from vision.dice.pieces import CLEAR, Piece, flattened
from vision.layers import Array, Picture

_BLUE, _GREEN, _RED = np.eye(3)
_GREYS = (
    *(_BLUE, _GREEN, _RED, 2 * (_RED - _BLUE)),
    *(2 * _RED - 1.3 * _GREEN, 2 * _RED - 1.3 * _BLUE, 2 * _GREEN - 1.3 * _RED),
    2 * _BLUE - 1.3 * _RED,
)
# A mix of the colours, a zoom, and a turn in degrees. The first leaves the crop as it is.
FILTERS = (
    *((np.eye(3), zoom, turn) for zoom, turn in ((1, 0), (1.18, 20), (0.88, -20), (1.05, 180))),
    *((np.tile(grey, (3, 1)), 1, 12 * (-1) ** index) for index, grey in enumerate(_GREYS)),
)
_NEVER_SURE = -2.5  # log-odds of doubt, which hold the lead under that of a sure die
LEAST_CHANCE = 0.002
_FOR_CONFIDENCE = 4  # the power of its best face's chance by which a filter counts


def as_picture(crop: bytes) -> Picture:
    return np.frombuffer(crop, np.uint8).reshape(CROP, CROP, 3)


def softmax(scores: Array) -> Array:
    chances = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(chances / chances.sum(-1, keepdims=True))


@lru_cache(maxsize=200 * len(FILTERS))
def read_through(network: Network, crop: bytes, index: int) -> Array:
    """Each face's log-probability, and then the features at unit length."""
    mix, zoom, turn = FILTERS[index]
    warp = cv2.getRotationMatrix2D(((CROP - 1) / 2, (CROP - 1) / 2), turn, zoom)
    mixed = cv2.transform(as_picture(crop).astype(np.float32), mix)
    warped = cv2.warpAffine(mixed, warp, (CROP, CROP), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
    outputs = network(crops_to_input(warped[None])[0]).ravel()
    features = outputs[FEATURES] / (np.linalg.norm(outputs[FEATURES]) + 1e-6)
    return np.concatenate([np.log(softmax(outputs[DIE]) + LEAST_CHANCE), features])


def refiltered(piece: Piece, network: Network = FACE_READER) -> Piece:
    """A die whose face is unclear, helped by the filters that show a face most plainly."""
    if piece.is_cube or piece.lead > CLEAR:
        return piece
    scores = np.array([read_through(network, piece.crop, it)[:6] for it in range(len(FILTERS))])
    weights = softmax(_FOR_CONFIDENCE * scores.max(1))
    chances = softmax(weights @ scores - piece.costs)
    return replace(piece, costs=flattened(chances, max(piece.cocked, _NEVER_SURE)))

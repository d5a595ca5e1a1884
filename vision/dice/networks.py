"""Runs the dice finder and the face reader."""

import threading
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from vision.layers import Maps

_WEIGHTS = Path(__file__).parent / "weights"
_one_at_a_time = threading.Lock()


@lru_cache(maxsize=3)
def _loaded(weights: Path, shape: tuple[int, ...]) -> cv2.dnn.Net:
    """One for each shape of input, because a change of shape costs more than a run."""
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), np.uint8))


class Network:
    def __init__(self, weights: Path) -> None:
        self._weights = weights

    def __call__(self, picture: Maps) -> Maps:
        with _one_at_a_time:
            network = _loaded(self._weights, picture.shape)
            network.setInput(np.ascontiguousarray(picture[None]))
            return np.array(network.forward()[0], np.float32)


DICE_FINDER = Network(_WEIGHTS / "finder.onnx")  # both sides of a picture must be multiples of 8
FACE_READER = Network(_WEIGHTS / "faces.onnx")

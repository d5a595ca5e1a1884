"""Runs the dice finder and the face reader."""

import threading
from functools import lru_cache
from importlib.resources import files

import cv2
import numpy as np

from vision.layers import Maps

_one_at_a_time = threading.Lock()


@lru_cache(maxsize=5)
def _network(name: str, shape: tuple[int, ...]) -> cv2.dnn.Net:
    """One for each shape of input, because a change of shape costs more than a run."""
    return cv2.dnn.readNetFromONNX(str(files("vision.dice") / "weights" / f"{name}.onnx"))


def _run(name: str, pictures: Maps) -> Maps:
    with _one_at_a_time:
        network = _network(name, pictures.shape)
        network.setInput(np.ascontiguousarray(pictures))
        return np.array(network.forward(), np.float32)


def run_dice_finder(pictures: Maps) -> Maps:
    """Both sides of a picture must be multiples of 8."""
    return _run("finder", pictures)


def run_face_reader(crops: Maps) -> Maps:
    return np.stack([_run("faces", crop[None]).ravel() for crop in crops])

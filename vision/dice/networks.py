"""Runs the dice finder and the face reader."""

import threading
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from vision.layers import Maps

_one_at_a_time = threading.Lock()


@cache
def _network(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(str(files("vision.dice") / "weights" / f"{name}.onnx"))


def _run(name: str, pictures: Maps) -> Maps:
    with _one_at_a_time:
        _network(name).setInput(np.ascontiguousarray(pictures))
        return np.array(_network(name).forward(), np.float32)


def run_dice_finder(pictures: Maps) -> Maps:
    """Both sides of a picture must be multiples of 8."""
    return _run("finder", pictures)


def run_face_reader(crops: Maps) -> Maps:
    return _run("faces", crops).reshape(len(crops), -1)

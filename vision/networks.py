"""Runs the trained networks."""

import threading
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from vision.camera.grain import without_grain
from vision.layers import Finder, Maps, Picture, Reader, brightening, to_input

_one_at_a_time = threading.Lock()


@cache
def _network(name: str) -> cv2.dnn.Net:
    weights = (files("vision") / "weights" / f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


def _run(name: str, picture: Picture, flips: int, odd_map: int, odd_axes: tuple[int, ...]) -> Maps:
    """The mean over up to four mirror images. A flip along `odd_axes` negates `odd_map`."""
    pixels = to_input(without_grain(cv2.convertScaleAbs(picture, alpha=brightening(picture))))
    answers = []
    for axes in ((), (1, 2), (1,), (2,))[:flips]:
        with _one_at_a_time:
            _network(name).setInput(np.ascontiguousarray(np.flip(pixels, axes))[None])
            maps = np.flip(np.array(_network(name).forward()[0], np.float32), axes)
        maps[odd_map] *= (-1) ** len(set(axes) & set(odd_axes))
        answers.append(maps)
    return answers[0] if flips == 1 else np.asarray(np.mean(answers, axis=0), np.float32)


def run_reader(canvas: Picture, flips: int = 1) -> Maps:
    return _run("reader", canvas, flips, Reader.PHASE_SIN, (2,))


def run_finder(picture: Picture, flips: int = 1) -> Maps:
    """Both sides of the picture must be multiples of 32."""
    return _run("finder", picture, flips, Finder.BAR_SIN, (1, 2))

"""Smooths the coloured grain of a single picture that was taken in the dark."""

import cv2
import numpy as np

from vision.layers import Array, Picture, quantile

_HARMLESS = 6.0  # levels


def grain_of(picture: Picture) -> float:
    """The deviation of the noise in hue, which felt, cork and wood have very little of."""
    rows = picture[::12, ::2].astype(np.int16)
    hue = rows[..., 0] - rows[..., 2]
    return quantile(np.abs(2 * hue[:, 1:-1] - hue[:, 2:] - hue[:, :-2]), 0.4) / 1.8


def without_grain(picture: Array) -> Picture:
    """The same object, unless it is grainy."""
    grain = grain_of(picture)
    if grain < _HARMLESS:
        return picture
    grey, *hues = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb))
    hues = [cv2.GaussianBlur(hue, (0, 0), min(0.5 * grain**0.5, 2.5)) for hue in hues]
    grey = cv2.bilateralFilter(grey, 5, 1.5 * grain, 1.5)
    return np.asarray(cv2.cvtColor(cv2.merge([grey, *hues]), cv2.COLOR_YCrCb2BGR), np.uint8)

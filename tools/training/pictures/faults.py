"""What a cheap camera does to a picture, in any degree. Lengths are in pixels."""

from collections.abc import Collection

import cv2
import numpy as np

from training.pictures.camera import add_noise
from training.pictures.chance import Array, Chance

FAULTS = ("dim", "shake", "drift", "focus", "flicker")
_LEVELS = np.linspace(0, 1, 256)[:, None]


def dimmed(chance: Chance, picture: Array, gain: float, noise: float) -> Array:
    return add_noise(chance, cv2.convertScaleAbs(picture, alpha=gain), noise)


def shaken(picture: Array, x: float, y: float, degrees: float) -> Array:
    size = picture.shape[1::-1]
    motion: Array = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), degrees, 1)
    motion[:, 2] += (x, y)
    return cv2.warpAffine(picture, motion, size, borderMode=cv2.BORDER_REPLICATE)


def drifted(picture: Array, lift: float, gain: float, warmth: float) -> Array:
    """With another exposure and white balance. A negative `lift` crushes the blacks."""
    curves = np.clip(_LEVELS * gain + lift, 0, 1) ** np.exp(np.array([warmth, 0, -warmth]))
    return cv2.LUT(picture, (curves * 255).round().astype(np.uint8)[None])


def defocused(picture: Array, across: float, down: float) -> Array:
    return cv2.GaussianBlur(picture, (0, 0), across, None, down)


def banded(picture: Array, depth: float, period: float, phase: float) -> Array:
    """With the dark bands that mains flicker leaves under a rolling shutter."""
    rows, columns = picture.shape[:2]
    light = 1 - depth * (1 + np.sin(2 * np.pi * np.arange(rows) / period + phase)) / 2
    gains = np.repeat((light * 255).astype(np.uint8), columns * 3).reshape(picture.shape)
    return cv2.multiply(picture, gains, scale=1 / 255)


def spoil_crop(chance: Chance, crop: Array) -> Array:
    """One or two faults on a piece of the upright board, as they reach the reader."""
    if chance.odds(0.07):
        crop = banded(crop, chance.between(0.1, 0.5), chance.scale(40, 300), chance.angle())
    if chance.odds(0.16):
        lift, gain = chance.between(-0.2, 0.18), chance.scale(0.85, 1.3)
        crop = drifted(crop, lift, gain, chance.spread(0.18))
    if chance.odds(0.06):
        blur = chance.scale(0.8, 3.6)
        crop = defocused(crop, blur, blur)
    elif chance.odds(0.1):  # a low camera, a stretched photo or a shake loses detail one way
        crop = defocused(crop, *chance.rng.permutation([0.3, chance.scale(0.7, 2.2)]))
    return add_noise(chance, crop, chance.scale(3, 15)) if chance.odds(0.12) else crop


class CheapCamera:
    """Spoils the frames of a film with some of `FAULTS`, each in a degree of its own."""

    def __init__(self, chance: Chance, faults: Collection[str]) -> None:
        self._chance, self._faults = chance, faults
        self._gain, self._noise = chance.scale(0.25, 0.6), chance.scale(2.5, 7)
        self._shake, self._roll = chance.scale(1.5, 12), chance.between(0, 0.4)
        self._lift, self._warmth = chance.between(0.05, 0.16), chance.between(0.1, 0.28)
        self._blur, self._hunt = chance.between(2, 7), chance.between(0.4, 1.4)
        self._hunt_every = chance.between(3.5, 7)
        self._bands = chance.between(0.1, 0.4), chance.scale(120, 600)
        self._pace = chance.rng.uniform(0.6, 1.4, 6)

    def frame(self, picture: Array, t: float) -> Array:
        """What it makes of `picture` at `t` seconds."""
        x, y, roll, exposure, balance, bands = self._pace * t * (17, 23, 11, 0.9, 0.33, 8)
        if "flicker" in self._faults:
            picture = banded(picture, *self._bands, bands)
        if "shake" in self._faults:
            shift = self._shake * np.sin([x, y])
            picture = shaken(picture, shift[0], shift[1], self._roll * np.sin(roll))
        if "focus" in self._faults and -t % self._hunt_every < self._hunt and t > 0:
            picture = defocused(picture, self._blur, self._blur)
        if "drift" in self._faults:
            swing = np.sin(exposure)
            warmth = self._warmth * np.sin(balance)
            picture = drifted(picture, self._lift * swing, 1 + 0.1 * swing, warmth)
        if "dim" in self._faults:
            picture = dimmed(self._chance, picture, self._gain, self._noise)
        return picture

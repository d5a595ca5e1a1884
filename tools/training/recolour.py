"""Cheap changes of colour, so that no pool picture is seen twice alike."""

import cv2
import numpy as np

from training.pictures.chance import Array, Chance

_GREY = np.tile([0.114, 0.587, 0.299], (3, 1))


def colour_mix(chance: Chance, swap_channels: bool) -> Array:
    saturation = chance.scale(0.6, 1.35)
    mix = _GREY + (np.eye(3) - _GREY) * saturation
    return np.asarray(mix[chance.rng.permutation(3)] if swap_channels else mix)


def recolour(chance: Chance, picture: Array, mix: Array) -> Array:
    balance = np.exp(chance.rng.normal(0, 0.04, (3, 1))) * chance.scale(0.75, 1.15)
    level, lift = np.linspace(0, 1, 256), chance.between(-0.04, 0.07)
    curve = np.clip(level ** chance.scale(0.8, 1.3) * (1 - lift) + lift, 0, 1)
    return cv2.LUT(cv2.transform(picture, mix * balance), (curve * 255).astype(np.uint8))

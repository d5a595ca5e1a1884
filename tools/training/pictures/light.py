"""Uneven light, bodies' shadows and glare over a whole scene."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.pictures.chance import Array, Chance
from training.pictures.materials import noise


@dataclass(frozen=True)
class RoomLight:
    falling: Array  # for each pixel and channel
    glare: Array

    @classmethod
    def random(cls, chance: Chance, shape: tuple[int, ...], harshness: float = 1) -> "RoomLight":
        small = (shape[0] // 4, shape[1] // 4)
        span = small[1]
        level = (
            noise(chance, small, span * chance.between(0.4, 1.2))
            * chance.between(0.03, 0.5)
            * harshness
        )
        if chance.odds(0.35 * harshness):
            edge = noise(chance, small, span * chance.between(0.25, 0.8)) - chance.between(0.1, 0.9)
            level -= np.clip(edge * chance.scale(1.5, 25), 0, 1) * chance.between(0.3, 1.4)
        warmth = (level if chance.odds(0.5) else noise(chance, small, span) * 0.4) * chance.spread(
            0.2
        )
        cast = chance.spread(0.22)
        tint = (-cast, chance.spread(0.06), cast * 0.7)
        falling = cv2.merge(
            [np.exp(level + warmth * k + t) for k, t in zip((-1, 0, 1), tint, strict=True)]
        )
        glare = np.zeros(small, np.float32)
        y, x = np.indices(small, np.float32) / span
        for _ in range(chance.pick({0: 5, 1: 4 * harshness, 2: harshness})):
            across = (x - chance.between(0.1, 0.9)) / chance.scale(0.05, 0.3)
            down = (y - chance.between(0.1, 0.7)) / chance.scale(0.05, 0.4)
            falloff = np.minimum((across**2 + down**2) ** chance.between(0.7, 2), 30)
            glare += np.exp(-falloff) * chance.scale(0.03, 0.6 * harshness)
        sky = np.exp(np.array([1, 0, -1], np.float32) * chance.between(-0.15, 0.5))
        size = shape[1::-1]
        return cls(cv2.resize(falling, size), cv2.resize(glare[..., None] * sky, size))

    def shine_on(self, pixels: Array, gloss: Array) -> Array:
        return np.asarray(pixels * self.falling + self.glare * cv2.merge([gloss] * 3))

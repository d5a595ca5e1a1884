"""A forearm that lies across the board or leans in over it, often with no hand in view."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.pictures.chance import Array, Chance
from training.pictures.design import Lamp
from training.pictures.materials import mosaic, noise
from training.pictures.props import Hand
from training.pictures.sheet import Sheet, blend, hull, oval, turned

_ONE = np.array(1, np.float32)


@dataclass(frozen=True)
class Forearm(Hand):
    """Larger, flatter and more varied than a `Hand`, since it is nearer to the camera."""

    def _part(self, size: float, *joints: tuple[float, float, float]) -> Array:
        """The outline round some circles, given along and across the arm."""
        shape = hull(*(oval(x, y, radius, corners=14) for x, y, radius in joints))
        return np.asarray(turned(shape * size, self.bearing) + self.place)

    def _skin(self, chance: Chance, size: float) -> list[Array]:
        parts = [
            self._part(size, (-3.4, 0, 0.65), (-9, chance.spread(0.4), 1.1), (-30, 0, 1.5)),
            self._part(size, (-3, 0, 0.7), (-1.7, 0, chance.between(0.8, 1.05))),
        ]
        reach = chance.pick({0.4: 1, 1.0: 1, 1.8: 1})  # from a fist to a flat hand
        for finger in (-0.66, -0.22, 0.22, 0.66, chance.sign() * 1.2):
            root = -1.2 if abs(finger) < 1 else -2.6
            tip = root + reach * chance.between(0.6, 1.2)
            spread = finger * chance.between(0.8, 1.4)
            parts.append(self._part(size, (root, min(finger, 0.8), 0.26), (tip, spread, 0.21)))
        return parts

    def _cloth(self, chance: Chance, shape: tuple[int, ...], scale: float) -> Array:
        colour = chance.colour("black", "white", "grey", "blue", "any", "any")
        cloth = np.broadcast_to(colour, (*shape, 3))
        if chance.odds(0.35):
            cell = max(round(scale * chance.scale(0.08, 0.5)), 1)
            cloth = mosaic(chance, shape, [colour, colour, chance.colour()], cell)
        folds = noise(chance, shape, scale * chance.scale(0.3, 2), scale * chance.scale(0.3, 2))
        return np.asarray(cloth * np.exp(folds * chance.between(0.03, 0.4))[..., None])

    def paint(self, sheet: Sheet, lamps: tuple[Lamp, ...]) -> Array:
        chance = Chance(self.seed)
        size, cover = chance.scale(0.8, 2.2), sheet.blank(2)
        shape, scale = cover.pixels.shape, cover.scale
        tone = chance.colour("skin", "skin", "skin", "pale wood", "wood")
        blotches = noise(chance, shape, scale) * 0.08 + noise(chance, shape, 1.5) * 0.04
        arm = Sheet(tone * np.exp(blotches * chance.between(0.2, 1.5))[..., None], scale, chance)
        for part in self._skin(chance, size)[::-1]:
            cover.draw(_ONE, part)
        if chance.odds(0.2):
            strap = self._part(size, (-4.2, -0.55, 0.22), (-4.2, 0.55, 0.22))
            arm.draw(chance.colour("black", "grey", "dark wood"), strap)
            arm.draw(chance.colour("white", "black", "grey"), self._part(size, (-4.2, 0, 0.42)))
        if chance.odds(0.55):
            sleeve, cuff = sheet.blank(2), -chance.between(3.6, 8)
            ends = ((cuff, side * 0.8, 0.2) for side in (-1, 1))
            sleeve.draw(_ONE, self._part(size, *ends, (cuff - 3, 0, 1.3), (-30, 0, 2)))
            blend(arm.pixels, self._cloth(chance, shape, scale), sleeve.pixels)
            cover.pixels = np.maximum(cover.pixels, sleeve.pixels)
        bulge = cv2.GaussianBlur(cover.pixels, (0, 0), 0.3 * scale * size)
        colour = arm.pixels * (1 - chance.between(0.1, 1.1) * (1 - bulge))[..., None].clip(0.1)
        east, south = lamps[0].cast(chance.between(0.5, 4)) * scale
        shadow = cv2.warpAffine(bulge, np.array([[1, 0, east], [0, 1, south]]), shape[::-1])
        full = sheet.pixels.shape[1::-1]
        sheet.pixels *= cv2.resize(1 - lamps[0].share * shadow, full)[..., None]
        alpha = cv2.resize(cv2.GaussianBlur(cover.pixels, (0, 0), chance.scale(0.3, 1.5)), full)
        blend(sheet.pixels, cv2.resize(colour.astype(np.float32), full), alpha)
        return alpha

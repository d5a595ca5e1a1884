"""Surfaces: wood, felt, cork, leather, marble, paper and mosaic."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from training.pictures.chance import Array, Chance

_SWATCH = 512
_SWATCHES_OF_A_KIND = 14
_STRENGTH = {
    "wood": (0.06, 0.5),
    "bamboo": (0.08, 0.3),
    "felt": (0.02, 0.22),
    "cork": (0.12, 0.4),
    "leather": (0.02, 0.14),
    "marble": (0.06, 0.45),
    "carved": (0.15, 0.6),
    "plain": (0.004, 0.03),
}


def noise(chance: Chance, shape: tuple[int, ...], across: float, down: float = 0) -> Array:
    """Smooth noise of about unit deviation, with features of the given size in pixels."""
    rows, columns = int(shape[0] / (down or across)) + 3, int(shape[1] / across) + 3
    coarse = chance.rng.standard_normal((rows, columns), np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


@cache
def _swatch(kind: str, number: int) -> Array:
    chance = Chance(list(_STRENGTH).index(kind), number)
    shape = (_SWATCH, _SWATCH)

    def cloud(across: float, down: float = 0) -> Array:
        return noise(chance, shape, across, down)

    x = np.arange(_SWATCH, dtype=np.float32)[None]
    if kind == "wood":
        bend = cloud(70, 260) * chance.between(2, 22) + cloud(14, 60) * chance.between(0, 2)
        rings = ((x + bend) / chance.scale(3.5, 22)) % 1
        field = rings ** chance.between(1, 3) * chance.between(0.5, 4) + cloud(1.3, 18) * 0.7
        field += cloud(5, 120) * chance.between(0.2, 1) + cloud(25, 220) * chance.between(0, 1.2)
    elif kind == "bamboo":
        strip = (x[0] / chance.between(5, 22)).astype(int)
        nodes = np.maximum(cloud(200, 4)[:, strip * 37 % _SWATCH] - 1.3, 0)
        field = chance.rng.normal(size=_SWATCH)[strip] + cloud(1.2, 60) * 0.6 - 3 * nodes
    elif kind == "marble":
        swirl = cloud(chance.between(12, 40)) * chance.between(1, 3) + cloud(7) * 0.4
        field = np.sin(x / chance.scale(2.5, 20) + swirl) + cloud(18) * 0.6
    elif kind == "carved":
        relief = np.tanh(3 * np.sin(cloud(chance.between(9, 22)) * 3))
        field = cv2.Sobel(relief, -1, 1, 0) / 3 + relief * chance.between(0, 1) + cloud(2, 40) / 3
    else:
        grain = {"felt": 1.1, "cork": 2.2, "leather": 2.0, "plain": 30}[kind]
        field = cloud(grain * chance.between(0.9, 1.5)) + cloud(6) * 0.3 + cloud(40) * 0.3
    return np.asarray((field - field.mean()) / field.std(), np.float32)


@dataclass(frozen=True)
class Material:
    colour: Array
    kind: str = "plain"
    strength: float = 0.0
    number: int = 0
    turned: bool = False

    @classmethod
    def random(cls, chance: Chance, colour: Array, kind: str) -> "Material":
        number = chance.whole(0, _SWATCHES_OF_A_KIND - 1)
        return cls(colour, kind, chance.scale(*_STRENGTH[kind]), number, chance.odds(0.2))

    def grain(self, chance: Chance, shape: tuple[int, ...]) -> Array:
        swatch = _swatch(self.kind, self.number)
        swatch = swatch.T if self.turned else swatch
        rows, columns = shape[:2]
        if rows > _SWATCH or columns > _SWATCH:
            side = max(rows, columns)
            swatch = cv2.resize(swatch, (side, side))
        top, left = chance.whole(0, len(swatch) - rows), chance.whole(0, len(swatch) - columns)
        return np.ascontiguousarray(swatch[top : top + rows, left : left + columns])

    def dye(self, grain: Array) -> Array:
        # Dark grain is also more saturated, as it is in real wood.
        depth = self.strength * (1.3 - 0.4 * self.colour / self.colour.max())
        channels = [
            cv2.exp(grain * float(d) + float(np.log(c)))
            for c, d in zip(self.colour, depth, strict=True)
        ]
        return np.minimum(cv2.merge(channels), 1)

    def patch(self, chance: Chance, shape: tuple[int, ...]) -> Array:
        return self.dye(self.grain(chance, shape))


def mosaic(chance: Chance, shape: tuple[int, ...], colours: list[Array], cell: int) -> Array:
    """A repeating, mirrored pattern of small tiles."""
    side = chance.whole(2, 4)
    quarter = np.array(colours)[chance.rng.integers(0, len(colours), (side, side))]
    half = np.concatenate([quarter, quarter[::-1]])
    tile = np.concatenate([half, half[:, ::-1]], axis=1).repeat(cell, 0).repeat(cell, 1)
    turn = cv2.getRotationMatrix2D((0, 0), chance.pick({0: 1, 45: 1}), 1)
    return cv2.warpAffine(tile, turn, (shape[1], shape[0]), borderMode=cv2.BORDER_WRAP)

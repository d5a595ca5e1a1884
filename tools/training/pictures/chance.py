"""Random choices and random colours."""

import colorsys
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
T = TypeVar("T")
GAMMA = 2.2


class Chance:
    def __init__(self, *seed: int) -> None:
        self._seed = seed
        self.rng = np.random.default_rng(seed)

    def aside(self, number: int) -> "Chance":
        """A stream of its own, whose use leaves this one's later choices as they were."""
        return Chance(*self._seed, 1_000_000 + number)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * float(self.rng.random())

    def scale(self, low: float, high: float) -> float:
        """Uniform on a logarithmic scale."""
        return float(low * (high / low) ** self.rng.random())

    def whole(self, low: int, high: int) -> int:
        """Both ends included."""
        return int(self.rng.integers(low, high + 1))

    def odds(self, probability: float) -> bool:
        return bool(self.rng.random() < probability)

    def spread(self, deviation: float) -> float:
        return float(self.rng.normal(0, deviation))

    def sign(self) -> int:
        return 1 if self.odds(0.5) else -1

    def angle(self) -> float:
        return self.between(0, 2 * np.pi)

    def pick(self, weights: Mapping[T, float]) -> T:
        totals = np.cumsum(list(weights.values()))
        return list(weights)[int(np.searchsorted(totals, self.between(0, totals[-1])))]

    def colour(self, *families: str) -> Array:
        """A colour in linear blue, green, red, from one of the named families or from any."""
        names = families or tuple(_FAMILIES)
        hue, saturation, value = (
            self.between(*span) for span in _FAMILIES[names[self.whole(0, len(names) - 1)]]
        )
        red_green_blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
        return np.array(red_green_blue[::-1], np.float32) ** GAMMA

    def near(self, colour: Array, deviation: float = 0.1) -> Array:
        factor = np.exp(self.spread(deviation) + self.rng.normal(0, deviation / 2.5, 3))
        return np.asarray(np.clip(colour * factor, 0.003, 0.95), np.float32)


# Ranges of hue in degrees, saturation and value.
_FAMILIES = {
    "white": ((0, 360), (0, 0.07), (0.8, 0.97)),
    "cream": ((32, 58), (0.08, 0.35), (0.72, 0.95)),
    "black": ((0, 360), (0, 0.25), (0.07, 0.22)),
    "grey": ((0, 360), (0, 0.12), (0.3, 0.72)),
    "red": ((-12, 14), (0.65, 0.95), (0.5, 0.9)),
    "maroon": ((-20, 12), (0.5, 0.9), (0.22, 0.5)),
    "pale wood": ((26, 44), (0.25, 0.6), (0.65, 0.92)),
    "wood": ((15, 36), (0.45, 0.85), (0.42, 0.75)),
    "dark wood": ((8, 30), (0.3, 0.75), (0.16, 0.42)),
    "green": ((100, 175), (0.4, 0.9), (0.25, 0.65)),
    "blue": ((195, 235), (0.4, 0.95), (0.25, 0.8)),
    "yellow": ((25, 58), (0.6, 0.95), (0.7, 0.95)),
    "any": ((0, 360), (0.1, 0.95), (0.2, 0.95)),
    "skin": ((8, 30), (0.2, 0.62), (0.3, 0.95)),
}
WOODS = ("pale wood", "wood", "dark wood")


def grey_level(colour: Array) -> float:
    return float(colour ** (1 / GAMMA) @ (0.114, 0.587, 0.299))

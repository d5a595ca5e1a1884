"""A very small upright picture of the board, cheap enough to make of every frame."""

from functools import cached_property

import cv2
import numpy as np

from vision.board.geometry import CANVAS_CORNERS, Rectifier
from vision.camera.focus import SOFTER
from vision.layers import CANVAS, READER_STRIDE, Array, Picture, brightening

SIZE = (CANVAS[0] // READER_STRIDE, CANVAS[1] // READER_STRIDE)
CORNERS = (CANVAS_CORNERS + 0.5) / READER_STRIDE - 0.5
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_LEAST_LEVELS = 12
_TIMES_THE_NOISE = 5.5
_OF_AN_EDGE = 0.15
_LEVELS = np.arange(17) - 0.5


def sampler(shape: tuple[int, ...], corners: Array) -> Rectifier:
    """Makes the pictures for `Thumbnail.of` from frames of this shape."""
    return Rectifier(shape, corners, CORNERS * 2, (2 * SIZE[0], 2 * SIZE[1]))


class Thumbnail:
    """The board on the grid of the reader's maps."""

    def __init__(self, pixels: Array, detail: float = 0) -> None:
        self.pixels = pixels
        # Local, because shadows and slow flicker bands light the board unevenly.
        self._mean = cv2.blur(pixels, (11, 11))
        self._light = self._mean.astype(np.float32) + 4
        self._limits: tuple[float, Array, Array] | None = None  # with the slack that they allow
        self.sharpness = detail / (cv2.norm(pixels, self._mean) + 1)

    @classmethod
    def of(cls, double: Picture) -> "Thumbnail":
        """From a picture of twice the size, whose fine grain would sparkle with every shake."""
        edges = cv2.Laplacian(cv2.cvtColor(double, cv2.COLOR_BGR2GRAY), cv2.CV_16S, ksize=3)
        return cls(cv2.pyrDown(double), cv2.norm(edges))

    @cached_property
    def texture(self) -> Array:
        """Grey, with the lighting divided out."""
        grey, mean = (cv2.cvtColor(p, cv2.COLOR_BGR2GRAY) for p in (self.pixels, self._mean))
        return cv2.divide(grey, cv2.add(mean, np.full_like(mean, 6)), scale=100)

    @cached_property
    def softened(self) -> "Thumbnail":
        """So blurred that a lost focus makes little difference."""
        return Thumbnail(cv2.GaussianBlur(self.pixels, (0, 0), 1.6))

    @cached_property
    def gain(self) -> float:
        return brightening(self.pixels)

    def lit_like(self, other: "Thumbnail") -> Array:
        ratio = np.clip(other._light / self._light, 0.6, 1.6)
        return cv2.multiply(self.pixels, ratio, dtype=cv2.CV_8U)

    def noise_beside(self, relit: Array) -> float:
        """The median difference in levels, to a fraction of one."""
        counts = np.bincount(cv2.absdiff(relit[::4], self.pixels[::4]).ravel(), minlength=16)
        below = np.concatenate([[0], np.cumsum(counts[:16])])
        return float(np.interp(counts.sum() / 2, below, _LEVELS.clip(0)))

    def changed_since(self, then: "Thumbnail", noise: float, relit: Array | None = None) -> Array:
        """The cells that `then` does not explain. `relit` is this one, lit like it."""
        now, (softer, sharper) = self, sorted((self.sharpness, then.sharpness))
        if softer < SOFTER * sharper:
            now, then, relit = now.softened, then.softened, None
        return then.rejects(now.lit_like(then) if relit is None else relit, noise)

    def differs_from(self, other: "Thumbnail", noise: float) -> Array:
        """The cells in which something has come or gone."""
        return np.asarray(self.changed_since(other, noise) | other.changed_since(self, noise))

    def rejects(self, relit: Array, noise: float) -> Array:
        """The cells of `relit` that neither noise nor a shake of one cell explains."""
        levels = round(max(_LEAST_LEVELS / self.gain**0.5, _TIMES_THE_NOISE * noise), 1)
        if self._limits is None or self._limits[0] != levels:
            low, high = cv2.erode(self.pixels, _NEIGHBOURS), cv2.dilate(self.pixels, _NEIGHBOURS)
            slack = cv2.addWeighted(high, _OF_AN_EDGE, low, -_OF_AN_EDGE, levels)
            self._limits = levels, cv2.subtract(low, slack), cv2.add(high, slack)
        return np.asarray(cv2.inRange(relit, *self._limits[1:]) == 0)

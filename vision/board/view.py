"""One upright picture of a board with the reader's maps of it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from vision.board.geometry import COLUMNS_IN_A_HALF, Placement
from vision.layers import (
    CANVAS,
    READER_STRIDE,
    Array,
    Maps,
    Picture,
    Reader,
    cell_centre,
    probability,
)
from vision.networks import run_reader

CELLS = cell_centre(np.indices(np.array(CANVAS) // READER_STRIDE).T, READER_STRIDE)
_CUP_CELLS = 45
_RIM_CELLS = 7


@dataclass(frozen=True)
class Cells:
    """For each cell of the reader's maps, where on the board it lies."""

    half: Array
    x: Array
    y: Array
    shown: Array  # false past the edge of the picture

    @cached_property
    def in_field(self) -> Array:
        return np.asarray((self.x > 0) & (self.x < COLUMNS_IN_A_HALF) & (np.abs(self.y) < 1))

    @cached_property
    def column(self) -> Array:
        """0 to 11, or -1 on the bar and outside."""
        return np.where(self.in_field, self.half * COLUMNS_IN_A_HALF + self.x.astype(int), -1)


@lru_cache(maxsize=2)
def cells_of(placement: Placement, shape: tuple[int, ...]) -> Cells:
    half, measured = placement.measure(CELLS)
    return Cells(half, measured[..., 0], measured[..., 1], placement.in_picture(CELLS, shape))


@dataclass(frozen=True, eq=False)
class View:
    placement: Placement
    shape: tuple[int, ...]  # of the whole picture
    canvas: Picture
    maps: Maps
    untoned: Picture | None = None  # the canvas as the camera gave it, if its tone was changed

    @property
    def as_shot(self) -> Picture:
        return self.canvas if self.untoned is None else self.untoned

    @classmethod
    def of(cls, picture: Picture, placement: Placement, flips: int = 1) -> "View":
        canvas = placement.canvas(picture)
        return cls(placement, picture.shape, canvas, run_reader(canvas, flips))

    @property
    def cells(self) -> Cells:
        return cells_of(self.placement, self.shape)

    @cached_property
    def cover(self) -> Array:
        """Cells under an arm, which comes in from the edge, or under something as big as a cup."""
        marked = (self.maps[Reader.COVER] > 0).astype(np.uint8)
        _, blobs, stats, _ = cv2.connectedComponentsWithStats(marked)
        counts = stats[:, cv2.CC_STAT_AREA] >= _CUP_CELLS
        counts[blobs[:_RIM_CELLS]] = counts[blobs[-_RIM_CELLS:]] = True
        counts[blobs[:, :_RIM_CELLS]] = counts[blobs[:, -_RIM_CELLS:]] = True
        return np.asarray(counts[blobs] & (marked > 0))

    @cached_property
    def fit(self) -> float:
        """How well the points that the reader sees lie where the placement says: 1 at best."""
        cells = self.cells
        rows = cells.in_field & (np.abs(cells.y) > 0.4) & cells.shown & ~self.cover
        if rows.sum() < 200:
            return 0.0
        turn = 2 * np.pi * (cells.x[rows] + 0.5)
        cos, sin = self.maps[Reader.PHASE_COS][rows], self.maps[Reader.PHASE_SIN][rows]
        field = probability(self.maps[Reader.FIELD][rows])
        return float(np.mean((cos * np.cos(turn) + sin * np.sin(turn)) * field))

"""Marks where dice and the cube may be."""

import math
from dataclasses import dataclass

import numpy as np

from vision.dice.layers import SEARCH_SCALE, SEARCH_STRIDE, USUAL_SIZE, Mark
from vision.dice.networks import DICE_FINDER, Network
from vision.dice.plane import Plane, rotation
from vision.layers import Array, Picture, brightening, cell_centre, probability, to_input

REACH = (3.2, 1.8)  # points beyond the playing area: past a tray, and past the rim
_MOST_CELLS = 1000
_SAME_PIECE = 0.6  # edges
_SAME_SIZE = 0.5  # a logarithm


@dataclass(frozen=True, eq=False)
class Candidate:
    """A place where the finder sees the top face of a die or a cube."""

    place: Array  # of the top face's centre, on the plane
    size: float  # its edge, in points
    odds: float
    cube_odds: float
    cocked: float

    def is_at(self, other: "Candidate") -> bool:
        return bool(math.dist(self.place, other.place) < _SAME_PIECE * other.size)

    def matters(self, plane: Plane) -> bool:
        """Whether it is worth reading: beside the playing area, only a cube is."""
        return self.cube_odds > -2 or bool((np.abs(self.place) < plane.extent + 0.8).all())


def find(
    picture: Picture,
    plane: Plane,
    most: int,
    least_odds: float,
    reach: tuple[float, float] = REACH,
    zoom: float = 1,
    network: Network = DICE_FINDER,
) -> list[Candidate]:
    """The finder's candidates in a picture, the likeliest first."""
    # With the camera's side at the bottom, a side face cannot pass for a top face.
    quarters = round(plane.bearing(np.zeros(2)) / (np.pi / 2))
    axes = rotation(quarters * np.pi / 2) / (SEARCH_SCALE * zoom)
    canvas, origin = plane.search_picture(picture, axes, reach)
    maps = network(to_input(canvas, brightening(canvas)))
    rows, columns = np.nonzero(maps[Mark.PIECE] > least_odds)
    order = np.argsort(-maps[Mark.PIECE, rows, columns])[:_MOST_CELLS]
    rows, columns = rows[order], columns[order]
    cells = maps[:, rows, columns]
    steps = np.column_stack([columns + cells[Mark.RIGHT], rows + cells[Mark.DOWN]])
    places = cell_centre(steps, SEARCH_STRIDE) @ axes.T + origin
    sizes = USUAL_SIZE * np.exp(np.clip(cells[Mark.SIZE], -1.2, 1.8)) / zoom
    votes, free = probability(cells[Mark.PIECE]), np.ones(len(places), bool)
    found: list[Candidate] = []
    while free.any() and len(found) < most:
        best = int(free.argmax())
        same = free & (np.hypot(*(places - places[best]).T) < _SAME_PIECE * sizes[best])
        same &= np.abs(np.log(sizes / sizes[best])) < _SAME_SIZE  # two dice can look like one cube
        weights = votes * same / votes[same].sum()
        odds, cube, cocked = cells[: Mark.RIGHT, best].tolist()
        found.append(Candidate(weights @ places, float(weights @ sizes), odds, cube, cocked))
        free &= ~same
    return found

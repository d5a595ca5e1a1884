"""A picture in which dice are looked for, with the board's place and what is in the way."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.board.cells import grown, is_marked
from vision.board.geometry import Placement, project
from vision.dice import Piece
from vision.layers import Array, Picture

_NEAR = 2  # cells


@dataclass(frozen=True, eq=False)
class TablePicture:
    frame: Picture
    placement: Placement
    obscured: Array  # the cells of the reader's maps that are covered or in motion
    t: float

    @cached_property
    def unseen(self) -> Array:
        """The cells in which a piece could not be read."""
        return grown(self.obscured, _NEAR)

    def hides(self, spot: Array) -> bool:
        return is_marked(self.unseen, spot)

    def spot_of(self, piece: Piece) -> Array:
        """Where its top face is on the canvas, which stays put when the camera shakes."""
        return project(self.placement.to_canvas, np.array(piece.centre))

"""A picture in which dice are looked for, with the board's place and what is in the way."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.perception.cells import grown, is_marked
from companion.perception.contract import Frame
from vision.board.geometry import Placement, project
from vision.dice import Piece
from vision.layers import Array

_NEAR = 2  # cells


@dataclass(frozen=True, eq=False)
class TablePicture:
    frame: Frame
    placement: Placement
    obscured: Array  # the cells of the reader's maps that are covered or in motion

    @cached_property
    def _near_obscured(self) -> Array:
        return grown(self.obscured, _NEAR)

    def hides(self, spot: Array) -> bool:
        return is_marked(self._near_obscured, spot)

    def spot_of(self, piece: Piece) -> Array:
        """Where its top face is on the canvas, which stays put when the camera shakes."""
        return project(self.placement.to_canvas, np.array(piece.centre))

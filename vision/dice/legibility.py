"""Whether a camera shows dice large enough to read."""

from typing import Literal

import numpy as np

from vision.board.geometry import COLUMNS_IN_A_HALF, Placement
from vision.dice.pieces import Pieces

_LEAST_DIE_PIXELS = 11.0  # along an edge
GOOD_DIE_PIXELS = 15.0
_USUAL_DIE = 0.36  # points: 16 mm on a tournament board


def die_pixels(placement: Placement) -> float:
    """The edge of a usual die in pixels, in the half of the board that looks smaller."""
    halves = placement.halves
    widths = np.linalg.norm(halves[:, (1, 2)] - halves[:, (0, 3)], axis=-1).mean(1)
    return _USUAL_DIE * float(widths.min()) / COLUMNS_IN_A_HALF


def dice_advice(
    placement: Placement, pieces: Pieces | None = None
) -> Literal["too-small", "marginal"] | None:
    """None if dice are large enough. Dice that are in view count for more than the estimate."""
    seen = [die.size for die in pieces.dice] if pieces else []
    size = float(np.median(seen)) if seen else die_pixels(placement)
    if size < _LEAST_DIE_PIXELS:
        return "too-small"
    return "marginal" if size < GOOD_DIE_PIXELS else None

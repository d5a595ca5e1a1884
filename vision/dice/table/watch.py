"""Keeps the dice and the cube in sight with as few searches as will do, since those are dear."""

from dataclasses import replace

import numpy as np

from vision.board.cells import grown
from vision.board.geometry import project
from vision.checkers.memory import Impression
from vision.dice import DiceReader
from vision.dice.table.background import Background
from vision.dice.table.occlusion_mask import OcclusionMask
from vision.dice.table.picture import TablePicture
from vision.dice.table.pieces import KnownPieces
from vision.layers import Array, Picture

# Seconds between two searches.
_FOR_DICE = 4.0  # even if nothing seems to have come
_FOR_THE_CUBE = 30.0
_FOR_A_PARTNER = 6.0  # for so long after a throw, each reading searches for a single die's partner
_MOST_SPOTS = 8
_TOO_MANY_SPOTS = 150  # that is the light, or a shaken camera


class DiceWatch:
    def __init__(self) -> None:
        self.pieces = KnownPieces()
        self._reader, self._background, self._mask = DiceReader(), Background(), OcclusionMask()
        self._searched_at = self._arrived_at = -np.inf

    def read(self, frame: Picture, seen: Impression, motion: Array, t: float) -> TablePicture:
        """Brings `pieces` up to date with a reading of the board. Answers what it could see."""
        seen = replace(seen, covered=self._mask.obscured(seen, motion))
        pieces, placement = self.pieces, seen.reading.view.placement
        picture, had_dice = TablePicture(frame, placement, seen.covered, t), pieces.dice_count
        changes = self._background.changes(seen)
        lifted = pieces.check(picture, grown(changes))
        # A die that was caught in flight comes to rest close by, and has arrived all the same.
        emptied = [it.spot for it in lifted if not it.may_be_rolling(t)]
        arrivals = self._background.compare(seen, changes, emptied)
        may_hide_a_roll = arrivals.is_wide and pieces.dice_count < 2
        has_arrivals = may_hide_a_roll or len(arrivals.apart_from(pieces.spots)) > 0
        since = t - self._searched_at
        self._arrived_at = t if has_arrivals else self._arrived_at
        is_due = (
            has_arrivals
            or len(lifted) > 0  # they may only have been pushed
            or (pieces.dice_count == 1 and t - self._arrived_at < _FOR_A_PARTNER)
            or (not had_dice and since > _FOR_DICE)
            or (not pieces.has_cube and since > _FOR_THE_CUBE)
        )
        if is_due:
            self._searched_at = t
            pieces.add(self._reader.read(frame, placement), picture, arrivals.gain_at)
        # A die can melt into an inlay, and still plainly be something new.
        spots = arrivals.apart_from(pieces.spots)
        if 0 < len(spots) < _TOO_MANY_SPOTS and pieces.dice_count not in (2, 4):
            pixels = project(placement.from_canvas, spots[:_MOST_SPOTS])
            closer = self._reader.read_near(frame, placement, pixels)
            pieces.add(closer, picture, arrivals.gain_at)
        self._background.update(seen, arrivals, pieces.dice_spots)
        return picture

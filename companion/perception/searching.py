"""Decides when to search for dice and the cube, since that is the dearest step of a reading."""

import numpy as np

from companion.perception.backdrop import Backdrop
from companion.perception.contract import Frame
from companion.perception.lying import LyingPieces
from companion.perception.table_picture import TablePicture
from vision.board.geometry import project
from vision.checkers.memory import Impression
from vision.dice import DiceReader, Pieces

# Seconds between two searches.
_IN_MOTION = (0.7, 3.0)  # at first and at most, while no pair is known
_FOR_DICE = 4.0  # even if nothing seems to have come
_FOR_THE_CUBE = 30.0
_FOR_A_PARTNER = 6.0  # for so long after a throw, each reading searches for a single die's partner
_MOST_SPOTS = 24
_TOO_MANY_SPOTS = 150  # that is the light, or a shaken camera


class PieceSearch:
    def __init__(self, pieces: LyingPieces) -> None:
        self._pieces, self._reader, self._backdrop = pieces, DiceReader(), Backdrop()
        self._searched_at = self._arrived_at = -np.inf
        self._wait = _IN_MOTION[0]

    def past_a_hand(self, picture: TablePicture, t: float) -> Pieces | None:
        """What a search finds, if one is due and a die has landed."""
        if self._pieces.dice_count >= 2 or t - self._searched_at < self._wait:
            return None
        self._searched_at, self._wait = t, min(1.3 * self._wait, _IN_MOTION[1])
        found = self._reader.read(picture.frame, picture.placement)
        return found if self._pieces.has_landed(found, picture) else None

    def at_a_reading(
        self, frame: Frame, seen: Impression, t: float, found: Pieces | None = None
    ) -> None:
        """Brings the lying pieces up to date. `found` is from a search of this frame."""
        pieces, placement = self._pieces, seen.reading.view.placement
        picture, had_dice = TablePicture(frame, placement, seen.covered), pieces.dice_count
        lifted = pieces.check(picture)
        arrivals = self._backdrop.compare(seen, lifted)
        has_arrivals = arrivals.is_wide or len(arrivals.apart_from(pieces.spots)) > 0
        since, self._wait = t - self._searched_at, _IN_MOTION[0]
        self._arrived_at = t if has_arrivals else self._arrived_at
        is_due = (
            has_arrivals
            or len(lifted) > 0  # they may only have been pushed
            or (pieces.dice_count == 1 and t - self._arrived_at < _FOR_A_PARTNER)
            or (not had_dice and since > _FOR_DICE)
            or (not pieces.has_cube and since > _FOR_THE_CUBE)
        )
        if found is None and is_due:
            self._searched_at, found = t, self._reader.read(frame, placement)
        if found:
            pieces.add(found, picture, arrivals.gain_at)
        # A die can melt into an inlay, and still plainly be something new.
        spots = arrivals.apart_from(pieces.spots)
        if 0 < len(spots) < _TOO_MANY_SPOTS and pieces.dice_count not in (2, 4):
            pixels = project(placement.from_canvas, spots[:_MOST_SPOTS])
            closer = self._reader.read_near(frame, placement, pixels)
            pieces.add(closer, picture, arrivals.gain_at)
        self._backdrop.update(seen, arrivals, pieces.dice_spots)

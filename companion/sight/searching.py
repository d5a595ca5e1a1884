"""Decides when to search for dice and the cube, since that is the dearest step of a reading."""

from collections import deque
from functools import partial

import numpy as np

from companion.sight.arrivals import Arrivals
from companion.sight.contract import Frame
from companion.sight.lying import LyingPieces, is_marked
from vision.dice import DiceReader, Pieces, read_pieces
from vision.geometry import Placement
from vision.layers import Array
from vision.memory import Impression

# Seconds between two searches.
_IN_MOTION = (0.7, 3.0)  # at first and at most, while no pair is known
_FOR_DICE = 4.0  # even if nothing seems to have come
_FOR_THE_CUBE = 30.0
_FOR_A_PARTNER = 6.0  # for so long after a throw, each reading searches for a single die's partner
_NEWLY_COME = 2.0  # nats for a die where the board has just changed, and against one elsewhere
_ON_A_CHECKER = 8  # pixels of the canvas from its middle
_CHANGES_KEPT = 3  # readings
_WIDE_CHANGE = 0.1  # of the canvas; a lamp does that, and it says nothing of where dice are


class PieceSearch:
    def __init__(self, pieces: LyingPieces) -> None:
        self._pieces, self._reader, self._arrivals = pieces, DiceReader(), Arrivals()
        self._changes: deque[Array] = deque(maxlen=_CHANGES_KEPT)
        self._searched_at = self._arrived_at = -np.inf
        self._wait = _IN_MOTION[0]
        self._may_search_closer = True

    def past_a_hand(
        self, picture: Frame, placement: Placement, motion: Array, t: float
    ) -> Pieces | None:
        """What a search finds, if one is due and a die has landed."""
        if self._pieces.dice_count >= 2 or t - self._searched_at < self._wait:
            return None
        self._searched_at, self._wait = t, min(1.3 * self._wait, _IN_MOTION[1])
        found = self._reader.read(picture, placement)
        return found if self._pieces.has_landed(found, motion, placement) else None

    def at_a_reading(
        self, picture: Frame, seen: Impression, t: float, found: Pieces | None = None
    ) -> None:
        """Brings the lying pieces up to date. `found` is from a search of this picture."""
        pieces, placement = self._pieces, seen.reading.view.placement
        changed, has_arrivals = self._arrivals.since_last(seen, pieces.spots)
        self._changes.append(changed)
        had_dice = pieces.dice_count
        has_cube_left = pieces.check(picture, placement, seen.covered, changed)
        since, self._wait = t - self._searched_at, _IN_MOTION[0]
        self._arrived_at = t if has_arrivals else self._arrived_at
        is_due = (
            has_arrivals
            or has_cube_left
            or (pieces.dice_count == 1 and t - self._arrived_at < _FOR_A_PARTNER)
            or (not had_dice and since > _FOR_DICE)
            or (not pieces.has_cube and since > _FOR_THE_CUBE)
        )
        if found is None and is_due:
            self._searched_at, found = t, self._reader.read(picture, placement)
        gain_at = partial(self._gain_at, seen.reading.marks.places[seen.reading.seen])
        if found:
            pieces.add(found, placement, seen.covered, gain_at)
        # A die can melt into an inlay. The thorough search is dear, so each throw gets only one.
        self._may_search_closer |= not had_dice
        if pieces.dice_count == 1 and self._may_search_closer and not seen.hidden.any():
            self._may_search_closer = False
            pieces.add(read_pieces(picture, placement), placement, seen.covered, gain_at)

    def _gain_at(self, checkers: Array, spot: Array) -> float:
        """A die has come from somewhere, unlike an inlay. A checker's glint is no die either."""
        changes = [change for change in self._changes if is_marked(change, spot)]
        if not changes or (np.linalg.norm(checkers - spot, axis=1) < _ON_A_CHECKER).any():
            return -_NEWLY_COME
        return _NEWLY_COME * any(change.mean() < _WIDE_CHANGE for change in changes)

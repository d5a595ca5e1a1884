"""Decides when to search for dice and the cube, since that is the dearest step of a reading."""

from collections import deque
from dataclasses import replace

import numpy as np

from companion.sight.arrivals import Arrivals
from companion.sight.contract import Frame
from companion.sight.lying import LyingPieces, is_marked, spot_of
from vision.dice import DiceReader, Piece, Pieces
from vision.geometry import Placement
from vision.layers import Array
from vision.memory import Impression

# Seconds between two searches.
_IN_MOTION = (0.7, 3.0)  # at first and at most, while no pair is known
_FOR_DICE = 4.0  # even if nothing seems to have come
_FOR_THE_CUBE = 30.0
_NEWLY_COME = 2.0  # nats for a die where the board has just changed, and against one elsewhere
_CHANGES_KEPT = 3  # readings
_WIDE_CHANGE = 0.1  # of the canvas; a lamp does that, and it says nothing of where dice are


class PieceSearch:
    def __init__(self, pieces: LyingPieces) -> None:
        self._pieces, self._reader, self._arrivals = pieces, DiceReader(), Arrivals()
        self._changes: deque[Array] = deque(maxlen=_CHANGES_KEPT)
        self._searched_at = -np.inf
        self._wait = _IN_MOTION[0]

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
        is_due = (
            has_arrivals
            or has_cube_left
            or (pieces.dice_count == 1 and since > 0.5)
            or (not had_dice and since > _FOR_DICE)
            or (not pieces.has_cube and since > _FOR_THE_CUBE)
        )
        if found is None and is_due:
            self._searched_at, found = t, self._reader.read(picture, placement)
        if found:
            weighed = tuple(self._weighed(piece, placement) for piece in found.all)
            pieces.add(Pieces(weighed), placement, seen.covered)

    def _weighed(self, piece: Piece, placement: Placement) -> Piece:
        """A die has come from somewhere, while an inlay or a dimple has always been there."""
        if piece.is_cube or not piece.on_field:
            return piece
        spot = spot_of(piece, placement)
        has_changed = [change for change in self._changes if is_marked(change, spot)]
        is_telling = any(change.mean() < _WIDE_CHANGE for change in has_changed)
        gain = _NEWLY_COME * (is_telling if has_changed else -1)
        prior, leaning = piece.finder_odds
        return replace(piece, odds=piece.odds + gain, finder_odds=(prior + gain, leaning))

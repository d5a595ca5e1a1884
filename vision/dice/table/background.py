"""The board as it looks with no dice on it, which shows where something small has come to lie."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.cells import discs, grown, is_marked
from vision.board.change import Appearance
from vision.checkers.memory import Impression
from vision.layers import MARGIN, READER_STRIDE, Array, cell_centre

# In pixels of the canvas, where a checker is 24 across.
_SAME_SPOT = 4
_ON_A_CHECKER = 8
# In cells of the reader's maps. The radii leave room for a shadow.
_CHECKER_RADIUS = 5
_DIE_RADIUS = 5
_EDGE = MARGIN // READER_STRIDE - 1
_DIE_CELLS = (4, 130)  # from the smallest die to a pair, or the cube
_AROUND_A_HAND = 3
# In readings.
_NEW_FOR = 3
_WAITED_FOR = 3  # a thing that has proved to be no die by then becomes part of the board
# Nats for a die, whatever it looks like.
ARRIVED = 4.0
_CHANGED = 1.0
_ALWAYS_THERE = -3.0


@dataclass(frozen=True, eq=False)
class Arrivals:
    """How one reading differs from the background. The masks are of the reader's cells."""

    hand: Array  # what is covered, and the cells round it
    things: Array  # changes of a die's size, where no checker has moved
    recent: Array  # any change, in this reading or just before it
    uncovered: Array  # by a checker or a piece that has just left
    checkers: Array  # their places on the canvas
    is_wide: bool  # a change is too large to be a thing, and may hold one

    def apart_from(self, known: Sequence[Array]) -> Array:
        """Spots all over the things, innermost first, but for checkers and the `known` pieces."""
        taken = discs(self.things, known, _DIE_RADIUS)
        taken |= discs(self.things, self.checkers, _CHECKER_RADIUS - 2)
        rest = (self.things & ~taken).astype(np.uint8)
        _, blobs, stats, _ = cv2.connectedComponentsWithStats(rest)
        rest &= stats[blobs.astype(int), cv2.CC_STAT_AREA] >= _DIE_CELLS[0]
        depths = cv2.distanceTransform(rest, cv2.DIST_L2, 3)
        cells = np.argwhere(rest)
        cells = cells[cells.sum(1) % 2 == 0]
        cells = cells[np.argsort(-depths[tuple(cells.T)], kind="stable")]
        return cell_centre(cells[:, ::-1], READER_STRIDE)

    def gain_at(self, spot: Array) -> float:
        """How much likelier a die is there, in nats: unlike an inlay, it came from somewhere."""
        is_a_glint = (np.linalg.norm(self.checkers - spot, axis=1) < _ON_A_CHECKER).any()
        if is_a_glint or not is_marked(self.recent, spot):
            return _ALWAYS_THERE
        if is_marked(self.uncovered, spot):
            return -_CHANGED
        return ARRIVED if is_marked(grown(self.things), spot) else _CHANGED


class Background:
    """What a hand or a die hides is kept from the last reading that showed it."""

    def __init__(self) -> None:
        self._appearance: Appearance | None = None
        self._checkers: Array = np.empty((0, 2))
        self._since_changed: Array = np.zeros((), int)  # for each cell, in readings
        self._waited: Array = np.zeros((), int)

    def changes(self, impression: Impression) -> Array:
        """The cells that look different; all of them in the first reading."""
        if self._appearance is None:
            return np.ones_like(impression.covered)
        return np.asarray(self._appearance.change(impression.reading.view.canvas) > 1)

    def compare(self, impression: Impression, changes: Array, lifted: Sequence[Array]) -> Arrivals:
        """`lifted` are the spots of pieces that have just gone, with their shadows."""
        reading, hand = impression.reading, grown(impression.covered, _AROUND_A_HAND)
        checkers, earlier = reading.marks.places[reading.seen], self._checkers
        if self._appearance is None:
            nowhere = np.zeros_like(hand)
            return Arrivals(hand, nowhere, ~nowhere, nowhere, checkers, is_wide=True)
        changed = changes & ~hand
        self._since_changed = (self._since_changed + 1) * ~grown(changed)
        stayed = np.linalg.norm(checkers[:, None] - earlier, axis=-1) < _SAME_SPOT
        gone = earlier[~stayed.any(0)]
        strange = changed & ~discs(hand, [*checkers[~stayed.any(1)], *gone], _CHECKER_RADIUS)
        strange &= ~(emptied := discs(hand, lifted, _DIE_RADIUS + 2))
        strange[:_EDGE] = strange[-_EDGE:] = strange[:, :_EDGE] = strange[:, -_EDGE:] = False
        _, blobs, stats, _ = cv2.connectedComponentsWithStats(strange.astype(np.uint8))
        sizes = stats[:, cv2.CC_STAT_AREA] * (np.arange(len(stats)) > 0)
        is_a_thing = (sizes >= _DIE_CELLS[0]) & (sizes <= _DIE_CELLS[1])
        return Arrivals(
            hand,
            is_a_thing[blobs.astype(int)],
            self._since_changed < _NEW_FOR,
            discs(hand, gone, _CHECKER_RADIUS - 2) | emptied,
            checkers,
            bool(sizes.max() > _DIE_CELLS[1]),
        )

    def update(self, impression: Impression, arrivals: Arrivals, dice: Sequence[Array]) -> None:
        """Takes in the reading that gave these `arrivals`, but for the spots where `dice` lie."""
        canvas, hand = impression.reading.view.canvas, arrivals.hand
        self._waited = (self._waited + 1) * grown(arrivals.things)
        kept = hand | discs(hand, dice, _DIE_RADIUS - 1)
        kept |= (self._waited > 0) & (self._waited < _WAITED_FOR)
        old = self._appearance
        self._appearance = old.renewed(canvas, kept) if old else Appearance(canvas)
        under_the_hand = [place for place in self._checkers if is_marked(hand, place)]
        in_sight = [place for place in arrivals.checkers if not (old and is_marked(hand, place))]
        self._checkers = np.reshape([*under_the_hand, *in_sight], (-1, 2))

"""The dice and the cube that lie on the table, each followed from view to view."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from companion.sight.contract import Frame
from referee.tracking.observation import Place, SeenCube, SeenDie
from vision.dice import DiceReader, Piece, Pieces, pooled
from vision.geometry import Placement, project
from vision.layers import READER_STRIDE, Array

_SAME_PLACE = 0.035  # where the playing area is 2 across; a die is about 0.06
_THERE = 0.0  # log-odds
_GONE = -1.5
_ANOTHER_FACE = 7.0  # nats, on both sides
_POOLED = 8
_AROUND = np.ones((5, 5), np.uint8)


@dataclass(slots=True)
class _Lying:
    id: int
    latest: Piece
    spot: Array  # of its top face on the canvas, which stays put when the camera shakes
    views: list[Piece]
    is_hidden: bool = False

    def seen_from(self, placement: Placement) -> Piece:
        x, y = project(placement.from_canvas, self.spot).tolist()
        return replace(self.latest, centre=(x, y))

    @property
    def piece(self) -> Piece:
        return pooled([Pieces((view,)) for view in self.views]).all[0]

    def is_where(self, other: Piece) -> bool:
        apart = np.hypot(*np.subtract(self.latest.place, other.place))
        return self.latest.is_cube == other.is_cube and apart < _SAME_PLACE * (1 + other.is_cube)

    def shows_another_face(self, other: Piece) -> bool:
        return bool(np.add(self.piece.costs, other.costs).min() > _ANOTHER_FACE)

    def add(self, view: Piece) -> None:
        """Keeps the clearest views, since a blur or a shadow adds only doubt."""
        self.latest, self.is_hidden = view, False
        self.views = sorted([*self.views, view], key=lambda v: -sorted(v.costs)[1])[:_POOLED]


class LyingPieces:
    """A piece stays until its place is seen to be empty.

    `obscured` marks the cells of the reader's maps that are covered or in motion.
    """

    def __init__(self, first_id: int = 1) -> None:
        self._reader, self._ids = DiceReader(), count(first_id)
        self._lying: list[_Lying] = []

    @property
    def dice_count(self) -> int:
        return sum(not lying.latest.is_cube for lying in self._lying)

    @property
    def is_any_hidden(self) -> bool:
        return any(lying.is_hidden for lying in self._lying)

    def dice(self, on_table: Callable[[Place], Place]) -> tuple[SeenDie, ...]:
        return tuple(
            SeenDie(on_table(p.place), p.costs, p.odds, p.colour, it.id, it.is_hidden, p.cocked)
            for it in self._lying
            if not (p := it.piece).is_cube
        )

    def cube(self, on_table: Callable[[Place], Place]) -> SeenCube | None:
        cubes = [
            SeenCube(on_table(p.place), p.costs, p.odds, it.is_hidden)
            for it in self._lying
            if (p := it.piece).is_cube
        ]
        return max(cubes, key=lambda cube: (not cube.hidden, cube.odds), default=None)

    def find(self, frame: Frame, placement: Placement) -> Pieces:
        return self._reader.read(frame, placement)

    def has_landed(self, found: Pieces, placement: Placement, obscured: Array) -> bool:
        """Whether a die lies clear of all motion where none was known."""
        is_obscured = _obscured_test(placement, obscured)
        return any(
            not is_obscured(die) and not any(it.is_where(die) for it in self._lying)
            for die in found.dice
        )

    def glance(self, frame: Frame, placement: Placement, obscured: Array) -> bool:
        """Reads the known dice once more, cheaply. True if all seem to have been lifted."""
        is_obscured = _obscured_test(placement, obscured)
        dice = [it for it in self._lying if not it.latest.is_cube]
        clear = [it for it in dice if not is_obscured(it.seen_from(placement))]
        missing = 0
        for it, view in zip(clear, self._reread(frame, placement, clear), strict=True):
            if view.odds > _THERE and not it.shows_another_face(view):
                it.add(view)
            missing += view.odds < _GONE
        return 0 < missing == len(dice)

    def update(self, frame: Frame, placement: Placement, found: Pieces, obscured: Array) -> None:
        is_obscured = _obscured_test(placement, obscured)
        new = [p for p in (*found.dice, found.cube) if p and not is_obscured(p)]
        kept, missing = [], []
        for it in self._lying:
            same = next((piece for piece in new if it.is_where(piece)), None)
            if same is None:
                missing.append(it)
            elif not it.shows_another_face(same):
                it.add(same)
                kept.append(it)
                new.remove(same)
        has_new_cube = any(piece.is_cube for piece in new)
        missing = [it for it in missing if not (it.latest.is_cube and has_new_cube)]
        for it, view in zip(missing, self._reread(frame, placement, missing), strict=True):
            it.is_hidden = is_obscured(it.seen_from(placement))
            if it.is_hidden or view.odds > _GONE:
                kept.append(it)
        self._lying = kept + [
            _Lying(next(self._ids), p, project(placement.to_canvas, np.array(p.centre)), [p])
            for p in new
        ]

    def _reread(self, frame: Frame, placement: Placement, some: list[_Lying]) -> tuple[Piece, ...]:
        if not some:
            return ()
        known = Pieces(tuple(it.seen_from(placement) for it in some))
        return self._reader.reread(frame, placement, known).all


def _obscured_test(placement: Placement, obscured: Array) -> Callable[[Piece], bool]:
    near = cv2.dilate(obscured.astype(np.uint8), _AROUND)

    def is_obscured(piece: Piece) -> bool:
        cell = project(placement.to_canvas, np.array(piece.centre)) // READER_STRIDE
        column, row = np.clip(cell, 0, np.array(near.shape[::-1]) - 1).astype(int)
        return bool(near[row, column])

    return is_obscured

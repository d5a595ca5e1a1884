"""One die or cube, with its clearest views, for as long as it lies untouched."""

from dataclasses import dataclass, replace

import numpy as np

from vision.board.geometry import Placement, project
from vision.dice import DiceReader, Piece, Pieces, pooled
from vision.dice.likeness import Likeness
from vision.dice.table.picture import TablePicture
from vision.layers import Array

SAME_PLACE = 0.035  # where the playing area is 2 across; a die is about 0.06
# The odds of a piece.
BARE = 3.0  # the most that the reader gives a bare place, when it is told to look for a die there
PLAIN = 1.5
THERE = 0.0
_GONE = -1.5
_FADED = 7.0  # less than it had, and than `THERE`
# The lead of a face.
LEGIBLE = 2.0
CLEAR_FACE = 5.0
_ANOTHER_FACE = 7.0
_OUTLASTED = 4  # dice that came and went; one that still lies there is not in play
_POOLED = 3  # views
_MOST_READINGS = 16  # of a die that stays hard to read
# Correlations with how a piece first looked.
_UNTOUCHED = 0.85
_ALIKE = 0.6
_ROLLS_FOR = 1.0  # seconds


@dataclass(slots=True, eq=False)
class KnownPiece:
    number: int  # in the order of their arrival
    piece: Piece  # pooled
    spot: Array  # on the canvas
    views: list[Piece]
    gain: float  # nats that it has from the circumstances, beside its looks
    likeness: Likeness
    found_at: float
    readings: int = 1
    outlasted: int = 0
    is_hidden: bool = False
    has_rested: bool = False  # a later reading found it in the same place

    @property
    def is_plain_die(self) -> bool:
        return self.is_die and self.piece.odds > PLAIN

    @property
    def is_die(self) -> bool:
        return not self.piece.is_cube and self.outlasted < _OUTLASTED

    @property
    def is_hard_to_read(self) -> bool:
        return self.piece.lead < CLEAR_FACE and self.readings < _MOST_READINGS

    @property
    def _least_when_touched(self) -> float:
        """The odds that it must show again after a hand has been there: a part of its best."""
        return min(BARE, 0.4 * max(view.odds for view in self.views))

    def _seen_from(self, placement: Placement) -> Piece:
        x, y = project(placement.from_canvas, self.spot).tolist()
        return replace(self.piece, centre=(x, y))

    def is_where(self, other: Piece) -> bool:
        apart = np.hypot(*np.subtract(self.piece.place, other.place))
        return self.piece.is_cube == other.is_cube and apart < SAME_PLACE * (1 + other.is_cube)

    def _shows_another_face(self, other: Piece) -> bool:
        return bool(np.add(self.piece.costs, other.costs).min() > _ANOTHER_FACE)

    def _add(self, view: Piece) -> None:
        """Keeps the clearest views, since a blur or a shadow adds only doubt."""
        self.readings += 1
        self.views = sorted([*self.views, view], key=lambda each: each.lead)[-_POOLED:]
        piece = pooled([Pieces((each,)) for each in self.views]).all[0]
        self.piece = replace(piece, odds=piece.odds + self.gain)

    def may_be_rolling(self, t: float) -> bool:
        return not self.has_rested and t - self.found_at < _ROLLS_FOR

    def looks_different(self, picture: TablePicture) -> bool:
        return self._likeness_in(picture) < _ALIKE

    def has_rolled_on(self, picture: TablePicture) -> bool:
        """Whether it was caught in flight, so that its face may not be the one that came up."""
        return not self.has_rested and self._likeness_in(picture) < _UNTOUCHED

    def _likeness_in(self, picture: TablePicture) -> float:
        return self.likeness.of(picture.frame, self._seen_from(picture.placement))

    def is_still_there(self, reader: DiceReader, picture: TablePicture) -> bool:
        piece = self._seen_from(picture.placement)
        if self.has_rested and piece.is_sure and self.likeness.is_unchanged(picture.frame, piece):
            return True
        (view,) = reader.reread(picture.frame, picture.placement, Pieces((piece,))).all
        if view.odds > THERE and self._shows_another_face(view):
            return False
        likeness = self.likeness.of(picture.frame, piece)
        if likeness > _ALIKE:
            has_lost_its_face = view.lead < LEGIBLE and self.piece.lead > CLEAR_FACE
            least = THERE if has_lost_its_face else _GONE
        else:
            least = max(THERE, self._least_when_touched)
        has_a_face = likeness > _ALIKE or view.lead > min(LEGIBLE, self.piece.lead / 2)
        if has_a_face and view.odds > max(THERE, least):
            self._add(view)
        # Bold points all round it can make a bare place look alike, too.
        has_faded = view.odds < min(self.views[-1].odds, THERE) - _FADED
        return (likeness > _UNTOUCHED and not has_faded) or (has_a_face and view.odds > least)

"""The dice and the cube that lie on the table, each followed from view to view."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from companion.sight.backdrop import is_marked
from companion.sight.contract import Frame
from referee.tracking.observation import Place, SeenCube, SeenDie
from vision.dice import DiceReader, Piece, Pieces, pooled
from vision.dice.likeness import Likeness
from vision.geometry import Placement, project
from vision.layers import Array

_SAME_PLACE = 0.035  # where the playing area is 2 across; a die is about 0.06
# In nats.
_PLAIN = 1.5
_THERE = 0.0
_GONE = -1.5
_PARTNER = -2.0
_WITH_NO_FACE = 2.0  # as under glare; most such things are no dice
_LEGIBLE = 2.0
_BARE = 3.0  # the most that the reader gives a bare place, when it is told to look for a die there
_ANOTHER_FACE = 7.0
_CLEAR_FACE = 5.0
_OUTLASTED = 4  # dice that came and went; one that still lies there is not in play
_POOLED = 3  # views
_MOST_READINGS = 16  # of a die that stays hard to read
# Correlations with how a piece first looked.
_UNTOUCHED = 0.85
_ALIKE = 0.6
_AROUND = np.ones((5, 5), np.uint8)


@dataclass(slots=True, eq=False)
class _Lying:
    id: int
    piece: Piece  # pooled
    spot: Array  # of its top face on the canvas, which stays put when the camera shakes
    views: list[Piece]
    gain: float  # nats that it has from the circumstances, beside its looks
    likeness: Likeness
    readings: int = 1
    outlasted: int = 0
    is_hidden: bool = False
    was_passed: bool = False  # by a hand, since it was last read
    seems_gone: bool = False

    @property
    def is_plain_die(self) -> bool:
        return self.is_die and self.piece.odds > _PLAIN

    @property
    def is_die(self) -> bool:
        return not self.piece.is_cube and self.outlasted < _OUTLASTED

    @property
    def is_hard_to_read(self) -> bool:
        return self.piece.lead < _CLEAR_FACE and self.readings < _MOST_READINGS

    @property
    def least_when_touched(self) -> float:
        """The odds that it must show again after a hand has been there: a part of its best."""
        return min(_BARE, 0.4 * max(view.odds for view in self.views))

    def seen_from(self, placement: Placement) -> Piece:
        x, y = project(placement.from_canvas, self.spot).tolist()
        return replace(self.piece, centre=(x, y))

    def is_where(self, other: Piece) -> bool:
        apart = np.hypot(*np.subtract(self.piece.place, other.place))
        return self.piece.is_cube == other.is_cube and apart < _SAME_PLACE * (1 + other.is_cube)

    def shows_another_face(self, other: Piece) -> bool:
        return bool(np.add(self.piece.costs, other.costs).min() > _ANOTHER_FACE)

    def add(self, view: Piece) -> None:
        """Keeps the clearest views, since a blur or a shadow adds only doubt."""
        self.readings += 1
        self.views = sorted([*self.views, view], key=lambda each: each.lead)[-_POOLED:]
        piece = pooled([Pieces((each,)) for each in self.views]).all[0]
        self.piece = replace(piece, odds=piece.odds + self.gain)


class LyingPieces:
    """A piece stays until its place is seen to be empty.

    `obscured` marks the cells of the reader's maps that are covered or in motion.
    """

    def __init__(self, first_id: int = 1) -> None:
        self._reader, self._ids = DiceReader(), count(first_id)
        self._lying: list[_Lying] = []

    @property
    def dice_count(self) -> int:
        return sum(it.is_plain_die and not it.seems_gone for it in self._lying)

    @property
    def has_cube(self) -> bool:
        return any(it.piece.is_cube for it in self._lying)

    @property
    def is_any_hidden(self) -> bool:
        return any(it.is_hidden for it in self._lying)

    @property
    def is_roll_unclear(self) -> bool:
        unclear = (it.is_plain_die and it.is_hard_to_read for it in self._lying)
        return self.dice_count == 1 or any(unclear)

    @property
    def seem_lifted(self) -> bool:
        return not self.dice_count and any(it.seems_gone for it in self._lying)

    @property
    def spots(self) -> list[Array]:
        return [it.spot for it in self._lying]

    @property
    def dice_spots(self) -> list[Array]:
        return [it.spot for it in self._lying if it.is_die]

    def dice(self, on_table: Callable[[Place], Place]) -> tuple[SeenDie, ...]:
        return tuple(
            SeenDie(on_table(p.place), p.costs, p.odds, p.colour, it.id, it.is_hidden, p.cocked)
            for it in self._lying
            if it.is_die
            for p in (it.piece,)
        )

    def cube(self, on_table: Callable[[Place], Place]) -> SeenCube | None:
        cubes = [
            SeenCube(on_table(p.place), p.costs, p.odds, it.is_hidden)
            for it in self._lying
            if (p := it.piece).is_cube
        ]
        return max(cubes, key=lambda cube: (not cube.hidden, cube.odds), default=None)

    def has_landed(self, found: Pieces, obscured: Array, placement: Placement) -> bool:
        """Whether a die lies clear of all motion where none was known."""
        near = _widened(obscured)
        return any(
            die.odds > _PLAIN
            and not is_marked(near, _spot_of(die, placement))
            and not any(it.is_where(die) for it in self._lying)
            for die in found.dice
        )

    def glance(self, frame: Frame, placement: Placement, obscured: Array) -> None:
        """Reads a die once more if a hand has passed over it, or if it is hard to read."""
        near = _widened(obscured)
        for it in self._lying:
            if not it.is_plain_die:
                continue
            if is_marked(near, it.spot):
                it.was_passed = True
            elif it.was_passed or (it.is_hard_to_read and not it.seems_gone):
                it.was_passed, it.seems_gone = False, not self._is_still_there(it, frame, placement)

    def check(self, frame: Frame, placement: Placement, obscured: Array) -> list[Array]:
        """Drops what has gone, and tells where it lay."""
        near, kept = _widened(obscured), []
        for it in self._lying:
            it.is_hidden, it.was_passed, it.seems_gone = is_marked(near, it.spot), False, False
            if it.is_hidden or self._is_still_there(it, frame, placement):
                kept.append(it)
        lifted = [it for it in self._lying if it not in kept]
        for it in kept:
            it.outlasted += sum(other.is_plain_die and other.id > it.id for other in lifted)
        self._lying = kept
        self._drop_lone_doubts()
        return [it.spot for it in lifted]

    def add(
        self,
        found: Pieces,
        frame: Frame,
        placement: Placement,
        obscured: Array,
        gain_at: Callable[[Array], float],
    ) -> None:
        """Takes in what was found where nothing is known to lie.

        `gain_at` tells how much likelier a piece is at a spot, in nats, whatever it looks like.
        """
        near = _widened(obscured)
        gains = {
            piece: gain_at(_spot_of(piece, placement)) for piece in found.all if piece.on_field
        }
        for cube in (it for it in gains if it.is_cube and it.odds > 0 and it.lead > _CLEAR_FACE):
            gains[cube] = max(gains[cube], _PLAIN)  # the board's reader may take it for a checker
        offered = (
            cube
            for cube, gain in gains.items()
            if cube.is_cube and cube.lead > _LEGIBLE and cube.odds + gain > _THERE
        )
        beside = Pieces(tuple(it for it in found.all if not it.on_field and _is_a_cube(it))).cube
        if cube := next(offered, beside):
            self._add(cube, gains.get(cube, 0), frame, placement, near)
        dice = [piece for piece in gains if not piece.is_cube]
        for die in sorted(dice, key=lambda die: -die.odds - gains[die]):
            is_wanted = gains[die] > 0 and len(self.dice_spots) == self.dice_count == 1
            least = _PARTNER if is_wanted else _THERE if die.lead > _LEGIBLE else _WITH_NO_FACE
            if die.odds + gains[die] > least:
                self._add(die, gains[die], frame, placement, near)
        self._drop_lone_doubts()

    def _add(
        self, piece: Piece, gain: float, frame: Frame, placement: Placement, obscured: Array
    ) -> None:
        spot = _spot_of(piece, placement)
        if is_marked(obscured, spot) or any(it.is_where(piece) for it in self._lying):
            return
        if piece.is_cube:
            cubes = (it.piece for it in self._lying if it.piece.is_cube and not it.is_hidden)
            if any(cube.is_sure and cube.odds > piece.odds for cube in cubes):
                return  # there is only one, and it has not moved
            self._lying = [it for it in self._lying if not it.piece.is_cube]
        weighed = replace(piece, odds=piece.odds + gain)
        self._lying.append(
            _Lying(next(self._ids), weighed, spot, [piece], gain, Likeness(frame, piece))
        )

    def _drop_lone_doubts(self) -> None:
        """Dice come in pairs, so a doubtful one counts only as the partner of a single die."""
        likely = [it for it in self._lying if it.piece.is_cube or it.piece.odds > _THERE]
        if sum(it.is_die for it in likely) != 1:
            self._lying = likely

    def _is_still_there(self, it: _Lying, frame: Frame, placement: Placement) -> bool:
        piece = it.seen_from(placement)
        (view,) = self._reader.reread(frame, placement, Pieces((piece,))).all
        if view.odds > _THERE and it.shows_another_face(view):
            return False
        likeness = it.likeness.of(frame, piece)
        least = _GONE if likeness > _ALIKE else max(_THERE, it.least_when_touched)
        has_a_face = likeness > _ALIKE or view.lead > min(_LEGIBLE, it.piece.lead / 2)
        if has_a_face and view.odds > max(_THERE, least):
            it.add(view)
        return likeness > _UNTOUCHED or (has_a_face and view.odds > least)


def _is_a_cube(piece: Piece) -> bool:
    """Noise makes many faint ones on a patterned table, but gives them no number."""
    return piece.odds > (_THERE if piece.lead > _LEGIBLE else _BARE)


def _widened(obscured: Array) -> Array:
    return np.asarray(cv2.dilate(obscured.astype(np.uint8), _AROUND))


def _spot_of(piece: Piece, placement: Placement) -> Array:
    return project(placement.to_canvas, np.array(piece.centre))

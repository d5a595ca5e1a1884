"""The dice and the cube that lie on the table, each followed from view to view."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count

from companion.perception.contract import Frame
from companion.perception.lying_piece import BARE, CLEAR_FACE, LEGIBLE, PLAIN, THERE, LyingPiece
from companion.perception.table_picture import TablePicture
from referee.tracking.observation import Place, SeenCube, SeenDie
from vision.board.geometry import Placement
from vision.dice import DiceReader, Piece, Pieces
from vision.dice.likeness import Likeness
from vision.layers import Array

# The least odds of a die.
_AS_A_PARTNER = -2.0
_WITH_NO_FACE = 2.0  # as under glare; most such things are no dice
_TOO_MANY_UNREAD, _OF_THE_LAST = 3, 10  # dice


class LyingPieces:
    """A piece stays until its place is seen to be empty."""

    def __init__(self, first_id: int = 1) -> None:
        self._reader, self._ids = DiceReader(), count(first_id)
        self._lying: list[LyingPiece] = []
        self._went_unread: deque[bool] = deque(maxlen=_OF_THE_LAST)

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
    def are_dice_often_unread(self) -> bool:
        return sum(self._went_unread) >= _TOO_MANY_UNREAD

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
        dice = ((it, it.piece) for it in self._lying if it.is_die)
        return tuple(
            SeenDie(on_table(p.place), p.costs, p.odds, p.colour, it.id, it.is_hidden, p.cocked)
            for it, p in dice
        )

    def cube(self, on_table: Callable[[Place], Place]) -> SeenCube | None:
        cubes = [
            SeenCube(on_table(p.place), p.costs, p.odds, it.is_hidden)
            for it in self._lying
            if (p := it.piece).is_cube
        ]
        return max(cubes, key=lambda cube: (not cube.hidden, cube.odds), default=None)

    def has_landed(self, found: Pieces, picture: TablePicture) -> bool:
        """Whether a die lies clear of all motion where none was known."""
        return any(
            die.odds > PLAIN
            and not picture.hides(picture.spot_of(die))
            and not any(it.is_where(die) for it in self._lying)
            for die in found.dice
        )

    def have_dice_changed(self, frame: Frame, placement: Placement) -> bool:
        """Whether none of the dice in view looks as it did when it landed."""
        dice = [it for it in self._lying if it.is_plain_die and not it.is_hidden]
        return bool(dice) and all(it.looks_different(frame, placement) for it in dice)

    def glance(self, picture: TablePicture) -> None:
        """Reads a die once more if a hand has passed over it, or if it is hard to read."""
        for it in self._lying:
            if not it.is_plain_die:
                continue
            if picture.hides(it.spot):
                it.was_passed = True
            elif it.was_passed or (it.is_hard_to_read and not it.seems_gone):
                it.was_passed, it.seems_gone = False, not it.is_still_there(self._reader, picture)

    def check(self, picture: TablePicture) -> list[Array]:
        """Drops what has gone, and tells where it lay."""
        kept = []
        for it in self._lying:
            it.is_hidden, it.was_passed, it.seems_gone = picture.hides(it.spot), False, False
            if it.is_hidden or it.is_still_there(self._reader, picture):
                kept.append(it)
        lifted = [it for it in self._lying if it not in kept]
        for it in kept:
            it.outlasted += sum(other.is_plain_die and other.id > it.id for other in lifted)
        level = (it.piece for it in lifted if it.is_plain_die and it.piece.cocked < THERE)
        self._went_unread += (die.lead < LEGIBLE for die in level)
        self._lying = kept
        self._drop_lone_doubts()
        return [it.spot for it in lifted]

    def add(self, found: Pieces, picture: TablePicture, gain_at: Callable[[Array], float]) -> None:
        """Takes in what was found where nothing is known to lie.

        `gain_at` tells how much likelier a piece is at a spot, in nats, whatever it looks like.
        """
        gains = {piece: gain_at(picture.spot_of(piece)) for piece in found.all if piece.on_field}
        if cube := _best_cube(found, gains):
            self._add(*cube, picture)
        dice = [piece for piece in gains if not piece.is_cube]
        for die in sorted(dice, key=lambda die: -die.odds - gains[die]):
            is_wanted = gains[die] > 0 and len(self.dice_spots) == self.dice_count == 1
            least = _AS_A_PARTNER if is_wanted else THERE if die.lead > LEGIBLE else _WITH_NO_FACE
            if die.odds + gains[die] > least:
                self._add(die, gains[die], picture)
        self._drop_lone_doubts()

    def _add(self, piece: Piece, gain: float, picture: TablePicture) -> None:
        spot = picture.spot_of(piece)
        if picture.hides(spot) or any(it.is_where(piece) for it in self._lying):
            return
        if piece.is_cube:
            cubes = (it.piece for it in self._lying if it.piece.is_cube and not it.is_hidden)
            if any(cube.is_sure and cube.odds > piece.odds for cube in cubes):
                return  # there is only one, and it has not moved
            self._lying = [it for it in self._lying if not it.piece.is_cube]
        weighed = replace(piece, odds=piece.odds + gain)
        likeness = Likeness(picture.frame, piece)
        self._lying.append(LyingPiece(next(self._ids), weighed, spot, [piece], gain, likeness))

    def _drop_lone_doubts(self) -> None:
        """Dice come in pairs, so a doubtful one counts only as the partner of a single die."""
        likely = [it for it in self._lying if it.piece.is_cube or it.piece.odds > THERE]
        if sum(it.is_die for it in likely) != 1:
            self._lying = likely


def _is_a_cube(piece: Piece, gain: float) -> bool:
    """Noise makes many faint ones on a patterned table, but gives them no number."""
    return piece.odds + gain > THERE if piece.lead > LEGIBLE else piece.odds + min(gain, 0) > BARE


def _best_cube(found: Pieces, gains: Mapping[Piece, float]) -> tuple[Piece, float] | None:
    """With its gain. One on the playing area comes first."""
    for cube in (piece for piece in gains if piece.is_cube):
        # The board's reader can take a cube for a checker, so a clear number outweighs its place.
        is_plain = cube.odds > THERE and cube.lead > CLEAR_FACE
        if _is_a_cube(cube, gain := max(gains[cube], PLAIN) if is_plain else gains[cube]):
            return cube, gain
    beside = Pieces(tuple(it for it in found.all if not it.on_field and _is_a_cube(it, 0))).cube
    return (beside, 0.0) if beside else None

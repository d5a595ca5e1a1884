"""The dice and the cube that lie on the table, each followed from view to view."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import count
from math import dist

from vision.board.cells import is_marked
from vision.dice import DiceReader, Piece, Pieces
from vision.dice.likeness import Likeness
from vision.dice.table.background import ARRIVED
from vision.dice.table.picture import TablePicture
from vision.dice.table.piece import BARE, CLEAR_FACE, LEGIBLE, PLAIN, SAME_PLACE, THERE, KnownPiece
from vision.layers import Array

# The least odds of a die.
_AS_A_PARTNER = -2.0
_WITH_NO_FACE = 2.0  # as under glare; most such things are no dice
_TOO_MANY_UNREAD, _OF_THE_LAST = 3, 10  # dice
_REMEMBERED = 16  # dice, since a turn is settled a few turns later


class KnownPieces:
    """A piece stays until its place is seen to be empty."""

    def __init__(self) -> None:
        self._reader, self._numbers = DiceReader(), count()
        self._known: list[KnownPiece] = []
        self._went_unread: deque[bool] = deque(maxlen=_OF_THE_LAST)
        self._lifted: deque[Piece] = deque(maxlen=_REMEMBERED)

    @property
    def dice_count(self) -> int:
        return sum(it.is_plain_die for it in self._known)

    @property
    def has_cube(self) -> bool:
        return any(it.piece.is_cube for it in self._known)

    @property
    def is_roll_unclear(self) -> bool:
        unclear = (it.is_plain_die and it.is_hard_to_read for it in self._known)
        return self.dice_count == 1 or any(unclear)

    @property
    def are_dice_often_unread(self) -> bool:
        return sum(self._went_unread) >= _TOO_MANY_UNREAD

    @property
    def spots(self) -> list[Array]:
        return [it.spot for it in self._known]

    @property
    def dice_spots(self) -> list[Array]:
        return [it.spot for it in self._known if it.is_die]

    @property
    def in_sight(self) -> list[Piece]:
        return [it.piece for it in self._in_play if not it.is_hidden]

    @property
    def hidden(self) -> list[Piece]:
        return [it.piece for it in self._in_play if it.is_hidden]

    @property
    def _in_play(self) -> list[KnownPiece]:
        return [it for it in self._known if it.is_die or it.piece.is_cube]

    def dice_at(self, places: Iterable[tuple[float, float]]) -> Pieces:
        """The latest dice that lie at these places, or did so lately."""
        recent = [*(it.piece for it in self._known if it.is_die), *reversed(self._lifted)]
        found = (next((d for d in recent if dist(d.place, at) < SAME_PLACE), None) for at in places)
        return Pieces(tuple(filter(None, found)))

    def have_dice_changed(self, picture: TablePicture) -> bool:
        """Whether the dice in view have been taken or have rolled on, which takes no network."""
        dice = [it for it in self._known if it.is_plain_die and not picture.hides(it.spot)]
        are_taken = bool(dice) and all(it.looks_different(picture) for it in dice)
        return are_taken or any(it.has_rolled_on(picture) for it in dice)

    def check(self, picture: TablePicture, changes: Array) -> list[KnownPiece]:
        """Drops what has gone, and answers it. `changes` are the cells unlike the bare board."""
        kept = []
        for it in self._known:
            it.is_hidden = picture.hides(it.spot)
            # An inlay can look so like a die that only the board's earlier look tells.
            is_bare = it.is_die and it.gain == ARRIVED and not is_marked(changes, it.spot)
            if it.is_hidden or (not is_bare and it.is_still_there(self._reader, picture)):
                it.has_rested |= not it.is_hidden and picture.t > it.found_at
                kept.append(it)
        lifted = [it for it in self._known if it not in kept]
        for it in kept:
            it.outlasted += sum(other.is_plain_die and other.number > it.number for other in lifted)
        level = (it.piece for it in lifted if it.is_plain_die and it.piece.cocked < THERE)
        self._went_unread += (die.lead < LEGIBLE for die in level)
        self._known = kept
        self._lifted += (it.piece for it in lifted if it.is_plain_die)
        self._drop_lone_doubts()
        return lifted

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
        if picture.hides(spot) or any(it.is_where(piece) for it in self._known):
            return
        if piece.is_cube:
            cubes = (it.piece for it in self._known if it.piece.is_cube and not it.is_hidden)
            if any(cube.is_sure and cube.odds > piece.odds for cube in cubes):
                return  # there is only one, and it has not moved
            self._known = [it for it in self._known if not it.piece.is_cube]
        weighed = replace(piece, odds=piece.odds + gain)
        number, likeness = next(self._numbers), Likeness(picture.frame, piece)
        self._known.append(KnownPiece(number, weighed, spot, [piece], gain, likeness, picture.t))

    def _drop_lone_doubts(self) -> None:
        """Dice come in pairs, so a doubtful one counts only as the partner of a single die."""
        likely = [it for it in self._known if it.piece.is_cube or it.piece.odds > THERE]
        if sum(it.is_die for it in likely) != 1:
            self._known = likely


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

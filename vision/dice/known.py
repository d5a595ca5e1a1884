"""Learns this table's dice from the rolls that play has settled, and reads them better for it."""

from dataclasses import replace

import cv2
import numpy as np
from pydantic import TypeAdapter

from vision.dice.examples import Example, StoredExample, StoredExamples, colour_gap
from vision.dice.faces import body_colour
from vision.dice.filters import as_picture
from vision.dice.make import Make
from vision.dice.networks import FACE_READER, Network
from vision.dice.pieces import DIE_FACES, Piece, Pieces, flattened

_MOST_MAKES = 4
_FEWEST_EXAMPLES = 8
_TOP = slice(13, 27)  # the pixels of a crop that show only the top face
_FAINTEST_PIPS = (2.0, 7.5)  # their deviation in grey levels, on a black die and on a white one
_PLAIN = 7.0  # nats: a face that was seen so plainly is not overruled, by a roll or by a make
_EITHER_WAY = 1.0  # nats: it is unclear which die showed which number


class KnownDice:
    """Dice are told apart by colour, so each player's pair, and a new one, is learnt by itself."""

    def __init__(self, network: Network = FACE_READER) -> None:
        self._network = network
        self._makes: list[Make] = []  # the one that was thrown last comes last

    def _make_of(self, die: Piece) -> Make | None:
        colour = body_colour(as_picture(die.crop))
        gaps = [colour_gap(it.colour, colour) for it in self._makes]
        return self._makes[int(np.argmin(gaps))] if gaps and min(gaps) < 1 else None

    def _learnt_make_of(self, die: Piece) -> Make | None:
        make = self._make_of(die)
        return make if make and len(make.examples) >= _FEWEST_EXAMPLES else None

    def awaits_lessons(self, piece: Piece) -> bool:
        """Whether it is a die that could be read better once more of its make have been seen."""
        return _may_be_corrected(piece) and self._learnt_make_of(piece) is None

    def _corrected(self, piece: Piece) -> Piece:
        if not (make := _may_be_corrected(piece) and self._learnt_make_of(piece)):
            return piece
        learnt = replace(
            piece, costs=flattened(make.chances(piece.crop, piece.costs), piece.cocked)
        )
        # Few crops, or blurred ones, give a weak second opinion. One that agrees is no doubt.
        is_borne_out = piece.is_sure and learnt.face == piece.face and learnt.lead < piece.lead
        return piece if is_borne_out else learnt

    def corrected(self, pieces: Pieces) -> Pieces:
        """The pieces as the reader gave them, in order, with better costs for the known dice."""
        return Pieces(tuple(map(self._corrected, pieces.all)))

    def learn_roll(self, pieces: Pieces, roll: tuple[int, int]) -> bool:
        """The two dice among `pieces` are known to show `roll`. Tells if both are of a new make."""
        # The play vouches for them, however faint they are. Those are the ones most worth learning.
        dice = [piece for piece in pieces.all if not piece.is_cube]
        if len(dice) != 2 or not all(map(_shows_pips, dice)):
            return False
        first, second = (self._corrected(die).costs for die in dice)
        orders = sorted((first[a - 1] + second[b - 1], (a, b)) for a, b in {roll, roll[::-1]})
        (cost, faces), *other = orders
        if cost > _PLAIN or any(it - cost < _EITHER_WAY for it, _ in other):
            return False
        are_new = bool(self._makes) and not any(map(self._make_of, dice))
        for die, face in zip(dice, faces, strict=True):
            make = self._make_of(die) or Make(self._network)
            make.add(Example(die.crop, face))
            others = [it for it in self._makes if it is not make]
            self._makes = [*others, make][-_MOST_MAKES:]
        return are_new

    def to_data(self) -> list[StoredExamples]:
        return [[example.to_data() for example in make.examples] for make in self._makes]

    @classmethod
    def from_data(cls, data: object) -> "KnownDice":
        """Raises `ValueError` if `data` is not what `to_data` gives."""
        known, makes = cls(), TypeAdapter(list[list[StoredExample]]).validate_python(data)
        known._makes = [Make(FACE_READER, (it.example(DIE_FACES) for it in m)) for m in makes if m]
        return known


def _may_be_corrected(piece: Piece) -> bool:
    return piece.lead < _PLAIN and _shows_pips(piece)


def _shows_pips(piece: Piece) -> bool:
    """Whether it is a level die that is not blank. Under glare, all faces look alike."""
    if piece.is_cube or piece.cocked > 0 or not piece.crop:
        return False
    crop = as_picture(piece.crop).astype(np.float32)
    spots = cv2.GaussianBlur(crop, (0, 0), 1) - cv2.GaussianBlur(crop, (0, 0), 3)
    least = np.interp(crop[_TOP, _TOP].mean(), (0, 255), _FAINTEST_PIPS)
    return bool(spots[_TOP, _TOP].std((0, 1)).max() > least)

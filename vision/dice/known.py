"""Learns this table's dice from the rolls that play has settled, and reads them better for it."""

import base64
from dataclasses import replace

import cv2
import numpy as np
from pydantic import BaseModel, Field, TypeAdapter

from vision.dice.faces import body_colour
from vision.dice.filters import as_picture
from vision.dice.layers import CROP
from vision.dice.make import Example, Make
from vision.dice.networks import FACE_READER, Network
from vision.dice.pieces import Piece, Pieces, flattened

_MOST_MAKES = 4
_SAME_MAKE = 32.0  # in CIELAB
_COLOUR_WEIGHTS = (0.6, 1, 1)  # shadow changes lightness more than hue
_FEWEST_EXAMPLES = 8
_TOP = slice(13, 27)  # the pixels of a crop that show only the top face
_FAINTEST_PIPS = (2.0, 7.5)  # their deviation in grey levels, on a black die and on a white one
_PLAIN = 7.0  # nats: a face that was seen so plainly is not overruled, by a roll or by a make
_EITHER_WAY = 1.0  # nats: it is unclear which die showed which number


class _StoredExample(BaseModel):
    png: str = Field(max_length=20_000)
    face: int = Field(ge=1, le=6)

    def example(self) -> Example:
        encoded = np.frombuffer(base64.b64decode(self.png), np.uint8)
        crop = cv2.imdecode(encoded, cv2.IMREAD_COLOR) if len(encoded) else None
        if crop is None or crop.shape != (CROP, CROP, 3):
            raise ValueError(f"a stored die is no picture of {CROP} by {CROP} pixels")
        return Example(crop.tobytes(), self.face)


def _stored(example: Example) -> dict[str, str | int]:
    png = cv2.imencode(".png", as_picture(example.crop))[1]
    return {"png": base64.b64encode(png.tobytes()).decode(), "face": example.face}


class KnownDice:
    """Dice are told apart by colour, so each player's pair, and a new one, is learnt by itself."""

    def __init__(self, network: Network = FACE_READER) -> None:
        self._network = network
        self._makes: list[Make] = []  # the one that was thrown last comes last

    def _make_of(self, die: Piece) -> Make | None:
        colour = body_colour(as_picture(die.crop))
        gaps = [np.linalg.norm((it.colour - colour) * _COLOUR_WEIGHTS) for it in self._makes]
        return self._makes[int(np.argmin(gaps))] if gaps and min(gaps) < _SAME_MAKE else None

    def _corrected(self, piece: Piece) -> Piece:
        make = self._make_of(piece) if piece.lead < _PLAIN and _shows_pips(piece) else None
        if make is None or len(make.examples) < _FEWEST_EXAMPLES:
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

    def to_data(self) -> list[list[dict[str, str | int]]]:
        """For JSON. It holds pictures, not features, so it outlasts a change of weights."""
        return [[_stored(example) for example in make.examples] for make in self._makes]

    @classmethod
    def from_data(cls, data: object) -> "KnownDice":
        """Raises `ValueError` if `data` is not what `to_data` gives."""
        known, makes = cls(), TypeAdapter(list[list[_StoredExample]]).validate_python(data)
        known._makes = [Make(FACE_READER, (it.example() for it in m)) for m in makes if m]
        return known


def _shows_pips(piece: Piece) -> bool:
    """Whether it is a level die that is not blank. Under glare, all faces look alike."""
    if piece.is_cube or piece.cocked > 0 or not piece.crop:
        return False
    crop = as_picture(piece.crop).astype(np.float32)
    spots = cv2.GaussianBlur(crop, (0, 0), 1) - cv2.GaussianBlur(crop, (0, 0), 3)
    least = np.interp(crop[_TOP, _TOP].mean(), (0, 255), _FAINTEST_PIPS)
    return bool(spots[_TOP, _TOP].std((0, 1)).max() > least)

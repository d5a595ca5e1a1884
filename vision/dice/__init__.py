"""Finds the dice and the doubling cube in a picture of a board, and reads their top faces."""

from vision.dice.known import KnownDice
from vision.dice.known_cube import KnownCube
from vision.dice.legibility import GOOD_DIE_PIXELS, dice_advice, die_pixels
from vision.dice.occlusion import with_checkers_under
from vision.dice.photo import read_pieces
from vision.dice.pieces import Piece, Pieces, pooled
from vision.dice.reader import DiceReader

__all__ = [
    "GOOD_DIE_PIXELS",
    "DiceReader",
    "KnownCube",
    "KnownDice",
    "Piece",
    "Pieces",
    "dice_advice",
    "die_pixels",
    "pooled",
    "read_pieces",
    "with_checkers_under",
]

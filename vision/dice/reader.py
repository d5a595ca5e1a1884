"""Joins the finder's marks and the face reader's answers into dice and cubes."""

from dataclasses import dataclass, replace

import numpy as np

from vision.dice.faces import CUBE, DIE, MOST_CROPS, NUMBERS, FaceReading, read_face
from vision.dice.finder import REACH, Candidate, find
from vision.dice.layers import Face
from vision.dice.pieces import Piece, Pieces
from vision.dice.plane import Plane, plane_of
from vision.geometry import Placement, project
from vision.layers import Picture

_WORTH_A_CROP = -3.5  # the finder's odds
_WORTH_LISTING = -3.0
_CLEAR = 6.0  # nats; a piece that is less clear than this gets a second look
_SAME_PIECE = 0.7  # edges
# Training pictures hold far more pieces, and more cocked dice, than a table does.
_RARITY = 3.0
_COCKED_RARITY = 1.5


@dataclass(frozen=True)
class _Effort:
    searches: tuple[tuple[float, tuple[float, float]], ...]  # each one's zoom and reach
    candidates: int
    crops: int


_LIVE = _Effort(((1.0, REACH),), candidates=9, crops=1)
_THOROUGH = _Effort(((1.0, (9.0, 7.0)), (1.35, REACH)), candidates=24, crops=MOST_CROPS)


def _judged(piece: Piece, reading: FaceReading) -> Piece:
    """The piece with what the face reader says about it."""
    prior, leaning = piece.finder_odds
    odds = reading.odds_of(CUBE if piece.is_cube else DIE) + prior
    if piece.is_cube:
        logo = float(reading.scores[Face.LOGO] - np.logaddexp.reduce(reading.scores[NUMBERS]))
        costs = reading.costs(NUMBERS, logo)
        return replace(piece, odds=odds, costs=costs, logo=logo, colour=reading.colour)
    cocked = reading.cocked + leaning
    costs = reading.costs(DIE, cocked)
    return replace(piece, odds=odds, costs=costs, cocked=cocked, colour=reading.colour)


def _piece(candidate: Candidate, reading: FaceReading, plane: Plane) -> Piece:
    is_cube = reading.odds_of(CUBE) - reading.odds_of(DIE) + candidate.cube_odds > 0
    of_its_kind = -np.logaddexp(0, -candidate.cube_odds if is_cube else candidate.cube_odds)
    prior = float(0.7 * min(candidate.odds, 2) + 0.5 * of_its_kind - _RARITY)
    foot = reading.place + plane.slant(reading.place) * reading.size
    x, y = project(plane.to_picture, reading.place).tolist()
    across, down = (foot / plane.extent).tolist()
    located = Piece(
        is_cube,
        centre=(x, y),
        size=reading.size * plane.pixels_in_a_point(reading.place),
        place=(across, down),
        on_field=plane.is_on_field(foot),
        odds=0,
        costs=(),
        finder_odds=(prior, 0.5 * candidate.cocked - _COCKED_RARITY),
    )
    return _judged(located, reading)


def _distinct(pieces: list[Piece]) -> tuple[Piece, ...]:
    kept: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: -piece.odds):
        gaps = (np.hypot(*np.subtract(piece.centre, other.centre)) / other.size for other in kept)
        if piece.odds > _WORTH_LISTING and all(gap > _SAME_PIECE for gap in gaps):
            kept.append(piece)
    return tuple(kept)


class DiceReader:
    """`thorough` takes several times as long, and looks for the cube far from the board too."""

    def __init__(self, thorough: bool = False) -> None:
        self._effort = _THOROUGH if thorough else _LIVE

    def read(self, picture: Picture, placement: Placement) -> Pieces:
        """`picture` is the camera's whole frame, since pips need all its pixels."""
        plane, effort = plane_of(placement, picture.shape), self._effort
        pieces = [
            self._examine(picture, plane, candidate)
            for zoom, reach in effort.searches
            for candidate in find(picture, plane, effort.candidates, _WORTH_A_CROP, reach, zoom)
        ]
        return Pieces(_distinct(pieces))

    def reread(self, picture: Picture, placement: Placement, known: Pieces) -> Pieces:
        """Each known piece, in order, as a later picture shows it in the same pixels."""
        plane, pieces = plane_of(placement, picture.shape), []
        for piece in known.all:
            place = project(plane.from_picture, np.array(piece.centre))
            size = piece.size / plane.pixels_in_a_point(place)
            pieces.append(
                _judged(piece, read_face(picture, plane, place, size, self._effort.crops))
            )
        return Pieces(tuple(pieces))

    def _examine(self, picture: Picture, plane: Plane, candidate: Candidate) -> Piece:
        reading = read_face(picture, plane, candidate.place, candidate.size)
        piece, crops = _piece(candidate, reading, plane), self._effort.crops
        is_clear = min(piece.odds, sorted(piece.costs)[1]) > _CLEAR
        if piece.odds < 2 * _WORTH_LISTING or (is_clear and crops == 1):
            return piece
        return _piece(
            candidate, read_face(picture, plane, reading.place, reading.size, crops), plane
        )

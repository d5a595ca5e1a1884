"""Joins one mark of the finder's and the face reader's answers into a die or a cube."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.board.geometry import project
from vision.dice.faces import CUBE, DIE, NUMBERS, FaceReading, read_face
from vision.dice.finder import REACH, Candidate
from vision.dice.layers import Face
from vision.dice.pieces import Piece
from vision.dice.plane import Plane
from vision.layers import Picture


class _Blend(NamedTuple):
    reader: float
    finder: float
    constant: float


class Sizes(NamedTuple):
    """Edges, in points."""

    die: float = 0.38
    cube: float = 0.75
    smallest_cube: float = 0.38


# Odds.
PLAINLY_THERE = 2.5
UNLIKELY = -1.5  # in play, not worth another crop
_WORTH_LISTING = -3.0
_NOT_A_CUBE = -4.0
NOT_COCKED = -4.0
_CLEAR = 6.0  # nats; a piece that is less clear than this gets a second look
CUBE_CROPS = 3  # each at another angle
_CROPS_IN_DOUBT = 4
_MOST_CENTRINGS = 2
_CENTRED = 0.08  # edges
_TOO_LARGE_FOR_A_DIE = 1.4  # times the usual
_SAME_PIECE = 0.7  # edges
# Each network's weight, and a constant: fitted on generated boards that were not trained on, and
# then lowered, because a table holds fewer pieces and fewer cocked dice than those.
_PRESENCE = _Blend(reader=0.6, finder=0.7, constant=-2.3)
_FOR_A_CUBE = 0.6  # nats; training has more things that look like one than a table has
_COCKED = _Blend(reader=0.5, finder=1.0, constant=0.0)
LEGIBLE = 1.5  # nats between the best face and the next
_FOR_NO_FACE = 1.5  # nats; glare blanks fewer dice on a table than in training
_FOR_DISTANCE = 1.0  # nats for each point beyond the usual reach, where score cards and clocks are


def cocked_odds(reading: FaceReading, by_the_finder: float) -> float:
    return _COCKED.reader * reading.cocked + by_the_finder


def _with_reading(piece: Piece, reading: FaceReading) -> Piece:
    """The piece as the face reader sees it now. An old mark cannot vouch that it is still there."""
    prior, leaning = piece.finder_odds
    odds = reading.odds_of(CUBE if piece.is_cube else DIE) + min(prior, 0)
    piece = replace(piece, odds=odds, colour=reading.colour, crop=reading.crop.tobytes())
    if piece.is_cube:
        logo = float(reading.scores[Face.LOGO] - np.logaddexp.reduce(reading.scores[NUMBERS]))
        costs = reading.costs(NUMBERS, logo)
        return replace(piece, costs=costs, logo=logo)
    cocked = cocked_odds(reading, leaning)
    costs = reading.costs(DIE, cocked)
    return replace(piece, costs=costs, cocked=cocked)


def _piece(candidate: Candidate, reading: FaceReading, plane: Plane, sizes: Sizes) -> Piece:
    cube_odds = reading.odds_of(CUBE) - reading.odds_of(DIE) + candidate.cube_odds
    is_cube = cube_odds > 0 and reading.size > sizes.smallest_cube
    prior = _PRESENCE.finder * candidate.odds + _PRESENCE.constant + _FOR_A_CUBE * is_cube
    prior -= _FOR_DISTANCE * max((np.abs(reading.place) - plane.extent - REACH).max(), 0)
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
        finder_odds=(float(prior), _COCKED.finder * candidate.cocked + _COCKED.constant),
    )
    odds = _PRESENCE.reader * reading.odds_of(CUBE if is_cube else DIE) + prior
    piece = _with_reading(located, reading)
    is_blank = not is_cube and piece.lead < LEGIBLE and piece.cocked < 0
    return replace(piece, odds=float(odds) - _FOR_NO_FACE * is_blank)


def distinct(pieces: list[Piece]) -> tuple[Piece, ...]:
    kept: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: -piece.odds):
        gaps = (np.hypot(*np.subtract(piece.centre, other.centre)) / other.size for other in kept)
        if piece.odds > _WORTH_LISTING and all(gap > _SAME_PIECE for gap in gaps):
            kept.append(piece)
    return tuple(kept)


def _centred(
    picture: Picture, plane: Plane, candidate: Candidate, crops: int, sizes: Sizes
) -> Piece:
    """A first crop centres the piece, and more follow unless they would add nothing."""
    as_cube = candidate.cube_odds > 1 and candidate.size > sizes.smallest_cube
    reading = read_face(picture, plane, candidate.place, candidate.size, as_cube)
    piece = _piece(candidate, reading, plane, sizes)
    is_clear = piece.odds > PLAINLY_THERE and max(piece.lead, 2 * piece.logo) > _CLEAR
    if piece.odds < (UNLIKELY if crops == 1 else _WORTH_LISTING) or (crops == 1 and is_clear):
        return piece
    if piece.odds > 0:
        crops = max(crops, CUBE_CROPS if piece.is_cube else _CROPS_IN_DOUBT)
    for _ in range(_MOST_CENTRINGS):
        place = reading.place
        reading = read_face(picture, plane, place, reading.size, piece.is_cube, crops)
        piece = _piece(candidate, reading, plane, sizes)
        is_off_centre = math.dist(place, reading.place) > _CENTRED * reading.size
        if piece.is_clear or piece.odds < UNLIKELY or not is_off_centre:
            break
    return piece


def classified(
    picture: Picture, plane: Plane, candidate: Candidate, crops: int, sizes: Sizes
) -> Piece:
    piece = _centred(picture, plane, candidate, crops, sizes)
    if piece.is_clear or not piece.on_field or candidate.size < _TOO_LARGE_FOR_A_DIE * sizes.die:
        return piece
    # The finder takes a die and the inlay round it for one larger thing.
    as_die = replace(candidate, size=sizes.die, cube_odds=_NOT_A_CUBE)
    die = _centred(picture, plane, as_die, 1, sizes)
    is_better = die.is_clear or (die.odds > max(piece.odds, 0) and die.lead > _CLEAR / 2)
    return die if is_better and not die.is_cube else piece


def reclassified(picture: Picture, plane: Plane, piece: Piece) -> Piece:
    """The piece as the same pixels of a later picture show it."""
    place = plane.place_of(piece.centre)
    size = piece.size / plane.pixels_in_a_point(place)
    crops = _CROPS_IN_DOUBT if piece.lead < _CLEAR and not piece.is_cube else 1
    return _with_reading(piece, read_face(picture, plane, place, size, piece.is_cube, crops))

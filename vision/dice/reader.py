"""Joins the finder's marks and the face reader's answers into dice and cubes."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import numpy as np

from vision.dice.faces import CUBE, DIE, MOST_CROPS, NUMBERS, FaceReading, read_face
from vision.dice.finder import REACH, Candidate, find
from vision.dice.layers import Face
from vision.dice.likeness import Likeness
from vision.dice.pieces import Piece, Pieces
from vision.dice.plane import Plane, plane_of
from vision.geometry import Placement, project
from vision.layers import Array, Picture


class _Blend(NamedTuple):
    reader: float
    finder: float
    constant: float


class _Known(NamedTuple):
    plane: Plane
    candidate: Candidate
    piece: Piece
    likeness: Likeness


_WORTH_A_CROP = -0.5  # the finder's odds
_WORTH_LISTING = -3.0
_FAINTEST = -6.0
_UNLIKELY = -1.5  # in play, not worth another crop
_CLEAR = 6.0  # nats; a piece that is less clear than this gets a second look
_CENTRED = 0.1  # edges
_CUBE_CROPS = 3  # each at another angle
_SAME_PIECE = 0.7  # edges
# Each network's weight, and a constant: fitted on generated boards that were not trained on, and
# then lowered, because a table holds fewer pieces and fewer cocked dice than those.
_PRESENCE = _Blend(reader=0.6, finder=0.7, constant=-2.6)
_COCKED = _Blend(reader=0.5, finder=1.0, constant=0.0)
_SMALLEST_CUBE = 0.38  # points
_FOR_DISTANCE = 1.0  # nats for each point beyond the usual reach, where score cards and clocks are

_FIELD_ONLY = (0.35, 0.3)  # the reach, in points
_WHOLE_TABLE = (9.0, 7.0)
_QUICKER = 0.86  # a zoom that saves a quarter of the search, but would lose small dice
_LARGE_DIE = 0.37  # points
_CLOSER = 1.35  # the zoom of a photo's second search
_CANDIDATES = 8
_PLAINLY_THERE = 2.5  # odds
_WIDE_EVERY = 6  # readings
_DECOYS_KEPT_FOR = 5 * _WIDE_EVERY
_FAINT = 2.0  # the finder's odds
_STRONGER = 1.5  # a decoy's mark must gain this much to be read again


def _judged(piece: Piece, reading: FaceReading) -> Piece:
    """The piece as the face reader sees it now. An old mark cannot vouch that it is still there."""
    prior, leaning = piece.finder_odds
    odds = reading.odds_of(CUBE if piece.is_cube else DIE) + min(prior, 0)
    if piece.is_cube:
        logo = float(reading.scores[Face.LOGO] - np.logaddexp.reduce(reading.scores[NUMBERS]))
        costs = reading.costs(NUMBERS, logo)
        return replace(piece, odds=odds, costs=costs, logo=logo, colour=reading.colour)
    cocked = _COCKED.reader * reading.cocked + leaning
    costs = reading.costs(DIE, cocked)
    return replace(piece, odds=odds, costs=costs, cocked=cocked, colour=reading.colour)


def _piece(candidate: Candidate, reading: FaceReading, plane: Plane) -> Piece:
    cube_odds = reading.odds_of(CUBE) - reading.odds_of(DIE) + candidate.cube_odds
    is_cube = cube_odds > 0 and reading.size > _SMALLEST_CUBE
    prior = _PRESENCE.finder * candidate.odds + _PRESENCE.constant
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
    return replace(_judged(located, reading), odds=float(odds))


def _distinct(pieces: list[Piece], least: float = _WORTH_LISTING) -> tuple[Piece, ...]:
    kept: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: -piece.odds):
        gaps = (np.hypot(*np.subtract(piece.centre, other.centre)) / other.size for other in kept)
        if piece.odds > least and all(gap > _SAME_PIECE for gap in gaps):
            kept.append(piece)
    return tuple(kept)


def _examined(picture: Picture, plane: Plane, candidate: Candidate, crops: int) -> Piece:
    """A first crop centres the piece, and more follow unless they would add nothing."""
    as_cube = candidate.cube_odds > 1 and candidate.size > _SMALLEST_CUBE
    reading = read_face(picture, plane, candidate.place, candidate.size, as_cube)
    piece = _piece(candidate, reading, plane)
    is_clear = piece.odds > _PLAINLY_THERE and max(sorted(piece.costs)[1], 2 * piece.logo) > _CLEAR
    shift = np.hypot(*(reading.place - candidate.place)) + abs(reading.size - candidate.size)
    is_centred_die = not (as_cube or piece.is_cube) and shift < _CENTRED * reading.size
    if piece.odds < (_UNLIKELY if crops == 1 else _WORTH_LISTING) or (
        crops == 1 and (is_clear or is_centred_die)
    ):
        return piece
    if piece.is_cube and piece.odds > 0:
        crops = max(crops, _CUBE_CROPS)
    reading = read_face(picture, plane, reading.place, reading.size, piece.is_cube, crops)
    return _piece(candidate, reading, plane)


def _matters(candidate: Candidate, plane: Plane) -> bool:
    """Beside the playing area only the cube does."""
    return candidate.cube_odds > -2 or bool((np.abs(candidate.place) < plane.extent + 0.8).all())


def read_pieces(picture: Picture, placement: Placement) -> Pieces:
    """Reads one photo, with time to look more than once, and for the cube far from the board."""
    plane = plane_of(placement, picture.shape)
    pieces = [
        _examined(picture, plane, candidate, MOST_CROPS)
        for reach, zoom in ((_WHOLE_TABLE, 1), (REACH, _CLOSER))
        for candidate in find(picture, plane, 3 * _CANDIDATES, _WORTH_A_CROP - 3, reach, zoom)
        if _matters(candidate, plane)
    ]
    return Pieces(_distinct(pieces))


def read_near(picture: Picture, placement: Placement, pixels: Array) -> Pieces:
    """The best that can be made of things that are known to lie about there, however faint."""
    plane = plane_of(placement, picture.shape)
    near = project(plane.from_picture, pixels)
    marks = find(picture, plane, len(near) + 2, _FAINTEST, _FIELD_ONLY, _CLOSER, near=near)
    pieces = []
    for mark in marks:
        centred = read_face(picture, plane, mark.place, mark.size, is_cube=False)
        reading = read_face(picture, plane, centred.place, centred.size, mark.cube_odds > 1, 2)
        pieces.append(_piece(replace(mark, odds=max(mark.odds, _UNLIKELY)), reading, plane))
    return Pieces(_distinct(pieces, _FAINTEST))


class DiceReader:
    """Reads one camera's whole frames, since pips need all their pixels.

    The playing area is searched each time. Its surroundings take as long again, so they are
    searched when the cube has left its place, and otherwise only now and then.
    """

    def __init__(self) -> None:
        self._cube: Candidate | None = None  # where it was last seen
        self._decoys: list[Candidate] = []  # faint marks that proved to be nothing
        self._die_sizes: deque[float] = deque(maxlen=15)
        self._known: deque[_Known] = deque(maxlen=2 * _CANDIDATES)
        self._readings = 0

    def read(self, picture: Picture, placement: Placement) -> Pieces:
        plane, found = plane_of(placement, picture.shape), {}
        if self._readings % _DECOYS_KEPT_FOR == 0:
            self._decoys = []
        is_wide = self._readings % _WIDE_EVERY == 0
        self._readings += 1
        if self._cube:
            cube = self._examined(picture, plane, self._cube)
            if cube.is_cube and cube.odds > _PLAINLY_THERE:
                found[self._cube] = cube
            is_wide = is_wide or not found
        reach = REACH if is_wide else _FIELD_ONLY
        zoom = _QUICKER if self._die_sizes and median(self._die_sizes) > _LARGE_DIE else 1
        marked = find(picture, plane, 3 * _CANDIDATES, _WORTH_A_CROP, reach, zoom)
        new = [it for it in marked if _matters(it, plane) and not self._is_accounted_for(it, found)]
        found |= {it: self._examined(picture, plane, it) for it in new[:_CANDIDATES]}
        pieces = Pieces(_distinct(list(found.values())))
        likeliest = pieces.cube
        for candidate, piece in found.items():
            if piece is likeliest and piece.odds > _PLAINLY_THERE:
                self._cube = candidate
            elif piece.is_sure and piece.on_field and not piece.is_cube:
                self._die_sizes.append(candidate.size)
            elif piece.odds < _UNLIKELY and candidate.odds < _FAINT:
                self._decoys.append(candidate)
        return pieces

    def _examined(self, picture: Picture, plane: Plane, candidate: Candidate) -> Piece:
        """What looks just as it did is not read again."""
        for known in reversed(self._known):
            is_there = known.plane is plane and candidate.is_at(known.candidate)
            if is_there and known.likeness.is_unchanged(picture, known.piece):
                return known.piece
        piece = _examined(picture, plane, candidate, 1)
        self._known.append(_Known(plane, candidate, piece, Likeness(picture, piece)))
        return piece

    def _is_accounted_for(self, candidate: Candidate, found: Iterable[Candidate]) -> bool:
        decoys = (it for it in self._decoys if candidate.odds < it.odds + _STRONGER)
        return any(map(candidate.is_at, (*found, *decoys)))

    def reread(self, picture: Picture, placement: Placement, known: Pieces) -> Pieces:
        """Each known piece, in order, as a later picture shows it in the same pixels."""
        plane, pieces = plane_of(placement, picture.shape), []
        for piece in known.all:
            place = project(plane.from_picture, np.array(piece.centre))
            size = piece.size / plane.pixels_in_a_point(place)
            pieces.append(_judged(piece, read_face(picture, plane, place, size, piece.is_cube)))
        return Pieces(tuple(pieces))

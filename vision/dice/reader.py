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


class _Sizes(NamedTuple):
    """Edges, in points."""

    die: float = 0.38
    cube: float = 0.75
    smallest_cube: float = 0.38


class _Known(NamedTuple):
    plane: Plane
    candidate: Candidate
    piece: Piece
    likeness: Likeness


_WORTH_A_CROP = -0.5  # the finder's odds
_WORTH_LISTING = -3.0
_NOT_COCKED = _NOT_A_CUBE = -4.0
_UNLIKELY = -1.5  # in play, not worth another crop
_CLEAR = 6.0  # nats; a piece that is less clear than this gets a second look
_CENTRED = 0.1  # edges
_CUBE_CROPS = 3  # each at another angle
_CROPS_IN_DOUBT = 4
_ANOTHER_SIZE = 1.4
_SAME_PIECE = 0.7  # edges
# Each network's weight, and a constant: fitted on generated boards that were not trained on, and
# then lowered, because a table holds fewer pieces and fewer cocked dice than those.
_PRESENCE = _Blend(reader=0.6, finder=0.7, constant=-2.6)
_COCKED = _Blend(reader=0.5, finder=1.0, constant=0.0)
_LEGIBLE = 1.5
_FOR_NO_FACE = 1.5  # nats; glare blanks fewer dice on a table than in training
_FOR_DISTANCE = 1.0  # nats for each point beyond the usual reach, where score cards and clocks are

_FIELD_ONLY = (0.35, 0.3)  # the reach, in points
_WHOLE_TABLE = (9.0, 7.0)
_QUICKER = 0.86  # a zoom that saves a quarter of the search, but would lose small dice
_LARGE_DIE = 0.37  # points
_CLOSER = 1.35  # the zoom of a photo's second search
_CANDIDATES = 8
_NEAR_CANDIDATES = 3
_SMALLER_THAN_THE_CUBE = 0.8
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


def _piece(candidate: Candidate, reading: FaceReading, plane: Plane, sizes: _Sizes) -> Piece:
    cube_odds = reading.odds_of(CUBE) - reading.odds_of(DIE) + candidate.cube_odds
    is_cube = cube_odds > 0 and reading.size > sizes.smallest_cube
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
    piece = _judged(located, reading)
    is_blank = not is_cube and piece.lead < _LEGIBLE and piece.cocked < 0
    return replace(piece, odds=float(odds) - _FOR_NO_FACE * is_blank)


def _distinct(pieces: list[Piece]) -> tuple[Piece, ...]:
    kept: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: -piece.odds):
        gaps = (np.hypot(*np.subtract(piece.centre, other.centre)) / other.size for other in kept)
        if piece.odds > _WORTH_LISTING and all(gap > _SAME_PIECE for gap in gaps):
            kept.append(piece)
    return tuple(kept)


def _centred(
    picture: Picture, plane: Plane, candidate: Candidate, crops: int, sizes: _Sizes
) -> Piece:
    """A first crop centres the piece, and more follow unless they would add nothing."""
    as_cube = candidate.cube_odds > 1 and candidate.size > sizes.smallest_cube
    reading = read_face(picture, plane, candidate.place, candidate.size, as_cube)
    piece = _piece(candidate, reading, plane, sizes)
    is_clear = piece.odds > _PLAINLY_THERE and max(piece.lead, 2 * piece.logo) > _CLEAR
    if piece.odds < (_UNLIKELY if crops == 1 else _WORTH_LISTING) or (crops == 1 and is_clear):
        return piece
    if piece.odds > 0:
        crops = max(crops, _CUBE_CROPS if piece.is_cube else _CROPS_IN_DOUBT)
    reading = read_face(picture, plane, reading.place, reading.size, piece.is_cube, crops)
    return _piece(candidate, reading, plane, sizes)


def _examined(
    picture: Picture, plane: Plane, candidate: Candidate, crops: int, sizes: _Sizes
) -> Piece:
    piece = _centred(picture, plane, candidate, crops, sizes)
    if piece.is_sure or not piece.on_field or candidate.size < _ANOTHER_SIZE * sizes.die:
        return piece
    # The finder takes a die and the inlay round it for one larger thing.
    as_die = replace(candidate, size=sizes.die, cube_odds=_NOT_A_CUBE)
    die = _centred(picture, plane, as_die, 1, sizes)
    return die if die.is_sure and not die.is_cube else piece


def _matters(candidate: Candidate, plane: Plane) -> bool:
    """Beside the playing area only the cube does."""
    return candidate.cube_odds > -2 or bool((np.abs(candidate.place) < plane.extent + 0.8).all())


def read_pieces(picture: Picture, placement: Placement) -> Pieces:
    """Reads one photo, with time to look more than once, and for the cube far from the board."""
    plane = plane_of(placement, picture.shape)
    pieces = [
        _examined(picture, plane, candidate, MOST_CROPS, _Sizes())
        for reach, zoom in ((_WHOLE_TABLE, 1), (REACH, _CLOSER))
        for candidate in find(picture, plane, 3 * _CANDIDATES, _WORTH_A_CROP - 3, reach, zoom)
        if _matters(candidate, plane)
    ]
    return Pieces(_distinct(pieces))


class DiceReader:
    """Reads one camera's whole frames, since pips need all their pixels.

    The playing area is searched each time. Its surroundings take as long again, so they are
    searched when the cube has left its place, and otherwise only now and then.
    """

    def __init__(self) -> None:
        self._cube: Candidate | None = None  # where it was last seen
        self._decoys: list[Candidate] = []  # faint marks that proved to be nothing
        self._die_sizes: deque[float] = deque(maxlen=15)
        self._cube_sizes: deque[float] = deque(maxlen=15)
        self._known: deque[_Known] = deque(maxlen=2 * _CANDIDATES)
        self._readings = 0

    @property
    def _sizes(self) -> _Sizes:
        """Those of this table's pieces, as far as they have been seen."""
        sizes = _Sizes(median(self._die_sizes)) if self._die_sizes else _Sizes()
        if not self._cube_sizes:
            return sizes
        cube = median(self._cube_sizes)
        return _Sizes(sizes.die, cube, max(_SMALLER_THAN_THE_CUBE * cube, sizes.smallest_cube))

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
        zoom = _QUICKER if self._die_sizes and self._sizes.die > _LARGE_DIE else 1
        marked = find(picture, plane, 3 * _CANDIDATES, _WORTH_A_CROP, reach, zoom)
        new = [it for it in marked if _matters(it, plane) and not self._is_accounted_for(it, found)]
        found |= {it: self._examined(picture, plane, it) for it in new[:_CANDIDATES]}
        pieces = Pieces(_distinct(list(found.values())))
        likeliest = pieces.cube
        for candidate, piece in found.items():
            if piece is likeliest and piece.odds > _PLAINLY_THERE:
                self._cube = candidate
                self._cube_sizes.extend([candidate.size] * piece.is_sure)
            elif piece.is_sure and piece.on_field and not piece.is_cube:
                self._die_sizes.append(candidate.size)
            elif piece.odds < _UNLIKELY and candidate.odds < _FAINT:
                self._decoys.append(candidate)
        return pieces

    def read_near(self, picture: Picture, placement: Placement, pixels: Array) -> Pieces:
        """Crops at each of these pixels, for a piece that the finder cannot see."""
        plane, sizes = plane_of(placement, picture.shape), self._sizes
        places = project(plane.from_picture, pixels)
        tries = [(place, sizes.die, DIE) for place in places]
        tries += [(place, sizes.cube, CUBE) for place in places[:_CUBE_CROPS]]
        readings = [(read_face(picture, plane, at, size, False), kind) for at, size, kind in tries]
        marks: list[Candidate] = []
        for reading, kind in sorted(readings, key=lambda pair: -pair[0].odds_of(pair[1])):
            cube_odds = 2.0 * (kind is CUBE)
            mark = Candidate(reading.place, reading.size, _UNLIKELY, cube_odds, _NOT_COCKED)
            if reading.odds_of(kind) > _UNLIKELY and not any(map(mark.is_at, marks)):
                marks.append(mark)
        found = [_examined(picture, plane, it, 2, sizes) for it in marks[:_NEAR_CANDIDATES]]
        return Pieces(_distinct(found))

    def _examined(self, picture: Picture, plane: Plane, candidate: Candidate) -> Piece:
        """What looks just as it did is not read again."""
        for known in reversed(self._known):
            is_there = known.plane is plane and candidate.is_at(known.candidate)
            if is_there and known.likeness.is_unchanged(picture, known.piece):
                return known.piece
        piece = _examined(picture, plane, candidate, 1, self._sizes)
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
            crops = _CROPS_IN_DOUBT if piece.lead < _CLEAR and not piece.is_cube else 1
            reading = read_face(picture, plane, place, size, piece.is_cube, crops)
            pieces.append(_judged(piece, reading))
        return Pieces(tuple(pieces))

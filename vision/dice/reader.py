"""Searches one camera's frames for dice and the cube."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from vision.board.geometry import Placement, project
from vision.dice.classify import (
    CUBE_CROPS,
    NOT_COCKED,
    PLAINLY_THERE,
    UNLIKELY,
    Sizes,
    classified,
    distinct,
    reclassified,
)
from vision.dice.faces import CUBE, DIE, read_face
from vision.dice.finder import REACH, Candidate, find
from vision.dice.likeness import Likeness
from vision.dice.pieces import Piece, Pieces
from vision.dice.plane import Plane, plane_of
from vision.layers import Array, Picture


class _Cached(NamedTuple):
    plane: Plane
    candidate: Candidate
    piece: Piece
    likeness: Likeness


# The finder's odds.
_WORTH_A_CROP = -1.5
_AS_A_PARTNER = -3.5
_TOUCHING = 1.6  # edges
_FIELD_ONLY = (0.35, 0.3)  # the reach, in points
_QUICKER = 0.86  # a zoom that saves a quarter of the search, but would lose small dice
_LARGE_DIE = 0.37  # points
_CANDIDATES = 10
_NEAR_CANDIDATES = 3
_LARGER_THAN_A_DIE = 1.4
_WIDE_EVERY = 6  # readings
_DECOYS_KEPT_FOR = 5 * _WIDE_EVERY
_FAINT = 2.0  # the finder's odds
_STRONGER = 1.5  # a decoy's mark must gain this much to be read again


def _dice_among(found: dict[Candidate, Piece]) -> list[Candidate]:
    dice = Pieces(distinct(list(found.values()))).dice
    return [candidate for candidate, piece in found.items() if piece in dice]


def _beside_a_lone_die(found: dict[Candidate, Piece], marked: list[Candidate]) -> list[Candidate]:
    """The marks not yet read that touch the only die: the finder sees such a partner faintly."""
    dice = _dice_among(found)
    if len(dice) != 1:
        return []
    reach = _TOUCHING * dice[0].size
    return [it for it in marked if it not in found and math.dist(it.place, dice[0].place) < reach]


class DiceReader:
    """Reads one camera's whole frames, since pips need all their pixels.

    The playing area is searched each time. Its surroundings take as long again, so they are
    searched when the cube has left its place, and otherwise only now and then.
    """

    def __init__(self) -> None:
        self._cube: Candidate | None = None  # where it was last seen
        self._dice: list[Candidate] = []  # likewise; worth a crop even if the finder misses them
        self._decoys: list[Candidate] = []  # faint marks that proved to be nothing
        self._die_sizes: deque[float] = deque(maxlen=15)
        self._cube_sizes: deque[float] = deque(maxlen=15)
        self._cache: deque[_Cached] = deque(maxlen=2 * _CANDIDATES)
        self._is_cube_in_place = False
        self._readings = 0

    @property
    def _sizes(self) -> Sizes:
        """The sizes of this table's pieces, as far as they have been seen."""
        die, cube = (
            median(seen or [usual])
            for seen, usual in ((self._die_sizes, Sizes().die), (self._cube_sizes, Sizes().cube))
        )
        # There is only one cube, so while it stays in its place a die's logo cannot pass for it.
        if self._is_cube_in_place:
            return Sizes(die, cube, smallest_cube=_LARGER_THAN_A_DIE * die)
        return Sizes(die, cube)

    def read(self, picture: Picture, placement: Placement) -> Pieces:
        plane, found = plane_of(placement, picture.shape), {}
        if self._readings % _DECOYS_KEPT_FOR == 0:
            self._decoys = []
        is_wide = self._readings % _WIDE_EVERY == 0
        self._readings, self._is_cube_in_place = self._readings + 1, False
        if self._cube:
            cube = self._cached_or_classified(picture, plane, self._cube)
            if cube.is_cube and cube.odds > PLAINLY_THERE:
                found[self._cube], self._is_cube_in_place = cube, cube.is_clear
            is_wide = is_wide or not found
        reach = REACH if is_wide else _FIELD_ONLY
        zoom = _QUICKER if self._die_sizes and self._sizes.die > _LARGE_DIE else 1
        marked = find(picture, plane, 4 * _CANDIDATES, _AS_A_PARTNER, reach, zoom)
        new = [it for it in marked if it.matters(plane) and not self._is_accounted_for(it, found)]
        likely = [it for it in new[:_CANDIDATES] if it.odds > _WORTH_A_CROP]
        likely += [it for it in self._dice if not any(map(it.is_at, likely))]
        found |= {it: self._cached_or_classified(picture, plane, it) for it in likely}
        partners = _beside_a_lone_die(found, new)
        found |= {it: self._cached_or_classified(picture, plane, it) for it in partners}
        pieces = Pieces(distinct(list(found.values())))
        likeliest = pieces.cube
        self._dice = [replace(it, odds=UNLIKELY) for it in _dice_among(found)]
        for candidate, piece in found.items():
            if piece is likeliest and piece.odds > PLAINLY_THERE:
                self._cube = candidate
                self._cube_sizes.extend([candidate.size] * piece.is_clear)
            elif piece.is_clear and piece.on_field and not piece.is_cube:
                self._die_sizes.append(candidate.size)
            elif piece.odds < UNLIKELY and candidate.odds < _FAINT:
                self._decoys.append(candidate)
        return pieces

    def read_near(self, picture: Picture, placement: Placement, pixels: Array) -> Pieces:
        """Crops at each of these pixels, for a piece that the finder cannot see."""
        plane, sizes = plane_of(placement, picture.shape), self._sizes
        places = project(plane.from_picture, pixels)
        tries = [(place, sizes.die, DIE) for place in places]
        tries += [(place, sizes.cube, CUBE) for place in places[:CUBE_CROPS]]
        readings = [(read_face(picture, plane, at, size, False), kind) for at, size, kind in tries]
        marks: list[Candidate] = []
        for reading, kind in sorted(readings, key=lambda pair: -pair[0].odds_of(pair[1])):
            cube_odds = 2.0 * (kind is CUBE)
            mark = Candidate(reading.place, reading.size, UNLIKELY, cube_odds, NOT_COCKED)
            if reading.odds_of(kind) > UNLIKELY and not any(map(mark.is_at, marks)):
                marks.append(mark)
        found = [classified(picture, plane, it, 2, sizes) for it in marks[:_NEAR_CANDIDATES]]
        return Pieces(distinct(found))

    def _cached_or_classified(self, picture: Picture, plane: Plane, candidate: Candidate) -> Piece:
        """What looks just as it did is not read again."""
        for cached in reversed(self._cache):
            is_there = cached.plane is plane and candidate.is_at(cached.candidate)
            if is_there and cached.likeness.is_unchanged(picture, cached.piece):
                return cached.piece
        piece = classified(picture, plane, candidate, 1, self._sizes)
        self._cache.append(_Cached(plane, candidate, piece, Likeness(picture, piece)))
        return piece

    def _is_accounted_for(self, candidate: Candidate, found: Iterable[Candidate]) -> bool:
        decoys = (it for it in self._decoys if candidate.odds < it.odds + _STRONGER)
        return any(map(candidate.is_at, (*found, *decoys)))

    def reread(self, picture: Picture, placement: Placement, known: Pieces) -> Pieces:
        """Each known piece, in order, as a later picture shows it in the same pixels."""
        plane = plane_of(placement, picture.shape)
        return Pieces(tuple(reclassified(picture, plane, piece) for piece in known.all))

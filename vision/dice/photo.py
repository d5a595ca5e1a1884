"""Reads the dice and the cube in one photo, with time to look more than once."""

import math
from dataclasses import replace

import cv2
import numpy as np

from vision.board.geometry import Placement
from vision.dice.classify import LEGIBLE, PLAINLY_THERE, Sizes, classified, distinct
from vision.dice.faces import MOST_CROPS
from vision.dice.filters import refiltered
from vision.dice.finder import REACH, find
from vision.dice.pieces import Piece, Pieces
from vision.dice.plane import Plane, plane_of
from vision.layers import Array, Picture

_SEARCHES = (((9.0, 7.0), 1), (REACH, 1.35))  # the reach in points, and the zoom
_CANDIDATES = 24
_WORTH_A_CROP = -3.5  # the finder's odds
_USUAL_DEPTH = 6.0  # points
_FORESHORTENED = 0.87  # of the usual proportions

_REPEATS_AT = (-4, -3, -2, -1, 1, 2, 3, 4)  # points to the side
_SAME_PATTERN = (0.6, 0.8)  # correlations
_ORNAMENT = (0.0, 8.0)  # nats at those
_PLAIN_SLANT = 0.3
_STRAIGHT_BELOW = 0.8  # a cosine
_SIDE_FACE = (0.6, 1.1)  # edges from the top face
_FOR_NO_NUMBER = 3.0  # nats against a cube that shows no clear number, as cards and hinges do
_ROW_OF_ORNAMENTS = 4
_IN_LINE = 0.25  # points
_SAME_SIZE = 0.22  # a logarithm
_FOR_ANOTHER_SIZE = 8.0  # nats for each further e-fold
_AS_LIKELY = 4.0  # nats
_SAME_COLOUR = 22.0  # in CIELAB
_DICE_ON_THE_FIELD = (0.0, -1.5, 0.7, -1.2, 0.0)  # log-odds of none to four: dice come in pairs
_EACH_FURTHER_DIE = -1.5
_IN_DOUBT = 0.1


def _foreshortened(plane: Plane) -> Plane | None:
    """The plane if a board of usual proportions was seen from beyond the photo's lower edge.

    A cropped photo, or one through a long lens, shows too little perspective to tell the tilt.
    """
    down = np.linalg.solve(plane.steps(np.zeros(2)), (0, 1))
    down /= np.hypot(*down)
    stretch = _USUAL_DEPTH / plane.extent[1]
    shortening = 1 / stretch if abs(down[1]) > abs(down[0]) else stretch
    if shortening > _FORESHORTENED or np.hypot(*plane.slant(np.zeros(2))) > 0.5:
        return None
    tilt, distance = math.acos(shortening), 2 * plane.camera[2]
    return Plane(
        plane.to_picture / (1, stretch, 1),
        plane.extent * (1, stretch),
        plane.gap,
        distance * np.append(down * math.sin(tilt), math.cos(tilt)),
    )


def _detail(picture: Picture, plane: Plane, place: Array, edge: float) -> Array:
    crop = plane.crop(picture, place, np.eye(2) * edge * 1.6).astype(np.float32)
    return np.asarray(crop - cv2.GaussianBlur(crop, (0, 0), 2.5))


def _unless_ornament(picture: Picture, plane: Plane, piece: Piece) -> Piece:
    """Less likely if the same pattern stands on two other points, as inlay does."""
    place, edge = plane.place_of(piece.centre), _edge(plane, piece)
    pattern = _detail(picture, plane, place, edge)[8:-8, 8:-8]
    others = (_detail(picture, plane, place + np.array([x, 0]), edge) for x in _REPEATS_AT)
    scores = sorted(cv2.matchTemplate(it, pattern, cv2.TM_CCOEFF_NORMED).max() for it in others)
    return replace(piece, odds=piece.odds - float(np.interp(scores[-2], _SAME_PATTERN, _ORNAMENT)))


def _is_side_of(plane: Plane, side: Piece, top: Piece) -> bool:
    """Two dice cannot lie this close, so the face that is nearer to the camera is a side."""
    if side.is_cube or top.is_cube or top.face in (side.face, 7 - (side.face or 0)):
        return False
    place = plane.place_of(top.centre)
    slant = plane.slant(place)
    # With too little perspective to tell, the camera is beyond the photo's lower edge.
    towards = plane.steps(place) @ slant if np.hypot(*slant) > _PLAIN_SLANT else np.array([0, 1])
    step = np.subtract(side.centre, top.centre) / top.size
    is_below = step @ towards > _STRAIGHT_BELOW * np.hypot(*step) * np.hypot(*towards)
    is_close = _SIDE_FACE[0] < np.hypot(*step) < _SIDE_FACE[1]
    return bool(is_below and is_close and top.lead > LEGIBLE and top.odds > side.odds - _AS_LIKELY)


def _without_side_faces(plane: Plane, pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    """A side face vouches for the top above it."""
    sides = {top: [it for it in pieces if _is_side_of(plane, it, top)] for top in pieces}
    tops = (it for it in pieces if not any(it in below for below in sides.values()))
    return tuple(replace(top, odds=max(it.odds for it in (top, *sides[top]))) for top in tops)


def _size_gap(plane: Plane, first: Piece, second: Piece) -> float:
    return abs(math.log(_edge(plane, first) / _edge(plane, second)))


def _edge(plane: Plane, piece: Piece) -> float:
    return piece.size / plane.pixels_in_a_point(plane.place_of(piece.centre))


def _has_a_twin(plane: Plane, cube: Piece, pieces: tuple[Piece, ...]) -> bool:
    """A board has one cube, so two of a kind are dice with numerals, badges or score cards.

    A faint thing with neither number nor logo, such as a hinge, is no twin of a legible cube.
    """
    least = float(np.clip(cube.odds - _AS_LIKELY, 0, PLAINLY_THERE))
    return any(
        other.is_cube
        and other.odds > (PLAINLY_THERE if other.legibility < LEGIBLE < cube.lead else least)
        and math.dist(cube.centre, other.centre) > 1.2 * cube.size
        and other.on_field == cube.on_field
        and _size_gap(plane, cube, other) < _SAME_SIZE
        and math.dist(cube.colour, other.colour) < _SAME_COLOUR
        for other in pieces
    )


def _is_one_of_a_row(plane: Plane, die: Piece, pieces: tuple[Piece, ...]) -> bool:
    """Four that show one face, all as far from the middle line, are inlay on the points."""
    depth = plane.place_of(die.centre)[1]
    alike = (
        other.face == die.face
        and abs(plane.place_of(other.centre)[1] - depth) < _IN_LINE
        and _size_gap(plane, die, other) < _SAME_SIZE
        and other.odds > die.odds - 2 * _AS_LIKELY
        for other in pieces
        if not other.is_cube
    )
    return sum(alike) >= _ROW_OF_ORNAMENTS


def _among_the_others(plane: Plane, piece: Piece, pieces: tuple[Piece, ...]) -> Piece:
    if piece.is_cube:
        odds = piece.odds - _FOR_NO_NUMBER * (piece.lead < LEGIBLE)
        is_twin = _has_a_twin(plane, piece, pieces)
        return replace(piece, odds=min(odds, -_IN_DOUBT) if is_twin else odds)
    if _is_one_of_a_row(plane, piece, pieces):
        return replace(piece, odds=min(piece.odds, -_AS_LIKELY))
    sure = [die for die in pieces if die.is_clear and not die.is_cube and die is not piece]
    gap = min((_size_gap(plane, piece, die) for die in sure), default=0)
    return replace(piece, odds=piece.odds - _FOR_ANOTHER_SIZE * max(gap - _SAME_SIZE, 0))


def _in_pairs(pieces: list[Piece]) -> Pieces:
    """Lists a faint die that completes a pair, and not one that is left over."""
    dice = sorted((it for it in pieces if it.on_field and not it.is_cube), key=lambda it: -it.odds)
    further = _DICE_ON_THE_FIELD[-1] + _EACH_FURTHER_DIE * np.arange(1, len(dice) + 1)
    priors = np.append(_DICE_ON_THE_FIELD, further)[: len(dice) + 1]
    count = int(np.argmax(np.cumsum([0] + [die.odds for die in dice]) + priors))
    listed = [replace(die, odds=max(die.odds, _IN_DOUBT)) for die in dice[:count]]
    left_over = [replace(die, odds=min(die.odds, -_IN_DOUBT)) for die in dice[count:]]
    return Pieces((*listed, *left_over, *(it for it in pieces if it.is_cube or not it.on_field)))


def _searched(picture: Picture, plane: Plane) -> list[Piece]:
    found = distinct(
        [
            classified(picture, plane, candidate, MOST_CROPS, Sizes())
            for reach, zoom in _SEARCHES
            for candidate in find(picture, plane, _CANDIDATES, _WORTH_A_CROP, reach, zoom)
            if candidate.matters(plane)
        ]
    )
    found = tuple(_unless_ornament(picture, plane, piece) for piece in found)
    found = _without_side_faces(plane, found)
    return [_among_the_others(plane, piece, found) for piece in found]


def _evidence(pieces: list[Piece]) -> float:
    """How plainly the two likeliest pieces are there and legible."""
    return sum(sorted(max(it.odds, 0) + min(it.lead, it.odds, 6) for it in pieces)[-2:])


def read_pieces(picture: Picture, placement: Placement) -> Pieces:
    """The dice and cubes in a photo. The cube may lie far from the board."""
    plane = plane_of(placement, picture.shape)
    planes = filter(None, (plane, _foreshortened(plane)))
    pieces = max((_searched(picture, it) for it in planes), key=_evidence)
    return _in_pairs([refiltered(piece) for piece in pieces])

"""Finds a board in a picture: a coarse search, closer looks upright, then a snap to its points."""

from collections.abc import Iterator

import cv2
import numpy as np

from calibration.fitting import Votes, fit_board
from vision.board.geometry import (
    CANVAS_CORNERS,
    Placement,
    area,
    homography,
    project,
    rectangle,
    rectify,
)
from vision.board.lattice import snap
from vision.board.view import View
from vision.layers import FINDER_FILL, FINDER_SIDE, Array, Finder, Maps, Picture
from vision.networks import run_finder

LEAST_FIT = 0.4  # below this, what was found is not a backgammon board
_ANOTHER_BOARD = 0.6
_GOOD_FIT = 0.75
_SURE_FIT = 0.9
_AS_FAINT = 0.15  # between two fits
_HALF = 0.6  # of an area, at most
_SEARCH_SIDES = (192, 288, 144, 448)
_UPRIGHT = (rectangle(-1, -1, 1, 1) * FINDER_FILL + 1) * FINDER_SIDE / 2
_USUAL_BAR = 0.9
_INNER = 0.7  # of the way from the middle of a board to its edge
_LEAST_CORE = 6  # cells
# On the canvas, for the four corners: one of them, or two neighbours, to the left or the right.
_NUDGES = [
    np.isin(range(4), corners)[:, None] * np.array([way * 36, 0])
    for corners in (0, 1, 2, 3, (0, 3), (1, 2))
    for way in (-1, 1)
]


def _patches(maps: Maps) -> list[Array]:
    """Masks of the places that look like a playing field, largest first."""
    field = maps[Finder.FIELD] > -0.5
    bridged = cv2.dilate(field.astype(np.uint8), np.ones((3, 3), np.uint8))
    count, labels = cv2.connectedComponents(bridged)
    middles = (maps[Finder.ACROSS] < _INNER) & (maps[Finder.ALONG] < _INNER)
    patches = (
        field & board
        for label in range(1, count)
        for board in _boards_in(labels == label, middles, field)
    )
    return sorted(patches, key=np.sum, reverse=True)


def _boards_in(patch: Array, middles: Array, field: Array) -> list[Array]:
    """Boards that touch do so at their outer edges, so each still has a middle of its own."""
    count, labels = cv2.connectedComponents((patch & middles).astype(np.uint8), connectivity=4)
    cores = [labels == n for n in range(1, count) if (field & (labels == n)).sum() >= _LEAST_CORE]
    if len(cores) < 2:
        return [patch]
    distances = [cv2.distanceTransform((~core).astype(np.uint8), cv2.DIST_L2, 3) for core in cores]
    return [patch & (np.argmin(distances, 0) == index) for index in range(len(cores))]


def _fit_patch(maps: Maps, patch: Array) -> Placement | None:
    votes = Votes.of(maps, patch)
    return fit_board(votes) if votes else None


def _rough_guesses(picture: Picture, side: int) -> Iterator[Placement]:
    scale = side / max(picture.shape[:2])
    size = np.maximum(np.array(picture.shape[1::-1]) * scale, 1).round().astype(int)
    padded = np.zeros((*(np.maximum(-(-size[::-1] // 32) * 32, 128)), 3), np.uint8)
    left, top = corner = (padded.shape[1::-1] - size) // 2
    small = cv2.resize(picture, tuple(size), interpolation=cv2.INTER_AREA)
    padded[top : top + size[1], left : left + size[0]] = small
    maps = run_finder(padded, flips=2)
    for patch in _patches(maps)[:2]:
        if placement := _fit_patch(maps, patch):
            yield Placement((placement.halves - corner + 0.5) / scale - 0.5)


def _look_closer(picture: Picture, placement: Placement) -> Placement | None:
    for _ in range(4):
        upright = rectify(picture, placement.corners, _UPRIGHT, (FINDER_SIDE, FINDER_SIDE))
        maps = run_finder(upright, flips=2)
        patches = _patches(maps)
        found = _fit_patch(maps, patches[0]) if patches else None
        if found is None:
            return None
        found = Placement(project(homography(_UPRIGHT, placement.corners), found.halves))
        if not found.is_sound():
            return None
        placement, moved = (
            found.facing_like(placement),
            found.facing_like(placement).distance_to(placement),
        )
        if moved < 0.3:
            break
    return placement


def _settle(picture: Picture, placement: Placement) -> View:
    view = View.of(picture, placement)
    for _ in range(3):
        before, view = view, View.of(picture, snap(view))
        if view.placement.distance_to(before.placement) < 0.15:
            break
    return view


def _trimmed(picture: Picture, view: View) -> View:
    """A wooden rim beside wooden points can pass for a seventh one, so try without it."""
    if view.fit > _SURE_FIT:
        return view
    halves, tries = view.placement.halves, [view]
    for half, outer, inner in ((0, [0, 3], [1, 2]), (1, [1, 2], [0, 3])):
        moved = halves.copy()
        moved[half] += np.mean(halves[half, inner] - halves[half, outer], 0) / 8
        tries.append(_settle(picture, Placement.flat(Placement(moved).corners, _USUAL_BAR)))
    return max(tries, key=lambda view: view.fit)


def best_placed(picture: Picture, view: View) -> View:
    """Tries each corner and edge further in and out, for a board that an arm or a low view spoils.

    It takes a second or two, so it is for single pictures.
    """
    for _ in range(2):
        if view.fit > _GOOD_FIT:
            break
        tries, from_canvas = [view], view.placement.from_canvas
        for shift in _NUDGES:
            moved = Placement.flat(project(from_canvas, CANVAS_CORNERS + shift), _USUAL_BAR)
            if moved.is_sound():
                tries.append(View.of(picture, snap(View.of(picture, moved))))
        best = max(tries, key=lambda view: view.fit)
        if best is view:
            break
        view = max(best, _settle(picture, best.placement), key=lambda view: view.fit)
    return view


def _prominence(view: View) -> float:
    """Of two boards in a picture, the whole and large one is meant."""
    shown = float(view.cells.shown[view.cells.in_field].mean())
    return float(view.fit * shown**2 * area(view.placement.corners) ** 0.15)


def _is_half_of(view: View, other: View) -> bool:
    """Where the points are faint, one half with its grain or its rows can pass for a board."""
    corners, whole = view.placement.corners, other.placement
    is_part = whole.overlaps(corners) and area(corners) < _HALF * area(whole.corners)
    return is_part and view.fit < min(other.fit + _AS_FAINT, _GOOD_FIT)


def find_near(picture: Picture, placement: Placement) -> View | None:
    """Finds a board again that has moved a little. Its top stays its top."""
    closer = _look_closer(picture, placement)
    view = _settle(picture, closer) if closer else None
    return view if view and view.fit >= LEAST_FIT else None


def find_boards(picture: Picture) -> list[View]:
    """The most prominent first. Those after it lie apart from it, and plainly are boards."""
    views: list[View] = []
    for side in _SEARCH_SIDES:
        for guess in _rough_guesses(picture, side):
            known = (
                guess.facing_like(v.placement).distance_to(v.placement)
                for v in views
                if v.fit > _GOOD_FIT
            )
            if min(known, default=np.inf) > 2 and (view := find_near(picture, guess)):
                views.append(view)
        if side != _SEARCH_SIDES[0] and any(view.fit > _GOOD_FIT for view in views):
            break
    boards: list[View] = []
    wholes = (view for view in views if not any(_is_half_of(view, other) for other in views))
    for view in sorted(wholes, key=_prominence, reverse=True):
        is_apart = not any(view.placement.overlaps(it.placement.corners) for it in boards)
        if not boards or (is_apart and view.fit > _ANOTHER_BOARD):
            boards.append(view)
    return [_upright(picture, _trimmed(picture, view).placement) for view in boards]


def find_board(picture: Picture) -> View | None:
    return next(iter(find_boards(picture)), None)


def _upright(picture: Picture, placement: Placement) -> View:
    """Of the two upright views, the one that is nearer to how the picture is held."""
    rightwards = (placement.corners[1] - placement.corners[0]) @ (1, -0.2)
    return View.of(picture, placement if rightwards > 0 else placement.turned())


def board_at(picture: Picture, corners: Array) -> View:
    """The board whose outer corners somebody gave, clockwise from any one of them."""
    views = []
    for first in (0, 1):
        given = Placement.flat(np.roll(corners, -first, 0), _USUAL_BAR)
        tries = [View.of(picture, given), _settle(picture, given), find_near(picture, given)]
        views += [view for view in tries if view and view.placement.distance_to(given) < 1.5]
        if max(view.fit for view in views) > _GOOD_FIT:
            break
    best = max(views, key=lambda view: view.fit)
    return best if best.fit >= LEAST_FIT else views[0]

"""Fits a board to the finder's maps."""

from dataclasses import dataclass

import numpy as np

from vision.board.geometry import COLUMNS_IN_A_HALF, Placement, project, rectangle
from vision.layers import FINDER_STRIDE, Array, Finder, Maps, cell_centre, probability

_DEPTH = 5.5  # a usual distance from the middle line to the base, so that errors count alike
_HALF_BARS = np.arange(0, 1.5, 0.15)
_FEWEST_CELLS = 14


@dataclass(frozen=True)
class Votes:
    """What each cell of one board says about where on it it lies, though not in which quarter."""

    places: Array
    distances: Array  # from the bar's edge and from the middle line, in points
    weights: Array
    bar_angle: float

    @classmethod
    def of(cls, maps: Maps, chosen: Array) -> "Votes | None":
        if chosen.sum() < _FEWEST_CELLS:
            return None
        votes = maps[:, chosen].astype(np.float64)
        return cls(
            cell_centre(np.argwhere(chosen)[:, ::-1], FINDER_STRIDE),
            votes[[Finder.ACROSS, Finder.ALONG]].T * (COLUMNS_IN_A_HALF, _DEPTH),
            probability(votes[Finder.FIELD]),
            float(np.arctan2(votes[Finder.BAR_SIN].sum(), votes[Finder.BAR_COS].sum()) / 2),
        )


def _sides_of_fold(votes: Votes, axis: int, angles: Array) -> Array:
    """Finds the line from which a distance grows both ways, and tells each cell's side of it."""
    best, sides = -np.inf, np.ones(len(votes.places))
    centred = votes.distances[:, axis] - votes.distances[:, axis].mean()
    for angle in angles:
        along = votes.places @ (np.cos(angle), np.sin(angle))
        offsets = along - np.quantile(along, np.linspace(0.2, 0.8, 13))[:, None]
        away = np.abs(offsets) - np.abs(offsets).mean(1, keepdims=True)
        match = away @ centred / (np.linalg.norm(away, axis=1) + 1e-9)
        if match.max() > best:
            best, sides = match.max(), np.sign(offsets[match.argmax()])
    return sides


def _solve(places: Array, targets: Array, weights: Array) -> tuple[Array, Array]:
    """The weighted least-squares homography, and each place's error."""
    full = np.column_stack([places, np.ones(len(places))])
    rows = [
        np.column_stack([full * (axis == 0), full * (axis == 1), -places * targets[:, axis, None]])
        for axis in (0, 1)
    ]
    system, both = np.concatenate(rows), np.tile(weights, 2)
    normal = system.T @ (system * both[:, None]) + np.eye(8) * 1e-6
    matrix = np.append(np.linalg.solve(normal, system.T @ (targets.T.ravel() * both)), 1).reshape(
        3, 3
    )
    return matrix, np.linalg.norm(project(matrix, places) - targets, axis=1)


def fit_board(votes: Votes) -> Placement | None:
    sway = np.radians(np.arange(-30, 31, 10))
    sides = np.stack(
        [
            _sides_of_fold(votes, 0, votes.bar_angle - np.pi / 2 + sway / 3),
            _sides_of_fold(votes, 1, votes.bar_angle + sway),
        ],
        axis=1,
    )
    middle, size = votes.places.mean(0), votes.places.std(0).mean()
    places = (votes.places - middle) / size
    trust = votes.weights * np.clip(votes.distances.min(1), 0.1, 1)
    for _ in range(4):
        fits = [
            (*_solve(places, sides * (votes.distances + np.array([gap, 0])), trust), gap)
            for gap in _HALF_BARS
        ]
        matrix, errors, gap = min(fits, key=lambda fit: float(fit[1] ** 2 @ trust))
        sides = np.sign(project(matrix, places))
        trust = votes.weights / (1 + (errors / max(1.5 * float(np.median(errors)), 0.15)) ** 2)
    if abs(np.linalg.det(matrix)) < 1e-6:
        return None
    width = COLUMNS_IN_A_HALF + gap
    corners = (
        project(np.linalg.inv(matrix), rectangle(-width, -_DEPTH, width, _DEPTH)) * size + middle
    )
    placement = Placement.flat(corners, 2 * gap)
    return placement if placement.is_sound() else None

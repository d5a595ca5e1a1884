"""The board's plane in true proportions, in which the top of a die is a square.

Places are in points' widths from the middle of the board, x to the right and y down.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from vision.board.geometry import (
    COLUMNS_IN_A_HALF,
    Placement,
    homography,
    project,
    rectangle,
    rectify,
)
from vision.dice.layers import CROP, CROP_SPAN
from vision.layers import Array, Picture

_USUAL_LENS = 1.0  # focal length over the picture's longer side
_DEPTHS = (3.8, 7.5)  # from the middle line to the base of the points
_SQUARE = rectangle(-1, -1, 1, 1)
_BORDER = 0.15  # many boards have a little floor beyond their points
_THINNEST_BAR = 0.25  # a die cannot lie on less


def rotation(angle: float) -> Array:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])


@dataclass(frozen=True, eq=False)
class Plane:
    to_picture: Array
    extent: Array  # half the playing area's width and depth
    gap: float  # half the bar's width
    camera: Array  # x, y and height; the lens is a guess, so this is rough

    @cached_property
    def from_picture(self) -> Array:
        return np.asarray(np.linalg.inv(self.to_picture))

    def place_of(self, pixel: tuple[float, float]) -> Array:
        return project(self.from_picture, np.array(pixel))

    def slant(self, place: Array) -> Array:
        """The step from where a top of unit height appears to its foot."""
        return np.asarray((self.camera[:2] - place) / self.camera[2])

    def bearing(self, place: Array) -> float:
        """The angle by which "down" must turn to point at the camera."""
        x, y = self.slant(place)
        return float(np.arctan2(-x, y))

    def steps(self, place: Array) -> Array:
        """How many pixels across and down a step along x (first column) or y takes there."""
        matrix = self.to_picture
        x, y, depth = matrix[:, :2] @ place + matrix[:, 2]
        return np.asarray((matrix[:2, :2] - np.outer((x, y), matrix[2, :2]) / depth) / depth)

    def pixels_in_a_point(self, place: Array) -> float:
        (a, b), (c, d) = self.steps(place)
        return float(abs(a * d - b * c) ** 0.5)

    def is_on_field(self, foot: Array) -> bool:
        on_bar = 2 * self.gap > _THINNEST_BAR and abs(foot[0]) < self.gap
        return bool((np.abs(foot) < self.extent + _BORDER).all() and not on_bar)

    def search_picture(
        self, picture: Picture, axes: Array, reach: tuple[float, float]
    ) -> tuple[Picture, Array]:
        """The board and `reach` around it, and the place of the first pixel.

        The columns of `axes` are the steps on the plane for a pixel across and a pixel down.
        """
        low, high = -self.extent - reach, self.extent + reach
        frame = np.column_stack([rectangle(0, 0, *picture.shape[1::-1]), np.ones(4)])
        shown = frame @ self.from_picture.T
        if (shown[:, 2] > 0).all():  # else the horizon is in view
            shown = shown[:, :2] / shown[:, 2:]
            low = np.minimum(np.maximum(low, shown.min(0)), -1)
            high = np.maximum(np.minimum(high, shown.max(0)), 1)
        to_pixels = np.linalg.inv(axes).T
        bounds = rectangle(*low, *high) @ to_pixels
        width, height = (np.ceil(np.ptp(bounds, axis=0) / 8) * 8).astype(int).tolist()
        field = _SQUARE * self.extent
        target = field @ to_pixels - bounds.min(0)
        canvas = rectify(picture, project(self.to_picture, field), target, (width, height))
        return canvas, axes @ bounds.min(0)

    def crop(self, picture: Picture, place: Array, axes: Array) -> Picture:
        """The face reader's picture. The columns of `axes` are a top face's edges on the plane."""
        linear = self.steps(place) @ axes * (CROP_SPAN / CROP)
        fine = min(int(np.abs(linear).sum() / 2.5 + 0.55), 8)
        side = CROP * max(fine, 1)
        linear = linear * (CROP / side)
        corner = project(self.to_picture, place) - linear.sum(1) * (side - 1) / 2
        flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_LINEAR if fine > 1 else cv2.INTER_CUBIC)
        crop = cv2.warpAffine(picture, np.column_stack([linear, corner]), (side, side), flags=flags)
        if side > CROP:
            crop = cv2.resize(crop, (CROP, CROP), interpolation=cv2.INTER_AREA)
        return np.asarray(crop, np.uint8)


@lru_cache(maxsize=4)
def plane_of(placement: Placement, shape: tuple[int, ...]) -> Plane:
    from_square = homography(_SQUARE, placement.corners)
    halves = project(np.linalg.inv(from_square), placement.halves)[..., 0]
    width = COLUMNS_IN_A_HALF / float(np.mean(halves[:, (1, 2)] - halves[:, (0, 3)]))
    focal = _USUAL_LENS * max(shape[:2])
    lens = np.array([[focal, 0, shape[1] / 2], [0, focal, shape[0] / 2], [0, 0, 1]])
    right, down, origin = np.linalg.solve(lens, from_square).T
    point = np.linalg.norm(right) / width
    extent = np.array([width, np.clip(np.linalg.norm(down) / point, *_DEPTHS)])
    normal = np.cross(right, down)
    axes = np.stack([axis / np.linalg.norm(axis) for axis in (right, down, normal)], 1)
    x, y, z = np.linalg.solve(axes, -origin / point)
    to_picture = from_square / (*extent, 1)
    return Plane(to_picture, extent, max(width - COLUMNS_IN_A_HALF, 0), np.array([x, y, abs(z)]))

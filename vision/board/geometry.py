"""Where a board lies in a picture, and the upright view of it that is called the canvas."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.layers import AREA, CANVAS, MARGIN, Array, Picture

COLUMNS_IN_A_HALF = 6
# In points. A lens or a fold distorts the bar by less; more comes of taking one point for the next.
_MOST_OVERLAP, _MOST_TAPER = 0.5, 0.8
_USUAL_LENS = 1.0  # focal length over the picture's longer side


def rectangle(left: float, top: float, right: float, bottom: float) -> Array:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float64)


CANVAS_CORNERS = rectangle(MARGIN, MARGIN, MARGIN + AREA[0], MARGIN + AREA[1]) - 0.5
# A half's own measure: x counts points from its left edge, y runs from -1 (top) to 1 (bottom).
HALF = rectangle(0, -1, COLUMNS_IN_A_HALF, 1)


def homography(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def project(matrix: Array, places: Array) -> Array:
    mapped = places @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def is_clockwise_quadrilateral(corners: Array) -> bool:
    edges = np.roll(corners, -1, 0) - corners
    following = np.roll(edges, -1, 0)
    turns = edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0]
    return bool(np.isfinite(corners).all() and (turns > 0).all())


class Rectifier:
    """Warps `corners` onto `target` in pictures of one shape, smoothing first where it shrinks."""

    def __init__(
        self, shape: tuple[int, ...], corners: Array, target: Array, size: tuple[int, int]
    ) -> None:
        low, high = np.zeros(2, int), np.array(shape[1::-1])
        needed = project(homography(target, corners), rectangle(0, 0, *size))
        if is_clockwise_quadrilateral(needed):
            first, last = np.clip([needed.min(0) - 4, needed.max(0) + 4], 0, high).astype(int)
            if (last - first).min() > 16:
                low, high = first, last
        corners, shrink, self._halvings = corners - low, np.sqrt(area(corners) / area(target)), 0
        while shrink > 2.4 and (high - low).min() >> self._halvings > 16:
            corners, shrink, self._halvings = (corners - 0.5) / 2, shrink / 2, self._halvings + 1
        high = high - (high - low) % 2**self._halvings
        self._window = slice(low[1], high[1]), slice(low[0], high[0])
        self._blurs, self._size = shrink > 1.5, size
        self._matrix = homography(corners + 0.5 * self._blurs, target)
        self._uses = 0

    @cached_property
    def _maps(self) -> tuple[Array, Array]:
        lens, size = np.eye(3), self._size
        return cv2.initUndistortRectifyMap(
            lens, np.zeros(4), self._matrix, lens, size, cv2.CV_16SC2
        )

    def __call__(self, picture: Array) -> Picture:
        picture = picture[self._window]
        for _ in range(self._halvings):
            picture = cv2.resize(picture, None, None, 0.5, 0.5, cv2.INTER_AREA)
        if self._blurs:
            picture = cv2.blur(picture, (2, 2))
        self._uses += 1
        if self._uses > 2:  # by now a table of where each pixel comes from pays for itself
            return np.asarray(cv2.remap(picture, *self._maps, cv2.INTER_LINEAR), np.uint8)
        return np.asarray(cv2.warpPerspective(picture, self._matrix, self._size), np.uint8)


def rectify(picture: Array, corners: Array, target: Array, size: tuple[int, int]) -> Picture:
    return Rectifier(picture.shape, corners, target, size)(picture)


def area(corners: Array) -> float:
    return float(cv2.contourArea(corners.astype(np.float32)))


@dataclass(frozen=True, eq=False)
class Placement:
    """Each half has its own corners, because bars differ in width and hinges fold."""

    halves: Array  # left and right; top-left, top-right, bottom-right, bottom-left; x and y

    @classmethod
    def flat(cls, corners: Array, bar: float) -> "Placement":
        """From the outer corners, and the bar's width in points."""
        width = 2 * COLUMNS_IN_A_HALF + bar
        halves = np.stack([HALF, HALF + np.array([COLUMNS_IN_A_HALF + bar, 0])])
        return cls(project(homography(rectangle(0, -1, width, 1), corners), halves))

    @cached_property
    def corners(self) -> Array:
        return np.asarray(self.halves[(0, 1, 1, 0), (0, 1, 2, 3)])

    @cached_property
    def to_canvas(self) -> Array:
        return homography(self.corners, CANVAS_CORNERS)

    @cached_property
    def from_canvas(self) -> Array:
        return homography(CANVAS_CORNERS, self.corners)

    @cached_property
    def halves_to_canvas(self) -> tuple[Array, ...]:
        return tuple(homography(HALF, project(self.to_canvas, half)) for half in self.halves)

    @property
    def pitch(self) -> float:
        """The width of a point in the picture, in pixels."""
        widths = np.linalg.norm(self.halves[:, (1, 2)] - self.halves[:, (0, 3)], axis=-1)
        return float(widths.mean()) / COLUMNS_IN_A_HALF

    @property
    def bar(self) -> Array:
        """Its width at each end, in points."""
        inner_edge = project(homography(self.halves[0], HALF), self.halves[1, (0, 3)])
        return np.asarray(inner_edge[:, 0] - COLUMNS_IN_A_HALF)

    def can_be_read(self) -> bool:
        return all(map(is_clockwise_quadrilateral, (self.corners, *self.halves))) and self.pitch > 3

    def is_sound(self) -> bool:
        """Whether a real board could lie so."""
        return self.can_be_read() and bool(
            self.bar.mean() > -_MOST_OVERLAP and np.ptp(self.bar) < _MOST_TAPER
        )

    def canvas(self, picture: Picture) -> Picture:
        return rectify(picture, self.corners, CANVAS_CORNERS, CANVAS)

    def measure(self, places: Array) -> tuple[Array, Array]:
        """For places on the canvas: the nearer half (0 or 1), and x and y in its own measure."""
        left, right = (project(np.linalg.inv(matrix), places) for matrix in self.halves_to_canvas)
        on_right = left[..., 0] - COLUMNS_IN_A_HALF > -right[..., 0]
        return on_right.astype(int), np.where(on_right[..., None], right, left)

    def in_picture(self, places: Array, shape: tuple[int, ...]) -> Array:
        """Which places on the canvas the picture shows."""
        pixels = project(self.from_canvas, places)
        return np.asarray(((pixels >= 0) & (pixels < shape[1::-1])).all(-1))

    def _axes(self, shape: tuple[int, ...]) -> Array:
        """The canvas's right, down and origin in the camera's space, through a usual lens."""
        focal = _USUAL_LENS * max(shape[:2])
        lens = np.array([[focal, 0, shape[1] / 2], [0, focal, shape[0] / 2], [0, 0, 1]])
        return np.linalg.solve(lens, self.from_canvas).T

    def slant(self, places: Array, shape: tuple[int, ...]) -> Array:
        """How far to the right of its foot a thing of unit height appears, at places on the canvas.

        The lens is a guess, so this is good for the direction and the rough size.
        """
        right, down, origin = self._axes(shape)
        normal = np.cross(right, down)
        rays = places[:, :1] * right + places[:, 1:] * down + origin
        heights = np.abs(rays @ normal) / np.linalg.norm(normal)
        return np.asarray(rays @ right / np.linalg.norm(right) / heights)

    def camera_tilt(self, shape: tuple[int, ...]) -> tuple[float, Array]:
        """Degrees from straight above the board's middle, and the way to the camera on the canvas.

        A wide lens exaggerates perspective and a stretched picture foreshortening, so both must
        show the tilt.
        """
        right, down, origin = self._axes(shape)
        ray = origin + CANVAS[0] / 2 * right + CANVAS[1] / 2 * down
        ray, normal = ray / np.linalg.norm(ray), np.cross(right, down)
        by_perspective = abs(ray @ normal) / np.linalg.norm(normal)
        across_the_view = np.stack([axis - (axis @ ray) * ray for axis in (right, down)])
        longest, shortest = np.linalg.svd(across_the_view, compute_uv=False)
        way = -np.array([ray @ axis / np.linalg.norm(axis) for axis in (right, down)])
        degrees = np.degrees(np.arccos(min(max(by_perspective, shortest / longest), 1)))
        return float(degrees), way / (np.linalg.norm(way) + 1e-9)

    def resized(self, size: Sequence[int], new_size: Sequence[int]) -> "Placement":
        """For the same view in pictures of another width and height."""
        return Placement(self.halves * np.array(new_size) / np.array(size))

    def turned(self) -> "Placement":
        """The other upright view, half a turn away."""
        return Placement(np.roll(self.halves[::-1], 2, axis=1))

    def distance_to(self, other: "Placement") -> float:
        """How far the outer corners are from the other's at most, in points."""
        return float(np.linalg.norm(self.corners - other.corners, axis=1).max()) / self.pitch

    def overlaps(self, corners: Array) -> bool:
        outlines = (self.corners.astype(np.float32), corners.astype(np.float32))
        return bool(cv2.intersectConvexConvex(*outlines)[0] > 0.2 * min(map(area, outlines)))

    def facing_like(self, other: "Placement") -> "Placement":
        return min(self, self.turned(), key=other.distance_to)

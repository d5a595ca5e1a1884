"""A camera over a generated board, and the things that happen to the light and the table."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from training.dice.painting import paint_solids
from training.dice.solids import Solid
from training.pictures.camera import add_noise, encode, exposure_for
from training.pictures.chance import Array, Chance
from training.pictures.checkers import Checker
from training.pictures.design import Viewpoint, unit
from training.pictures.light import RoomLight
from training.pictures.materials import noise
from training.pictures.props import Hand, Prop
from training.pictures.scene import Scene
from training.pictures.sheet import Sheet, turned
from vision.board.geometry import homography, project, rectangle

FRAME = (896, 672)
_SCALE = 36
_MOST_TILT = 35
_HARSHNESS = 0.6  # people do not play in the worst light that photos are taken in


class Studio:
    def __init__(self, chance: Chance, view: Viewpoint | None = None, zoom: float = 1) -> None:
        """`zoom` gives that many times the pixels each way, as dice need."""
        self._chance, self._scale = chance, round(_SCALE * zoom)
        self._frame = round(FRAME[0] * zoom), round(FRAME[1] * zoom)
        self.scene = Scene(chance, self._scale, _MOST_TILT, margin=1.4, view=view)
        self._aimed = self._aim()
        self._placed = np.eye(3)
        self._noise = chance.scale(0.7, 3)
        self._painted = self.scene.paint([])
        self._bare: tuple[list[Checker], tuple[Array, Array]] | None = None
        self.change_light()

    def _aim(self) -> Array:
        """From the plane to the frame, through a pinhole that looks at the middle of the board."""
        view, chance = self.scene.view, self._chance
        eye = np.array([*view.foot, -view.height])
        forward = unit(-eye)
        right = unit(np.cross((0, 1, 0), forward))
        axes = np.stack([right, np.cross(forward, right), forward])
        pinhole = axes @ np.column_stack([np.eye(3)[:, :2], -eye])
        outline = self.scene.build.outline()
        roll = chance.spread(0.12) + chance.pick({0.0: 6, np.pi: 2, np.pi / 2: 1})
        seen = turned(project(pinhole, outline), roll)
        seen -= (seen.min(0) + seen.max(0)) / 2
        half = np.array(self._frame) / 2
        return homography(
            outline, seen * (half / seen.max(0)).min() * chance.between(0.8, 0.95) + half
        )

    @property
    def corners(self) -> Array:
        """Of the playing area, in the frame."""
        width, depth = self.scene.build.width, self.scene.build.depth
        return project(self._aimed @ self._placed, rectangle(-width, -depth, width, depth))

    def change_light(self) -> None:
        self._light = self._unshaded = RoomLight.random(self._chance, self.scene.shape, _HARSHNESS)
        lit = self._light.shine_on(*self._painted)
        self._gain = exposure_for(lit) * self._chance.scale(0.45, 1.1)

    def lean_over(self, leaning: bool) -> None:
        """A body's shadow falls on a good part of the board, or leaves it."""
        self._light = light = self._unshaded
        if leaning:
            edge = noise(self._chance, self.scene.shape, self.scene.shape[1] * 0.6)
            shadow = np.clip((edge - np.median(edge)) * self._chance.scale(2, 12), 0, 1)
            shadow = (shadow * self._chance.between(0.3, 0.65))[..., None]
            self._light = replace(light, falling=light.falling * (1 - shadow))

    def nudge(self, points: float) -> None:
        """The board ends up about so far from where it first stood."""
        angle, (x, y) = (
            self._chance.spread(0.04 * points),
            turned(np.array([points, 0]), self._chance.angle()),
        )
        cos, sin = np.cos(angle), np.sin(angle)
        self._placed = np.array([[cos, -sin, x * 0.6], [sin, cos, y * 0.6], [0, 0, 1]])

    def lay(self, checkers: list[Checker], props: Sequence[Prop]) -> None:
        self._painted = self.scene.paint(checkers, props)

    def lay_solids(
        self, checkers: list[Checker], solids: Sequence[Solid], cup: Prop | None = None
    ) -> None:
        """Dice and the cube among the checkers, which are painted again only if they moved."""
        if self._bare is None or self._bare[0] != checkers:
            self._bare = checkers, self.scene.paint(checkers)
        self._painted = pixels, gloss = self._bare[1][0].copy(), self._bare[1][1].copy()
        paint_solids(pixels, self.scene, solids, checkers, gloss)
        if cup:
            cup.paint(Sheet(pixels, self._scale, self._chance), self.scene.view)

    def fold(self) -> None:
        """The case lies shut on one half of its place."""
        sheet = Sheet(self._painted[0], self._scale, self._chance)
        outline = self.scene.silhouette
        sheet.draw(sheet.pixels[0, 0].copy(), outline * 1.02)
        sheet.draw(self._chance.colour("black", "dark wood"), np.minimum(outline, (0, 99)))

    def shoot(self, hands: Sequence[Hand] = ()) -> Array:
        """A JPEG of the board as it was last laid."""
        linear, _ = self.scene.finish(self._painted, self._light, hands)
        rows, columns = self.scene.shape
        pixels = rectangle(0, 0, columns, rows) - 0.5
        to_plane = homography(pixels, rectangle(-columns, -rows, columns, rows) / 2 / self._scale)
        to_frame = self._aimed @ self._placed @ to_plane
        frame = cv2.warpPerspective(
            encode(linear, self._gain), to_frame, self._frame, borderMode=cv2.BORDER_REPLICATE
        )
        return cv2.imencode(
            ".jpg", add_noise(self._chance, frame, self._noise), (cv2.IMWRITE_JPEG_QUALITY, 85)
        )[1]

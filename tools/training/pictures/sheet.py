"""A picture of the board's plane, and painting on it with smooth edges."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from training.pictures.chance import Array, Chance
from training.pictures.materials import Material

Window = tuple[slice, slice]
Paint = Array | Material | Callable[[tuple[int, ...]], Array]
Shape = Sequence[Sequence[float] | Array] | Array
_SUBPIXEL_BITS = 4


def box(left: float, top: float, right: float, bottom: float) -> Array:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def oval(x: float, y: float, across: float, down: float = 0, corners: int = 28) -> Array:
    turn = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return np.stack([x + across * np.cos(turn), y + (down or across) * np.sin(turn)], 1)


def turned(shape: Array, angle: float) -> Array:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(shape @ np.array([[cos, sin], [-sin, cos]]))


def hull(*shapes: Array) -> Array:
    return cv2.convexHull(np.concatenate(shapes).astype(np.float32)).reshape(-1, 2)


def blend(under: Array, over: Array, alpha: Array) -> None:
    if under.ndim == 3:
        alpha = cv2.merge([alpha] * 3)
    under += (over - under) * alpha


@dataclass
class Sheet:
    """The origin is the middle of the board, and of the picture."""

    pixels: Array
    scale: float  # pixels for each point's width
    chance: Chance

    def blank(self, shrink: int = 1) -> "Sheet":
        """An empty one-channel sheet over the same area."""
        rows, columns = self.pixels.shape[:2]
        pixels = np.zeros((rows // shrink, columns // shrink), np.float32)
        return Sheet(pixels, self.scale / shrink, self.chance)

    @property
    def reach(self) -> tuple[float, float]:
        rows, columns = self.pixels.shape[:2]
        return columns / self.scale / 2, rows / self.scale / 2

    def to_pixels(self, places: Shape | Sequence[float]) -> Array:
        rows, columns = self.pixels.shape[:2]
        return np.asarray(np.asarray(places) * self.scale + ((columns - 1) / 2, (rows - 1) / 2))

    def window(self, places: Shape, margin: float) -> Window | None:
        corners = self.to_pixels(places)
        low = np.maximum(corners.min(0) - margin * self.scale - 1, 0).astype(int)
        high = np.minimum(corners.max(0) + margin * self.scale + 3, self.pixels.shape[1::-1])
        if (high < low + 2).any():
            return None
        return slice(low[1], int(high[1])), slice(low[0], int(high[0]))

    def grid(self, window: Window) -> tuple[Array, Array]:
        """A row of x and a column of y, for the window's pixels."""
        left, top = self.to_pixels((0.0, 0.0))
        x = (np.arange(window[1].start, window[1].stop, dtype=np.float32) - float(left))[None]
        y = (np.arange(window[0].start, window[0].stop, dtype=np.float32) - float(top))[:, None]
        return x / self.scale, y / self.scale

    def stencil(
        self, shapes: Sequence[Shape], line: float = 0, closed: bool = True
    ) -> tuple[Window, Array] | None:
        """Filled shapes, or their outlines. A shape inside another is a hole."""
        window = self.window(np.concatenate([np.asarray(shape) for shape in shapes]), line)
        if window is None:
            return None
        rows, columns = self.pixels[window].shape[:2]
        corner = (window[1].start, window[0].start)
        # Drawn at twice the size, because OpenCV's own smoothing fattens shapes.
        mask = np.zeros((2 * rows, 2 * columns), np.uint8)
        paths = [
            (((self.to_pixels(shape) - corner) * 2 + 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32)
            for shape in shapes
        ]
        if line:
            width = max(round(2 * line * self.scale), 1)
            cv2.polylines(mask, paths, closed, (255,), width, cv2.LINE_8, _SUBPIXEL_BITS)
        else:
            cv2.fillPoly(mask, paths, (255,), cv2.LINE_8, _SUBPIXEL_BITS)
        halved = cv2.resize(mask, (columns, rows), interpolation=cv2.INTER_AREA)
        return window, halved * np.float32(1 / 255)

    def draw(self, paint: Paint, *shapes: Shape, line: float = 0, closed: bool = True) -> None:
        if (stencil := self.stencil(shapes, line, closed)) is None:
            return
        window, alpha = stencil
        if isinstance(paint, Material):
            paint = paint.patch(self.chance, alpha.shape)
        elif callable(paint):
            paint = paint(alpha.shape)
        blend(self.pixels[window], paint, alpha)

    def write(self, colour: Array, text: str, x: float, y: float, size: float) -> None:
        font, weight = self.chance.whole(0, 7), self.chance.whole(2, 4)
        (width, height), below = cv2.getTextSize(text, font, 1, weight)
        letters = np.zeros((height + below + 4, width + 4), np.uint8)
        cv2.putText(letters, text, (2, height + 2), font, 1, (255,), weight, cv2.LINE_AA)
        letters = np.ascontiguousarray(np.rot90(letters, self.chance.pick({0: 4, 2: 4, 1: 1})))
        across, down = np.array(letters.shape[::-1]) * size / min(letters.shape) / 2
        if window := self.window(box(x - across, y - down, x + across, y + down), 0):
            under = self.pixels[window]
            alpha = cv2.resize(letters, under.shape[1::-1], interpolation=cv2.INTER_AREA)
            blend(under, colour, alpha * np.float32(1 / 255))

"""What else lies on a board or reaches over it: dice, the cube, cups and hands."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.pictures.chance import Array, Chance
from training.pictures.design import Lamp, Viewpoint
from training.pictures.materials import Material, noise
from training.pictures.sheet import Sheet, blend, hull, oval, turned

_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    6: [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)],
}


@dataclass(frozen=True)
class Prop:
    kind: str  # "die", "cube" or "cup"
    place: Array
    foot: float
    size: float
    colour: Array
    seed: int

    @property
    def top(self) -> float:
        return self.foot + self.size * (1.3 if self.kind == "cup" else 1)

    def footprint(self) -> Array:
        chance = Chance(self.seed)
        ring = oval(0, 0, 1, corners=32)
        if self.kind == "cup":
            ring = ring * (1, chance.pick({1.0: 1, 0.65: 1}))
        else:
            power = chance.between(0.2, 0.6)
            ring = np.sign(ring) * np.abs(ring) ** power
        return np.asarray(turned(ring * self.size / 2, self.seed % 628 / 100) + self.place)

    def silhouette(self, view: Viewpoint) -> Array:
        return hull(view.lift(self.footprint(), self.foot), view.lift(self.footprint(), self.top))

    def paint(self, sheet: Sheet, view: Viewpoint) -> None:
        chance = Chance(self.seed, 1)
        top = view.lift(self.footprint(), self.top)
        middle = top.mean(0)
        sheet.draw(self.colour * chance.between(0.3, 0.75), self.silhouette(view))
        sheet.draw(self.colour, top)
        mark = (
            chance.colour("white", "cream")
            if self.colour.mean() < 0.25
            else chance.colour("black", "maroon")
        )
        if self.kind == "cup":
            inside = middle + (top - middle) * chance.between(0.75, 0.92)
            lining = chance.colour() * chance.between(0.05, 0.6)
            sheet.draw(lining, inside)
            sheet.draw(lining * chance.between(0.2, 1.2), middle + (inside - middle) * 0.75)
            sheet.draw(self.colour + chance.between(0, 0.15), inside, line=0.04)
        elif self.kind == "cube":
            number = str(2 ** chance.whole(1, 6))
            Sheet(sheet.pixels, sheet.scale, chance).write(
                mark, number, middle[0], middle[1], self.size * 0.6
            )
        else:
            pips = turned(
                np.array(_PIPS[chance.whole(1, 6)]) * self.size * 0.24, self.seed % 628 / 100
            )
            radius = self.size * chance.between(0.06, 0.1)
            sheet.draw(mark, *(oval(x, y, radius, corners=8) for x, y in pips + middle))
            flank = middle + (self.place - middle) * 0.5
            if (distance := float(np.linalg.norm(flank - middle))) > 0.2 * self.size:
                x, y = flank + (flank - middle) / distance * self.size / 2
                sheet.draw(mark * 0.6, oval(x, y, radius * 0.8, corners=8))


@dataclass(frozen=True)
class Hand:
    """An arm that comes in along `bearing`, with its fingertips near `place`."""

    place: Array
    bearing: float
    seed: int

    def _limbs(self, chance: Chance) -> tuple[list[Array], Array]:
        size = chance.between(0.75, 1.3)

        def limb(
            start: tuple[float, float], end: tuple[float, float], first: float, last: float
        ) -> Array:
            shape = hull(oval(*start, first, corners=14), oval(*end, last, corners=14))
            return np.asarray(turned(shape * size, self.bearing) + self.place)

        bend, fan, thumb = chance.spread(3), chance.between(0, 0.3), chance.sign()
        skin = [limb((-3.6, 0), (-16, bend), 0.7, 1.4), limb((-3.2, 0), (-2.2, 0), 0.85, 1.0)]
        for finger in (-1.5, -0.5, 0.5, 1.5):
            length = chance.between(0.5, 1.9)
            tip = (-1.7 + length, finger * (0.46 + fan * length / 1.5) + chance.spread(0.08))
            skin.append(limb((-1.8, finger * 0.46), tip, 0.27, 0.2))
        skin.append(
            limb(
                (-3, thumb * 0.6),
                (chance.between(-1.7, -0.6), thumb * chance.between(0.9, 1.8)),
                0.4,
                0.22,
            )
        )
        cuff = chance.between(4.6, 11)
        return skin, limb((-cuff, bend * (cuff - 3.6) / 12.4), (-22, bend * 1.5), 1.15, 1.8)

    def paint(self, sheet: Sheet, lamps: tuple[Lamp, ...]) -> Array:
        """Paints the arm and its shadow, and returns its coverage of the whole sheet."""
        chance = Chance(self.seed)
        skin, sleeve = self._limbs(chance)
        coarse = sheet.blank(2)
        shape, scale = coarse.pixels.shape, coarse.scale
        arm = Sheet(np.zeros((*shape, 3), np.float32), scale, chance)
        relief, tone = sheet.blank(2), chance.colour("skin")
        cloth = Material.random(
            chance, chance.colour(), chance.pick({"felt": 2, "marble": 1, "bamboo": 1})
        )
        for part in (*skin[::-1], sleeve):
            coarse.draw(np.array(1, np.float32), part)
            arm.draw(cloth if part is sleeve else chance.near(tone, 0.05), part)
            relief.draw(np.array(0, np.float32), part, line=0.05 * (part is not skin[0]))
            relief.draw(np.array(1, np.float32), part)
        bulge = cv2.GaussianBlur(relief.pixels, (0, 0), 0.22 * scale)
        slope = cv2.Sobel(bulge, -1, 1, 0) * float(lamps[0].direction[0])
        slope += cv2.Sobel(bulge, -1, 0, 1) * float(lamps[0].direction[1])
        shading = 0.2 + 0.8 * bulge**2 - 0.6 * slope + 0.07 * noise(chance, shape, 0.6 * scale)
        colour, alpha = arm.pixels * np.maximum(shading, 0.1)[..., None], coarse.pixels
        if chance.odds(0.4):
            smear = (chance.whole(1, int(0.6 * scale)), chance.whole(1, int(0.6 * scale)))
            colour, alpha = cv2.blur(colour, smear), cv2.blur(alpha, smear)
        east, south = lamps[0].cast(chance.between(0.6, 2.5)) * scale
        shadow = cv2.warpAffine(alpha, np.array([[1, 0, east], [0, 1, south]]), shape[::-1])
        shadow = cv2.GaussianBlur(shadow, (0, 0), scale * (0.1 + 0.6 * lamps[0].softness))
        size = sheet.pixels.shape[1::-1]
        passes = cv2.resize((1 - alpha) * (1 - lamps[0].share * shadow), size)
        sheet.pixels *= cv2.merge([passes] * 3)
        sheet.pixels += cv2.resize(colour, size)
        return cv2.resize(alpha, size)


def paint_checkers_on_edge(
    sheet: Sheet, colour: Array, x: float, y: float, size: float, step: float, count: int
) -> None:
    """Borne-off checkers standing in a tray."""
    for index in range(count):
        top = y + index * step
        if stencil := sheet.stencil(
            [
                [
                    (x - size / 2, top),
                    (x + size / 2, top),
                    (x + size / 2, top + 0.85 * step),
                    (x - size / 2, top + 0.85 * step),
                ]
            ]
        ):
            window, alpha = stencil
            roundness = np.sqrt(
                np.clip(1 - ((sheet.grid(window)[0] - x) / size * 1.8) ** 2, 0.1, 1)
            )
            blend(sheet.pixels[window], roundness[..., None] * colour, alpha)

"""The look of a set of checkers, and painting one of them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from training.pictures.artwork import Palette
from training.pictures.chance import GAMMA, Array, Chance, grey_level
from training.pictures.design import Build, Lamp, Viewpoint, unit
from training.pictures.materials import Material
from training.pictures.sheet import Sheet, blend

_RADII = np.linspace(0, 1, 64, dtype=np.float32)
_FACE = 48  # pixels across the picture of a checker's face
_PAIRS = {
    (("white", "cream"), ("black",)): 5,
    (("white", "cream"), ("red", "maroon")): 2.5,
    (("white", "cream", "pale wood"), ("dark wood", "wood")): 3,
    (("pale wood",), ("dark wood", "wood", "black")): 3,
    (("red",), ("black",)): 1.5,
    (("white", "cream", "yellow"), ("blue", "green", "grey", "any")): 2,
    (("red", "yellow"), ("blue", "green")): 1.5,
    (("any", "grey"), ("any", "black")): 1.5,
    (("white", "cream"), ("grey", "pale wood")): 1.2,
}


@dataclass(frozen=True)
class Checker:
    x: float
    y: float
    dark: bool
    level: int = 0  # how many layers lie under it
    on_bar: bool = False
    seed: int = 0  # its own grain and shade

    def foot(self, build: Build) -> float:
        return self.level * build.thickness + (build.bar_height if self.on_bar else 0)


@dataclass(frozen=True)
class CheckerSet:
    materials: tuple[Material, Material]  # light, dark
    sides: tuple[Array, Array]
    inlay: tuple[Array, Array, Array]  # where the face has another colour, and which for each
    slope: Array  # of the face, from the centre outwards
    grooves: Array  # how much light reaches each radius
    gloss: float
    sharpness: float
    unevenness: float
    side_shade: float  # translucent and pale checkers show no dark edge
    window: float  # how bright a window or a ceiling panel is in the polish

    @classmethod
    def random(cls, chance: Chance, build: Build, palette: Palette) -> "CheckerSet":
        colours = _two_colours(chance, palette, 0.3 if chance.odds(0.75) else 0.2)
        wooden = 6 if build.style == "wooden" else 0.5
        kind = chance.pick({"plain": 5, "marble": 2.5, "wood": wooden, "carved": 0.08 * wooden})
        light = Material.random(chance, colours[0], kind)
        light = replace(light, strength=min(light.strength, 0.3))
        dark = replace(light, colour=colours[1], strength=light.strength * chance.between(1, 1.7))
        slope, grooves = _profile(chance, flat=build.style == "paper" and chance.odds(0.7))
        where, inlays = _inlay(chance, colours)
        metal = chance.colour("grey", "white", "yellow") if chance.odds(0.07) else None
        sides = (colours[0], colours[1]) if metal is None else (metal, metal)
        gloss = chance.scale(0.01, 0.15) if chance.odds(0.35) else chance.scale(0.1, 1.6)
        unevenness = chance.between(0.02, 0.2 if kind == "wood" else 0.07)
        return cls(
            (light, dark),
            sides,
            (where, *inlays),
            slope,
            grooves,
            gloss,
            chance.scale(8, 160),
            unevenness,
            chance.scale(0.5, 2.2),
            chance.scale(0.08, 0.9) * chance.odds(0.45) * min(gloss * 3, 1),
        )

    def dyed(self, light: Array, dark: Array) -> "CheckerSet":
        """The same set in other colours, with no inlay."""
        first, second = self.materials
        materials = replace(first, colour=light), replace(second, colour=dark)
        plain = (self.inlay[0] * 0, light, dark)
        return replace(self, materials=materials, sides=(light, dark), inlay=plain)

    def face(self, checker: Checker) -> Array:
        chance = Chance(checker.seed)
        material = self.materials[checker.dark]
        material = replace(material, colour=chance.near(material.colour, self.unevenness))
        face = material.patch(chance, (_FACE, _FACE))
        blend(face, self.inlay[1 + checker.dark], self.inlay[0])
        return face


def _two_colours(chance: Chance, palette: Palette, difference: float) -> list[Array]:
    while True:
        colours = [chance.colour(*families) for families in chance.pick(_PAIRS)]
        under = sorted((point.colour for point in palette.points), key=grey_level)
        for index in (0, 1):
            if chance.odds(0.38):
                colours[index] = chance.near(under[1 - index], 0.12)
            elif chance.odds(0.06):
                colours[index] = chance.near(palette.field.colour, 0.15)
        if np.linalg.norm(colours[0] ** (1 / GAMMA) - colours[1] ** (1 / GAMMA)) > difference:
            return sorted(colours, key=grey_level, reverse=True)


def _profile(chance: Chance, flat: bool) -> tuple[Array, Array]:
    def bump(at: float, width: float) -> Array:
        return np.asarray(np.exp(-(((_RADII - at) / width) ** 2)))

    bevel = chance.between(0.02, 0.07) if flat else chance.scale(0.05, 0.35)
    slope = np.clip((_RADII - 1 + bevel) / bevel, 0, 1) ** 2 * chance.between(0.6, 2.2)
    grooves = np.ones_like(_RADII)
    if flat:
        return slope, grooves
    if chance.odds(0.3):  # a dome
        slope += _RADII * chance.between(0.03, 0.4)
    if chance.odds(0.4):  # a dish for the finger
        edge = chance.between(0.4, 0.85)
        slope -= _RADII / edge * np.clip((edge - _RADII) * 16, 0, 1) * chance.between(0.1, 0.9)
    for _ in range(chance.pick({0: 5, 1: 3, 2: 2, 3: 1.3, 4: 0.4})):
        at, width = chance.between(0.15, 0.85), chance.between(0.04, 0.08)
        ring = bump(at + width, width) - bump(at - width, width) * chance.pick({0: 1, 1: 2})
        slope += ring * chance.sign() * chance.between(0.2, 1)
        grooves *= 1 - bump(at, width) * chance.between(0, 0.45)
    return slope, grooves


def _inlay(chance: Chance, colours: list[Array]) -> tuple[Array, tuple[Array, Array]]:
    y, x = (np.indices((_FACE, _FACE), np.float32) - (_FACE - 1) / 2) / (_FACE / 2)
    radius, turn = np.hypot(x, y), np.arctan2(y, x)
    kind = chance.pick({"": 15, "rim": 1.5, "ring": 1, "spot": 1, "star": 1.2, "tiles": 2})
    size, rays = chance.between(0.3, 0.78), chance.whole(3, 8)
    where = {
        "": radius < 0,
        "rim": radius > chance.between(0.78, 0.92),
        "ring": np.abs(radius - size) < chance.between(0.04, 0.1),
        "spot": radius < size * 0.8,
        "star": radius < size * (0.7 + 0.3 * np.cos(rays * turn)),
        "tiles": radius < size,
    }[kind].astype(np.float32)
    shared = chance.colour("white", "cream", "grey", "yellow", "black", "red", "pale wood")
    if kind == "tiles":
        pattern = (np.cos(rays * turn) > 0) ^ (radius < size * chance.between(0.3, 0.7))
        shared = np.where(pattern[..., None], shared, chance.colour("cream", "pale wood"))
    elif chance.odds(0.35):
        return cv2.blur(where, (2, 2)), (chance.near(colours[0], 0.6), chance.near(colours[1], 0.9))
    return cv2.blur(where, (2, 2)), (shared, shared)


def paint_checker(
    sheet: Sheet,
    checker: Checker,
    look: CheckerSet,
    build: Build,
    view: Viewpoint,
    lamps: list[Lamp],
    ambient: float,
) -> tuple[tuple[slice, slice], Array] | None:
    """Paints the side and the face. Returns where the face is, and its coverage there."""
    place, foot = np.array([checker.x, checker.y]), checker.foot(build)
    base, top = view.lift(place, foot), view.lift(place, foot + build.thickness)
    radius = build.diameter / 2 * view.growth(foot + build.thickness)
    window = sheet.window([base, top], radius)
    if window is None:
        return None
    x, y = sheet.grid(window)
    x, y = x - float(top[0]), y - float(top[1])
    under = sheet.pixels[window]

    drop_x, drop_y = (float(value) for value in base - top)
    down = np.clip((x * drop_x + y * drop_y) / (drop_x**2 + drop_y**2 + 1e-9), 0, 1)
    out_x, out_y = (x - down * drop_x) / radius, (y - down * drop_y) / radius
    side_alpha = np.clip((1 - np.hypot(out_x, out_y)) * radius * sheet.scale + 0.5, 0, 1)
    side_light = ambient * 0.6 + sum(
        lamp.share
        * np.maximum(out_x * float(lamp.direction[0]) + out_y * float(lamp.direction[1]), 0.1)
        * 1.2
        for lamp in lamps
    )
    side_light = side_light * (1 - 0.55 * down * np.hypot(out_x, out_y) ** 12).clip(0.3, 1)
    blend(under, side_light[..., None] * look.sides[checker.dark] * look.side_shade, side_alpha)

    distance = np.hypot(x, y) / radius
    index = np.minimum(distance * (len(_RADII) - 1), len(_RADII) - 1).astype(np.intp)
    slope = look.slope[index]
    up = 1 / np.sqrt(1 + slope * slope)
    lean = slope * up / (distance * radius + 1e-6)
    normal_x, normal_y = x * lean, y * lean

    def facing(direction: Array) -> Array:
        east, south, above = (float(value) for value in direction)
        return np.asarray(np.maximum(normal_x * east + normal_y * south + up * above, 1e-3))

    eye = view.direction_from(place)
    light = ambient * (0.45 + 0.55 * up)
    shine = look.gloss * 0.25 * (1 - facing(eye)) ** 3 + 0.004 * look.gloss
    for lamp in lamps:
        light = light + facing(lamp.direction) * (lamp.share / float(lamp.direction[2]))
        shine += facing(unit(lamp.direction + eye)) ** look.sharpness * (
            look.gloss * lamp.share * 0.6
        )
    if look.window:
        # No checker lies quite level, so each shows the window in a different place.
        mirror = unit(lamps[0].direction + eye + Chance(checker.seed, 1).rng.normal(0, 0.05, 3))
        reach = 0.004 + 0.3 / look.sharpness
        shine += np.clip((facing(mirror) - 1 + reach) / reach * 3, 0, 1) * look.window
    spin, zoom = checker.seed % 628 / 100, _FACE / 2 / radius
    cos, sin = float(np.cos(spin)) * zoom, float(np.sin(spin)) * zoom
    across, along = x * cos - y * sin + (_FACE - 1) / 2, x * sin + y * cos + (_FACE - 1) / 2
    face = cv2.remap(
        look.face(checker), across, along, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )
    alpha = np.clip((1 - distance) * radius * sheet.scale + 0.5, 0, 1)
    blend(under, face * (light * look.grooves[index])[..., None] + shine[..., None], alpha)
    return window, alpha

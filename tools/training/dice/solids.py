"""Dice and cubes as solid things: their shape, material, place and pose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from training.dice.prints import number_print, pip_print
from training.pictures.chance import WOODS, Array, Chance, grey_level
from training.pictures.materials import Material
from vision.dice.pieces import CUBE_FACES

# The faces at +x, -x, +y, -y, +z and -z. Opposite faces of a die add up to seven.
FACE_ORDER = np.array([0, 5, 1, 4, 2, 3])


def _ink_for(chance: Chance, ground: Array) -> Array:
    contrast = chance.pick({0.1: 1, 0.25: 1.5, 0.4: 8})
    while True:
        family = chance.pick(
            {"white": 6, "black": 6, "cream": 1, "yellow": 1, "red": 0.6, "wood": 0.4, "any": 1}
        )
        ink = chance.colour(family)
        if abs(grey_level(ink) - grey_level(ground)) > contrast:
            return ink


@dataclass(frozen=True, eq=False)
class Style:
    """The make of a die or a cube. Lengths are in half edges."""

    print: Array
    body: Material
    ink: Array
    accent: Array  # the ink of the `accented` faces
    panel: Array
    bevel: float  # the radius of the edges
    ball: float  # the radius of the sphere that cuts off the corners
    clearness: float  # 0 for opaque
    gloss: float
    sharpness: float
    accented: tuple[int, ...] = (0,)  # faces, from 0
    swirl: Array | None = None  # the body's second colour
    reflection: float = 0.0  # the brightness of a lamp's image in the top face

    @classmethod
    def random(
        cls, chance: Chance, cube: bool, with_logo: bool = False, colour: Array | None = None
    ) -> "Style":
        kind = chance.pick({"plain": 6, "clear": 0.5 if cube else 3, "marble": 1.5, "wood": 1})
        families = {
            "plain": ("white", "white", "cream", "cream", "black", "black", "red", "blue", "any"),
            "clear": ("red", "red", "maroon", "green", "blue", "yellow", "black", "any"),
            "wood": WOODS,
        }.get(kind, ())
        colour = chance.colour(*families) if colour is None else colour
        body = Material.random(chance, colour, "plain" if kind == "clear" else kind)
        bevel, ball = chance.scale(0.04, 0.42), 2.0
        if chance.odds(0.25 if cube else 0.55):
            bevel, ball = chance.scale(0.03, 0.15), chance.between(1.34, 1.58)
        flat = min((ball**2 - 1) ** 0.5, (1 - 0.7 * bevel) * 2**0.5)
        printed = number_print(chance, with_logo) if cube else pip_print(chance, flat)
        panel = chance.colour() if chance.odds(0.7) else chance.near(colour, 0.6)
        ink = _ink_for(chance, panel if printed[24, 24, 3] else colour)
        red_one = not cube and grey_level(colour) > 0.7 and chance.odds(0.2)
        return cls(
            printed,
            body,
            ink,
            chance.colour("red") if red_one else ink,
            panel,
            bevel,
            ball,
            chance.between(0.3, 1) * (kind == "clear"),
            chance.scale(0.3, 2) if kind == "clear" else chance.scale(0.03, 1.6),
            chance.scale(10, 200),
        )


def _rotation(axis: Sequence[float], angle: float) -> Array:
    return cv2.Rodrigues(np.array(axis, np.float64) * angle)[0]


# Each turns one of the six faces upwards.
_UPRIGHT = [
    _rotation((0, 1, 0), -np.pi / 2),
    _rotation((0, 1, 0), np.pi / 2),
    _rotation((1, 0, 0), np.pi / 2),
    _rotation((1, 0, 0), -np.pi / 2),
    np.eye(3),
    _rotation((1, 0, 0), np.pi),
]


@dataclass(frozen=True, eq=False)
class Solid:
    """One die or cube on the table. Lengths are in points' widths."""

    style: Style
    face: int  # 0 to 5, on top
    place: Array
    size: float
    seed: int
    foot: float = 0.0  # the height of what it lies on
    lean: float = 0.0  # radians
    square: bool = False  # set down by hand, nearly parallel to the board
    glare: float = 0.0  # of a lamp that the top mirrors; white paper in this light is 1

    def pose(self) -> Array:
        """The rotation from its own axes to the board's."""
        chance = Chance(self.seed)
        spin, towards = chance.angle(), chance.angle()
        if self.square:
            spin = chance.whole(0, 3) * np.pi / 2 + chance.spread(0.1)
        level = _rotation((0, 0, 1), spin) @ _UPRIGHT[FACE_ORDER.tolist().index(self.face)]
        return np.asarray(_rotation((np.cos(towards), np.sin(towards), 0), self.lean) @ level)

    @property
    def middle_height(self) -> float:
        return float(self.foot + self.size / 2 * (np.cos(self.lean) + np.sin(self.lean)))

    def top_centre(self) -> Array:
        """x, y and height of the middle of the top face."""
        axis, back = divmod(FACE_ORDER.tolist().index(self.face), 2)
        up = self.pose()[:, axis] * (1 - 2 * back)
        return np.asarray(np.append(self.place, self.middle_height) + up * self.size / 2)


@dataclass(frozen=True)
class DiceSet:
    """Two pairs of dice and a cube, as a match is played with."""

    pairs: tuple[Style, Style]
    cube_style: Style
    die_size: float
    cube_size: float

    @classmethod
    def random(cls, chance: Chance) -> "DiceSet":
        pairs = Style.random(chance, cube=False), Style.random(chance, cube=False)
        cube = Style.random(chance, cube=True)
        return cls(pairs, cube, chance.between(0.31, 0.5), chance.between(0.55, 1))

    def die(
        self,
        face: int,
        place: Sequence[float] | Array,
        seed: int,
        pair: int = 0,
        foot: float = 0,
        lean: float = 0,
    ) -> Solid:
        return Solid(self.pairs[pair], face - 1, np.array(place), self.die_size, seed, foot, lean)

    def cube(
        self, number: int, place: Sequence[float] | Array, seed: int, foot: float = 0
    ) -> Solid:
        face = CUBE_FACES.index(number)
        solid = Solid(self.cube_style, face, np.array(place), self.cube_size, seed, foot)
        return replace(solid, square=seed % 3 > 0)

"""The measurements of a board, and where the camera and the lamps are."""

from dataclasses import dataclass, replace

import numpy as np

from training.pictures.chance import Array, Chance
from training.pictures.sheet import box

HALF_WIDTH = 6


@dataclass(frozen=True)
class Build:
    style: str  # "case", "wooden" or "paper"
    diameter: float  # of a checker
    thickness: float
    depth: float  # from the middle line to the base of the points
    gap: float  # from the middle of the bar to the first point
    side_border: float  # between the points and the walls
    end_border: float
    wall: float  # thickness of the rim
    height: float  # of the rim
    bar_height: float
    trays: tuple[float, float]  # widths, left and right; 0 for none

    @classmethod
    def random(cls, chance: Chance) -> "Build":
        style = chance.pick({"case": 0.42, "wooden": 0.5, "paper": 0.12})
        paper = style == "paper"
        small = paper or chance.odds(0.15)
        diameter = chance.between(0.68, 0.95) if small else chance.between(0.88, 1.0)
        thickness = diameter * chance.between(0.04 if paper else 0.14, 0.2 if paper else 0.33)
        bordered = style == "wooden" and chance.odds(0.3)
        side_border = chance.between(0.1, 0.45) if bordered else chance.between(0, 0.08)
        end_border = chance.between(0.1, 0.45) if bordered else chance.between(0, 0.06)
        bar = chance.between(0.35, 1.5) if chance.odds(0.85) else chance.between(1.4, 2.1)
        height = thickness + (
            chance.between(0.4, 0.9) if chance.odds(0.25) else chance.scale(0.03, 0.45)
        )
        if paper or chance.odds(0.06):
            height = 0.0
            if chance.odds(0.6):
                bar = side_border = 0.0
        tray = chance.between(0.9, 1.6) if chance.odds(0.8 if style == "case" else 0.3) else 0.0
        return cls(
            style,
            diameter,
            thickness,
            diameter * chance.between(4.95, 5.5)
            if chance.odds(0.4)
            else chance.between(5.3, 7) * diameter,
            bar / 2 + side_border,
            side_border,
            end_border,
            chance.between(0.22, 0.75),
            height,
            height * (1 if chance.odds(0.8) else chance.between(0.3, 1)),
            chance.pick({(tray, tray): 3, (tray, 0.0): 0.5, (0.0, tray): 0.5}),
        )

    def readable_from(self, view: "Viewpoint") -> "Build":
        """With the rim lowered until it hides little more than half of a checker."""
        slant = max(float(np.abs(view.foot).max()) / view.height, 0.01)
        height = min(self.height, self.thickness + 0.55 * self.diameter / slant)
        return replace(self, height=height, bar_height=min(self.bar_height, height))

    @property
    def width(self) -> float:
        """From the middle of the bar to the outer edge of the points."""
        return self.gap + HALF_WIDTH

    def column_x(self, column: int) -> float:
        """The middle of a column of points, 0 to 11 from the left."""
        return column - 5.5 + (self.gap if column >= HALF_WIDTH else -self.gap)

    def field(self, side: int) -> Array:
        """The floor of the left (-1) or right (1) half."""
        near, far = side * (self.gap - self.side_border), side * (self.width + self.side_border)
        end = self.depth + self.end_border
        return box(min(near, far), -end, max(near, far), end)

    def outline(self) -> Array:
        left, right = (
            self.width + self.side_border + self.wall + (tray and tray + 0.6 * self.wall)
            for tray in self.trays
        )
        end = self.depth + self.end_border + self.wall
        return box(-left, -end, right, end)


@dataclass(frozen=True)
class Viewpoint:
    """The camera, above `foot` on the board's plane."""

    foot: Array
    height: float

    @classmethod
    def random(cls, chance: Chance, most_tilt: float = 47) -> "Viewpoint":
        distance = chance.scale(14, 42)
        tilt = np.radians(most_tilt * chance.between(0, 1) ** 1.2)
        bearing = (
            chance.angle() if chance.odds(0.5) else chance.sign() * np.pi / 2 + chance.spread(0.2)
        )
        foot = distance * np.sin(tilt) * np.array([np.cos(bearing), np.sin(bearing)])
        return cls(foot, float(distance * np.cos(tilt)))

    def growth(self, z: float) -> float:
        return self.height / (self.height - z)

    def lift(self, places: Array, z: float) -> Array:
        """Where things at height `z` appear on the plane."""
        return np.asarray(self.foot + (places - self.foot) * self.growth(z))

    def direction_from(self, place: Array) -> Array:
        return unit(np.array([*(self.foot - place), self.height]))


@dataclass(frozen=True)
class Lamp:
    direction: Array  # a unit vector towards the lamp
    share: float  # of all the light
    softness: float

    def cast(self, z: float) -> Array:
        """How far the shadow of something at height `z` falls from its foot."""
        return np.asarray(-self.direction[:2] / self.direction[2] * z)


def random_lamps(chance: Chance) -> tuple[Lamp, ...]:
    count = chance.pick({1: 3, 2: 2})
    shares = chance.rng.dirichlet([3] * count) * chance.between(0.05, 0.88)
    lamps = []
    for share in shares:
        slant, bearing = chance.scale(0.12, 1.7), chance.angle()
        direction = unit(np.array([slant * np.cos(bearing), slant * np.sin(bearing), 1]))
        lamps.append(Lamp(direction, float(share), chance.scale(0.07, 1.1)))
    return tuple(lamps)


def unit(vector: Array) -> Array:
    return np.asarray(vector / np.sqrt(vector @ vector))

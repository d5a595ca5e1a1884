"""Where dice and cubes come to lie: on the field, bar, rim or table, and on or against checkers."""

from dataclasses import dataclass, replace

import numpy as np

from training.dice.makes import varied
from training.dice.prints import number_print
from training.dice.solids import Solid, Style
from training.pictures.chance import Array
from training.pictures.checkers import Checker
from training.pictures.layout import touches
from training.pictures.scene import Scene
from training.pictures.sheet import turned
from vision.dice.layers import Face
from vision.dice.pieces import DIE_FACES

_FEWEST_PIXELS = 10.5  # along the edge of a die
_TRIES = 30


@dataclass(frozen=True)
class PlacedPiece:
    solid: Solid
    shows: Face
    cocked: bool = False  # it leans, or lies on a checker


def ground(scene: Scene, place: Array, size: float) -> float | None:
    """The height of what a solid would lie on, or None where it would stand in a wall."""
    build = scene.build
    for hollow in scene.case.hollows:
        inside = min((place - hollow[0]).min(), (hollow[2] - place).min())
        if inside > 0:
            return 0.0 if inside > 0.45 * size or not build.height else None
    outline = build.outline()
    outside = max((outline[0] - place).max(), (place - outline[2]).max())
    if outside < 0:
        return build.height
    return 0.0 if outside > 0.5 * size else None


def _random_place(scene: Scene, cube: bool) -> Array:
    chance, build = scene.chance, scene.build
    x, y = chance.rng.uniform(-1, 1, 2)
    where = chance.pick({"field": 1.5 if cube else 12, "bar": 1, "side": 2 * cube, "any": 1.5})
    if where == "field":
        return np.array([x * build.width, y * build.depth])
    if where == "bar":
        return np.array([x * 0.15, y * build.depth])
    if where == "side":
        return np.array([np.sign(x) * (build.width + chance.between(0.4, 2)), y * build.depth])
    return np.asarray((x, y) * (np.array(scene.shape[::-1]) / scene.scale / 2 - 0.6))


def _colour_of_board(scene: Scene) -> Array:
    """Dice are often of the same colour as what they lie on."""
    chance, (rows, columns) = scene.chance, scene.shape
    row, column = (chance.whole(side // 4, 3 * side // 4) for side in (rows, columns))
    return chance.near(scene.case.floor[row, column], 0.12)


def _step(scene: Scene, length: float) -> Array:
    return turned(np.array([length, 0]), scene.chance.angle())


def _cocked(scene: Scene, solid: Solid, checker: Checker) -> Solid:
    chance, build, centre = scene.chance, scene.build, np.array([checker.x, checker.y])
    if chance.odds(0.5):
        place = centre + _step(scene, chance.between(0, 0.3))
        return replace(solid, place=place, foot=checker.foot(build) + build.thickness)
    place = centre + _step(scene, build.diameter / 2 + 0.3 * solid.size)
    return replace(solid, place=place, foot=checker.foot(build), lean=chance.between(0.3, 0.75))


def _put_down(
    scene: Scene, piece: PlacedPiece, checkers: list[Checker], others: list[PlacedPiece]
) -> PlacedPiece | None:
    """The piece at a free place, or None if the board is full."""
    chance, solid, cube = scene.chance, piece.solid, piece.shows >= Face.CUBE_2
    taken = np.array([(*other.solid.place, other.solid.size) for other in others]).reshape(-1, 3)
    # Two dice of a pair may touch. Others keep apart, so that none hides a top face.
    room = (taken[:, 2] + solid.size) * np.where(taken[:, 2] == solid.size, 0.51, 0.9)
    cocked = not cube and bool(checkers) and chance.odds(0.07)
    for _ in range(_TRIES):
        place = _random_place(scene, cube)
        if others and others[-1].solid.style is solid.style and chance.odds(0.3):
            place = others[-1].solid.place + _step(scene, solid.size * chance.between(1.03, 1.5))
        foot = ground(scene, place, solid.size)
        if foot is None:
            continue
        moved = replace(solid, place=place, foot=foot)
        if cocked:
            moved = _cocked(scene, solid, checkers[chance.whole(0, len(checkers) - 1)])
        elif touches(place[0], place[1], (scene.build.diameter + solid.size) / 2, checkers):
            continue
        if (np.hypot(*(taken[:, :2] - moved.place).T) > room).all():
            return PlacedPiece(moved, piece.shows, cocked)
    return None


def _random_pieces(scene: Scene) -> list[PlacedPiece]:
    """A cube or a pair of dice, not yet in any place."""
    chance = scene.chance
    cube = chance.odds(0.45)
    with_logo = cube and chance.odds(0.15)
    colour = _colour_of_board(scene) if chance.odds(0.2) else None
    style = varied(chance, Style.random(chance, cube, with_logo, colour), cube)
    with_numerals = cube and not with_logo and chance.odds(0.07)
    if with_numerals:
        style = replace(style, print=number_print(chance, with_logo=False, numbers=DIE_FACES))
    smallest = max(0.25, _FEWEST_PIXELS / (0.9 * scene.scale))
    size = smallest * (0.66 / smallest) ** chance.between(0, 1) ** 1.3
    size = chance.scale(0.42, 1.2) if cube else size
    pieces = []
    for _ in range(1 if cube else 2):
        face, seed = 5 if with_logo else chance.whole(0, 5), chance.whole(0, 2**30)
        if with_numerals:  # a 2 or a 4 could not be told from the cube's
            face = chance.pick({0: 1, 2: 1, 4: 1, 5: 1})
        solid = Solid(style, face, np.zeros(2), size, seed, square=cube and chance.odds(0.45))
        if chance.odds(0.03 if cube else 0.08):
            solid = replace(solid, glare=chance.scale(0.2, 1.5))
        shows = Face(face + (Face.CUBE_2 if cube else Face.DIE_1))
        pieces.append(PlacedPiece(solid, Face.LOGO if with_logo or with_numerals else shows))
    return pieces


def place_pieces(scene: Scene, checkers: list[Checker], count: int) -> list[PlacedPiece]:
    """About `count` dice and cubes, of many makes."""
    placed_pieces: list[PlacedPiece] = []
    while count > 0:
        for piece in _random_pieces(scene):
            count -= 1
            if placed := _put_down(scene, piece, checkers, placed_pieces):
                placed_pieces.append(placed)
    return placed_pieces

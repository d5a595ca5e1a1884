"""Labelled camera pictures of boards that are covered with dice and cubes."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from training.dice.decoys import paint_camouflage, paint_decoys, paint_photos
from training.dice.dice_placement import PlacedPiece, place_pieces
from training.dice.filming import film, random_lens
from training.dice.painting import paint_solids, top_centre
from training.pictures.chance import Array, Chance
from training.pictures.checkers import Checker
from training.pictures.layout import random_checkers
from training.pictures.light import RoomLight
from training.pictures.scene import Scene
from training.pictures.sheet import Sheet, box
from vision.board.geometry import Placement, homography, project
from vision.dice.layers import Face

# The top face's centre in pixels, its edge in points, a `Face`, and the share that is not in view.
PIECE = np.dtype(
    [("centre", "f", 2), ("size", "f"), ("face", "i"), ("cocked", "?"), ("hidden", "f")]
)
_ON_AN_INLAY = 0.1
_MOST_TILT = {44: 3, 58: 2}  # degrees from straight above
_FACE_SAMPLES = np.indices((3, 3)).reshape(2, -1).T * 0.35 - 0.35


@dataclass(frozen=True)
class DicePicture:
    encoded: Array
    halves: Array
    pieces: Array  # of `PIECE`

    def picture(self) -> Array:
        return cv2.imdecode(self.encoded, cv2.IMREAD_COLOR)


def random_scene(chance: Chance) -> Scene:
    return Scene(chance, chance.scale(35, 66), chance.pick(_MOST_TILT), chance.between(0.5, 1.5))


def _within(pixels: Array, size: tuple[int, ...]) -> Array:
    return np.asarray(((pixels >= 0) & (pixels < size)).all(1))


def _label(
    piece: PlacedPiece, scene: Scene, cover: Sheet, lens: Array, size: tuple[int, int]
) -> tuple[object, ...]:
    solid = piece.solid
    centre, edge = top_centre(scene, solid), solid.size * scene.view.growth(solid.foot + solid.size)
    samples = centre + _FACE_SAMPLES * edge
    pixels = cover.to_pixels(samples).astype(int)
    shown = _within(pixels, scene.shape[::-1]) & _within(project(lens, samples), size)
    clear = (1 - cover.pixels[pixels[shown, 1], pixels[shown, 0]]).sum() / len(samples)
    return project(lens, centre), edge, piece.shows, piece.cocked, 1 - clear


def shoot(
    scene: Scene, painted: tuple[Array, Array], checkers: list[Checker], pieces: list[PlacedPiece]
) -> DicePicture:
    """Adds the pieces to what `Scene.paint` gave, and films it in a random light."""
    chance, build = scene.chance, scene.build
    paint_solids(painted[0], scene, [piece.solid for piece in pieces], checkers, painted[1])
    hands = [scene.random_hand() for _ in range(chance.odds(0.15))]
    light = RoomLight.random(chance, scene.shape, chance.between(0.3, 0.9))
    linear, covered = scene.finish(painted, light, hands)
    cover, square = Sheet(covered, scene.scale, chance), box(-1, -1, 1, 1)
    lens, size = random_lens(scene)
    encoded = film(chance, linear, homography(cover.to_pixels(square), project(lens, square)), size)
    outer = project(lens, square * (build.width, build.depth))
    labels = np.array([_label(piece, scene, cover, lens, size) for piece in pieces], PIECE)
    return DicePicture(encoded, Placement.flat(outer, 2 * build.gap).halves, labels)


def crowded_shot(
    scene: Scene, pieces: int, decoys: int, photos: Sequence[Array] = ()
) -> DicePicture:
    """Far more dice, cubes and decoys than a table has, so that one picture teaches more."""
    checkers = random_checkers(scene.chance, scene.build)
    cups = [prop for prop in scene.random_props(checkers) if prop.kind == "cup"]
    checkers += scene.loose_checkers()
    painted = scene.paint(checkers, cups)
    paint_photos(painted[0], scene, photos)
    paint_decoys(painted[0], scene, checkers, decoys)
    placed = place_pieces(scene, checkers, pieces)
    for piece in placed:
        if piece.shows < Face.CUBE_2 and not piece.cocked and scene.chance.odds(_ON_AN_INLAY):
            paint_camouflage(painted[0], scene, piece.solid)
    return shoot(scene, painted, checkers, placed)

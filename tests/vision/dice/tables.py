"""A generated board in plain light, on which a test lays dice and a cube."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from training.dice.dice_placement import ground
from training.dice.painting import paint_solids
from training.dice.solids import DiceSet, Style
from training.pictures.camera import encode, exposure_for
from training.pictures.chance import Chance
from training.pictures.checkers import Checker
from training.pictures.scene import Scene
from training.pictures.sheet import Sheet, box
from vision.board.geometry import Placement

SCALE = 56
_USUAL, WITH_TRAYS = 7, 1  # seeds of tables
WHITE, RED = np.array([0.8, 0.8, 0.8], np.float32), np.array([0.02, 0.02, 0.5], np.float32)
_BLACK = np.full(3, 0.01, np.float32)


def _style(colour, ink, cube=False, with_logo=False):
    style = Style.random(Chance(4), cube, with_logo, colour)
    plain = replace(style.body, kind="plain", strength=0.01)
    return replace(style, body=plain, ink=ink, accent=ink, panel=colour, clearness=0, gloss=0.1)


LOOK = DiceSet((_style(WHITE, _BLACK), _style(RED, WHITE)), _style(WHITE, _BLACK, True), 0.42, 0.8)
LOGO_LOOK = DiceSet(LOOK.pairs, _style(WHITE, _BLACK, True, with_logo=True), 0.42, 0.8)


@cache
def _empty_table(table):
    scene = Scene(Chance(table), SCALE, most_tilt=20, margin=2)
    checkers = [Checker(scene.build.column_x(c), -4, c % 2 == 0, seed=c) for c in range(12)]
    return scene, checkers, scene.paint(checkers)[0]


def build():
    return _empty_table(_USUAL)[0].build


def trays():
    """The middle of each, on the table `WITH_TRAYS`."""
    return [tray.mean(0) for tray in _empty_table(WITH_TRAYS)[0].case.hollows[2:]]


def placement(table=_USUAL):
    scene, _, pixels = _empty_table(table)
    outer = box(-1, -1, 1, 1) * (scene.build.width, scene.build.depth)
    return Placement.flat(Sheet(pixels, SCALE, None).to_pixels(outer), 2 * scene.build.gap)


def cube_at(number, place, look=LOOK):
    """On whatever is there: the floor, the bar or the table."""
    foot = ground(_empty_table(_USUAL)[0], np.array(place), 0)
    return look.cube(number, place, seed=number, foot=foot)


def die_on_a_checker(face):
    return LOOK.die(face, (build().column_x(8), -4), 1, pair=1, foot=build().thickness)


def picture(*solids, blur=0, table=_USUAL):
    scene, checkers, empty = _empty_table(table)
    pixels = empty.copy()
    paint_solids(pixels, scene, solids, checkers)
    encoded = encode(pixels, min(exposure_for(empty), 1.2))
    return cv2.GaussianBlur(encoded, (0, 0), blur) if blur else encoded

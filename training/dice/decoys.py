"""Things that look a little like dice or a cube: dots, studs, inlay, labels and clocks."""

import cv2
import numpy as np

from training.dice.lettering import glyphs, logo, random_font
from training.pictures.chance import Array, Chance
from training.pictures.checkers import Checker
from training.pictures.scene import Scene
from training.pictures.sheet import Sheet, blend, box, oval, turned


def _print(sheet: Sheet, mask: Array, colour: Array, place: Array, height: float) -> None:
    mask = np.rot90(mask, sheet.chance.whole(0, 3))
    across, down = np.array(mask.shape[::-1]) * height / min(mask.shape) / 2
    if window := sheet.window(box(-across, -down, across, down) + place, 0):
        under = sheet.pixels[window]
        blend(under, colour, cv2.resize(mask, under.shape[1::-1], interpolation=cv2.INTER_AREA))


def _ring_of_dots(chance: Chance, place: Array, reach: float) -> list[Array]:
    radius = reach * chance.between(0.15, 0.4)
    ring = turned(oval(0, 0, reach, corners=chance.whole(3, 9)), chance.angle()) + place
    return [oval(x, y, radius, corners=8) for x, y in ring]


def _paint_decoy(sheet: Sheet, place: Array) -> None:
    chance = sheet.chance
    ink = chance.colour("white", "black") if chance.odds(0.6) else chance.colour()
    kind = chance.pick({"dots": 3, "screw": 2, "rosette": 1.5, "label": 2, "number": 2, "clock": 1})
    if kind == "dots":
        step, radius = (
            turned(np.array([chance.scale(0.3, 1), 0]), chance.angle()),
            chance.scale(0.03, 0.12),
        )
        row = [place + step * index for index in range(chance.whole(1, 4))]
        sheet.draw(ink, *(oval(x, y, radius, corners=10) for x, y in row))
    elif kind == "screw":
        radius, metal = chance.scale(0.07, 0.22), chance.colour("grey", "yellow", "white")
        sheet.draw(metal * 0.2, oval(place[0] + 0.02, place[1] + 0.02, radius * 1.1))
        sheet.draw(metal, oval(place[0], place[1], radius))
        for angle in chance.angle() + np.arange(chance.whole(1, 2)) * np.pi / 2:
            sheet.draw(metal * 0.2, turned(box(-0.8, -0.15, 0.8, 0.15) * radius, angle) + place)
    elif kind == "rosette":
        reach = chance.scale(0.15, 0.45)
        sheet.draw(
            chance.colour(), oval(place[0], place[1], reach * 1.9, corners=chance.whole(6, 12))
        )
        sheet.draw(ink, *_ring_of_dots(chance, place, reach))
    elif kind == "label":
        size = chance.scale(0.4, 1.3)
        if chance.odds(0.5):
            sheet.draw(
                chance.colour(), box(-1, -1, 1, 1) * size * (chance.between(0.5, 1), 0.55) + place
            )
        _print(sheet, logo(chance, 48, 0.8), ink, place, size)
    elif kind == "number":
        number = glyphs(str(chance.whole(1, 24)), random_font(chance))
        _print(sheet, number, ink, place, chance.scale(0.15, 0.5))
    else:
        time = glyphs(f"{chance.whole(0, 16)}:{chance.whole(1, 5) * 8:02}", -chance.whole(1, 18))
        sheet.draw(chance.colour("black", "maroon", "white"), box(-1, -1, 1, 1) + place)
        sheet.draw(chance.colour("grey", "pale wood"), box(-0.8, -0.8, 0.8, 0.8) + place)
        _print(sheet, time, chance.colour("black"), place, chance.between(0.25, 0.45))


def paint_decoys(pixels: Array, scene: Scene, checkers: list[Checker], count: int) -> None:
    """Scatters decoys between the checkers, and now and then gives each checker a pattern."""
    chance, sheet = scene.chance, Sheet(pixels, scene.scale, scene.chance)
    for _ in range(count):
        _paint_decoy(sheet, chance.rng.uniform(-1, 1, 2) * sheet.reach)
    if chance.odds(0.2):
        ink, reach = chance.colour("black", "white", "red", "any"), chance.between(0.1, 0.27)
        dots = _ring_of_dots(chance, np.zeros(2), reach) if chance.odds(0.6) else []
        dots += [oval(0, 0, chance.scale(0.03, 0.1))] * (not dots or chance.odds(0.5))
        for checker in checkers:
            centre = scene.face_centre(checker)
            sheet.draw(ink, *(turned(dot, checker.seed % 7) + centre for dot in dots))

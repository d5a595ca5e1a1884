"""What is printed, sewn or inlaid on the playing field."""

import string
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from training.pictures.chance import WOODS, Array, Chance, grey_level
from training.pictures.design import Build
from training.pictures.materials import Material, mosaic
from training.pictures.sheet import Paint, Sheet, box, oval, turned


@dataclass(frozen=True)
class Palette:
    field: Material
    points: tuple[Material, Material]
    frame: Material

    @classmethod
    def random(cls, chance: Chance, style: str) -> "Palette":
        def made(kind: str, *families: str) -> Material:
            return Material.random(chance, chance.colour(*families), kind)

        if style == "wooden":
            field = made(
                chance.pick({"wood": 8, "bamboo": 1.5, "carved": 0.5, "marble": 0.4}), *WOODS
            )
            pale = made("wood", "pale wood", "pale wood", "cream", "white", "wood")
            dark = made("wood", "dark wood", "dark wood", "black", "wood", "red", "any")
            frame = made(chance.pick({"wood": 6, "carved": 1}), *WOODS)
            if chance.odds(0.2):
                dark = replace(dark, colour=chance.near(field.colour * 0.7, 0.25))
            if chance.odds(0.4):
                frame = replace(field, colour=chance.near(field.colour, 0.25))
        elif style == "paper":
            field = made("plain", "white", "white", "cream", "grey", "any")
            pale, dark = (
                made("plain", "white", "grey", "any"),
                made("plain", "grey", "black", "any"),
            )
            frame = made("plain", "black", "white", "any")
        else:
            kind = chance.pick({"felt": 5, "leather": 3, "cork": 1, "plain": 2})
            cloth = (
                "green",
                "green",
                "blue",
                "cream",
                "cream",
                "grey",
                "black",
                "pale wood",
                "red",
                "any",
            )
            field = made(kind, *(("wood", "pale wood") if kind == "cork" else cloth))
            kind = chance.pick({"felt": 1, "leather": 1, "plain": 1})
            pale = made(kind, "white", "cream", "red", "yellow", "grey", "pale wood", "any")
            dark = made(
                kind, "black", "black", "red", "maroon", "blue", "dark wood", "green", "any"
            )
            frame = made(
                chance.pick({"leather": 2, "wood": 1}), "black", "black", *WOODS, "maroon", "any"
            )
        points = chance.pick({0: 5, 1: 5, 2: 1})
        return cls(field, ((pale, dark), (dark, pale), (dark, dark))[points], frame)

    def accent(self, chance: Chance) -> Array:
        if chance.odds(0.6):
            return chance.near(self.points[chance.whole(0, 1)].colour)
        return chance.colour("black", "white", "cream", "yellow", "red", "dark wood", "any")

    def ink(self, chance: Chance) -> Array:
        """A colour that shows on the field."""
        if grey_level(self.field.colour) > chance.between(0.3, 0.55):
            return chance.colour("black", "dark wood", "maroon")
        return chance.colour("cream", "pale wood", "white", "yellow")

    def tiles(self, chance: Chance, scale: float) -> Paint:
        colours = [self.accent(chance), self.accent(chance), self.ink(chance), self.field.colour]
        cell = max(round(scale * chance.between(0.05, 0.2)), 1)
        return partial(mosaic, chance, colours=colours, cell=cell)


def _point_shape(chance: Chance, kind: str, length: float) -> Array:
    """One point, with its base on y = 0."""
    half = chance.between(0.47, 0.5) if chance.odds(0.7) else chance.between(0.3, 0.47)
    y = np.linspace(0, length, 60)
    width = half * (1 - y / length)
    if kind == "rounded":
        start = np.sqrt(np.clip(1 - (1 - y / half) ** 2, 0, 1))
        width = np.where(y < half, half * start, half * (length - y) / (length - half))
    elif kind == "blunt":
        width += chance.between(0.04, 0.12) * y / length
    elif kind == "curved":
        width = half * (1 - y / length) ** chance.scale(0.5, 2.6)
    elif kind == "shouldered":
        width = np.minimum(half, width * chance.between(1.15, 2.2))
    elif kind == "ornament":
        swell = np.abs(np.sin(y * chance.between(1.5, 6) + chance.angle()))
        width = half * (1 - y / length) ** chance.between(0.3, 1.2) * (0.12 + 0.7 * swell)
    return np.concatenate([np.stack([width, y], 1), np.stack([-width, y], 1)[::-1]])


def _paint_points(sheet: Sheet, build: Build, palette: Palette) -> float:
    """Returns how far from the middle line the points end."""
    chance = sheet.chance
    ornate = 1.0 if build.style == "wooden" else 0.2
    kind = chance.pick(
        {
            "plain": 7,
            "rounded": 1.4,
            "blunt": 0.8,
            "curved": ornate,
            "shouldered": 0.4,
            "ornament": 1.3 * ornate,
        }
    )
    length = build.depth * chance.between(0.62, 0.92)
    if build.style == "paper":
        length = build.depth * chance.between(0.6, 1)
    if kind == "ornament" or chance.odds(0.06):
        length *= chance.between(0.35, 1)
    shape = _point_shape(chance, kind, length)
    fill = chance.pick(
        {
            "both": 7,
            "one": 5 if build.style == "paper" else 0.6,
            "none": 1.4 * ornate,
            "tiles": 0.8 * ornate,
        }
    )
    outline = fill in ("one", "none") or chance.odds(0.22)
    ink, line, inner = palette.ink(chance), chance.scale(0.015, 0.09), palette.accent(chance)
    extra = chance.pick(
        {"": 7, "nested": ornate, "split": 0.6 * ornate, "tip": 0.5 * ornate, "stitched": 0.3}
    )
    shrink, tiles = chance.between(0.4, 0.75), palette.tiles(chance, sheet.scale)
    dot = chance.between(0.05, 0.17) if chance.odds(0.12) else 0
    cups = chance.odds(0.7 if kind == "ornament" else 0.06 * ornate)
    mirrored = chance.odds(0.15)
    if chance.odds(0.3 * ornate):  # the wedges between the points are pieces of veneer too
        wedge = np.array([(0, 0), (0.5, length), (-0.5, length)])
        for x in (side * (build.gap + step) for side in (-1, 1) for step in range(1, 6)):
            for end in (-1, 1):
                veneer = replace(palette.field, colour=chance.near(palette.field.colour, 0.3))
                sheet.draw(veneer, wedge * (1, -end) + (x, end * build.depth))
    for column in range(12):
        for end in (-1, 1):
            second = (column + (end > 0 and not mirrored)) % 2
            base, flip = np.array([build.column_x(column), end * build.depth]), np.array([1, -end])
            here = shape * flip + base
            if fill == "tiles":
                sheet.draw(tiles, here)
            elif fill == "both" or (fill == "one" and second):
                material = palette.points[second]
                vary = 0.16 if build.style == "wooden" else 0.02
                sheet.draw(replace(material, colour=chance.near(material.colour, vary)), here)
            if extra == "nested" or (fill == "tiles" and shrink > 0.55):
                sheet.draw(inner if second else palette.points[1], shape * shrink * flip + base)
            elif extra == "split":
                sheet.draw(inner, np.maximum(shape, 0) * flip + base)
            elif extra == "tip":
                sheet.draw(inner, shape[shape[:, 1] > length * shrink] * flip + base)
            elif extra == "stitched":
                sheet.draw(inner, shape * (0.8, 0.9) * flip + base, line=0.02)
            if outline:
                sheet.draw(ink, here, line=line, closed=False)
            if dot:
                sheet.draw(palette.points[second], oval(0, length + 2 * dot, dot) * flip + base)
            if cups:  # the hollows that hold the first checker on a carved board
                arc = oval(0, 0.5, 0.5)[14:]
                sheet.draw(palette.frame, np.vstack([arc, [(0.5, 0), (-0.5, 0)]]) * flip + base)
                sheet.draw(ink, arc * flip + base, line=line, closed=False)
    return build.depth - length


def _medallion(sheet: Sheet, palette: Palette, centres: list[Array], room: float) -> None:
    chance = sheet.chance
    kind = chance.pick({"diamond": 3, "rosette": 3, "square": 1, "ring": 1})
    size = min(chance.between(0.55, 2.2), room * chance.between(0.8, 1.6) + 0.4)
    stretch = np.array([chance.between(1, 2.4) if kind == "diamond" else 1, 1])
    for layer in range(chance.whole(1, 2 if kind == "ring" else 5)):
        if kind == "diamond":
            shape = oval(0, 0, size, corners=4) * stretch * min(1, 2.7 / size / stretch[0])
        elif kind == "square" and layer < 3:
            shape = turned(oval(0, 0, size * 1.2, corners=4), np.pi / 4 * (layer + 1))
        elif kind == "ring" or (layer == 0 and chance.odds(0.7)):
            shape = oval(0, 0, size, corners=40)
        else:
            shape = oval(0, 0, size, corners=2 * chance.whole(4, 12))
            shape[::2] *= chance.between(0.25, 0.8)
        paint = palette.tiles(chance, sheet.scale) if chance.odds(0.2) else palette.accent(chance)
        line = chance.between(0.03, 0.12) if kind == "ring" or chance.odds(0.3) else 0
        for centre in centres:
            sheet.draw(paint, shape + centre, line=line)
        size *= chance.between(0.55, 0.9)
    if chance.odds(0.4):
        away, radius = chance.between(1.2, 2.3), chance.between(0.12, 0.33)
        for side in (-1, 1):
            colour = palette.accent(chance)
            for x, y in centres:
                sheet.draw(colour, oval(x + side * away, y, radius))


def random_words(chance: Chance, most: int) -> str:
    letters = string.ascii_letters + "OOoo0089QG@ ."
    return "".join(letters[chance.whole(0, len(letters) - 1)] for _ in range(chance.whole(1, most)))


def paint_field(sheet: Sheet, build: Build, palette: Palette) -> None:
    chance = sheet.chance
    wooden = build.style == "wooden"
    border = palette.tiles(chance, sheet.scale) if chance.odds(0.6) else palette.accent(chance)
    for side in (-1, 1):
        sheet.draw(palette.field, build.field(side))
    halves = [
        box(side * build.gap, -build.depth, side * build.width, build.depth) for side in (-1, 1)
    ]
    if build.end_border > 0.1 and chance.odds(0.75):
        for side, half in zip((-1, 1), halves, strict=True):
            sheet.draw(border, build.field(side), half)
    room = _paint_points(sheet, build, palette)
    centres = [np.array([side * (build.gap + 3), 0]) for side in (-1, 1)]
    if chance.odds(0.2 if wooden else 0.03):
        band = replace(
            palette.field,
            turned=not palette.field.turned,
            colour=chance.near(palette.field.colour, 0.3),
        )
        paint, edge = (border if chance.odds(0.3) else band), palette.ink(chance)
        for centre in centres:
            sheet.draw(paint, box(-3, -room, 3, room) + centre)
            sheet.draw(edge, box(-3, -room, 3, room) + centre, line=0.07)
    if chance.odds(0.6 if wooden else 0.2):
        _medallion(sheet, palette, centres, room)
    if chance.odds(0.22):
        text, colour, size = (
            random_words(chance, 11),
            palette.accent(chance),
            chance.between(0.4, 1.2),
        )
        for x, y in centres:
            if chance.odds(0.3):
                sheet.draw(chance.colour(), box(-0.6, -0.45, 0.6, 0.45) + np.array([x - 2, y]))
            sheet.write(colour, text, x, y, min(size, 9 / len(text)))
    if chance.odds(0.8 if build.style == "paper" else 0.15):
        sheet.draw(
            palette.ink(chance),
            *halves[: 2 * (build.gap > 0)] or [box(-6, -build.depth, 6, build.depth)],
            line=chance.scale(0.02, 0.07),
        )

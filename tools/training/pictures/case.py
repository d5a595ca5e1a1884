"""The box of a board: rim, bar, hinges and trays, as seen from one place."""

from dataclasses import dataclass, replace

import numpy as np

from training.pictures.artwork import Palette, paint_field, random_words
from training.pictures.chance import Array, Chance
from training.pictures.design import Build, Lamp, Viewpoint
from training.pictures.emblems import paint_emblems
from training.pictures.sheet import Sheet, box, hull, oval


@dataclass(frozen=True)
class Case:
    floor: Array  # the picture without the top of the rim
    rim: Array  # the top of the rim, which can hide checkers
    rim_alpha: Array
    hollows: list[Array]  # both halves of the field, then the trays


def _trays(chance: Chance, build: Build) -> list[Array]:
    end, middle = build.depth + build.end_border, chance.between(0.15, 1.8)
    spans = [(-end, -middle), (middle, end)] if chance.odds(0.85) else [(-end, end)]
    if middle > 0.9 and len(spans) == 2 and chance.odds(0.7):
        spans.append((0.3 - middle, middle - 0.3))
    start = build.width + build.side_border + 0.6 * build.wall
    return [
        box(
            min(side * start, side * (start + width)),
            top,
            max(side * start, side * (start + width)),
            bottom,
        )
        for side, width in zip((-1, 1), build.trays, strict=True)
        for top, bottom in spans
        if width
    ]


def _paint_walls(
    sheet: Sheet, palette: Palette, hollow: Array, height: float, view: Viewpoint, lamp: Lamp
) -> None:
    top, shade = view.lift(hollow, height), sheet.chance.between(0.3, 0.7)
    for index, inward in enumerate(((0, 1), (-1, 0), (0, -1), (1, 0))):
        following = (index + 1) % 4
        if (view.foot - hollow[index]) @ inward > 0:
            light = (
                shade * (1 - lamp.share)
                + lamp.share * max(float(lamp.direction[:2] @ inward), 0.1) * 1.5
            )
            wall = replace(
                palette.frame,
                colour=palette.frame.colour * np.float32(light),
                turned=index % 2 == 0,
            )
            sheet.draw(wall, [hollow[index], hollow[following], top[following], top[index]])


def _paint_bar(rim: Sheet, build: Build, palette: Palette, view: Viewpoint) -> None:
    chance = rim.chance
    half, end = build.gap - build.side_border, build.depth + build.end_border + build.wall
    if half < 0.1:
        return

    def raised(shape: Array) -> Array:
        return view.lift(shape, build.height)

    if chance.odds(0.2):
        colour = (
            chance.near(palette.frame.colour, 0.6) if chance.odds(0.6) else palette.accent(chance)
        )
        rim.draw(replace(palette.frame, colour=colour), raised(box(-half, -end, half, end)))
    if chance.odds(0.75):
        seam = chance.scale(0.008, min(0.12, half / 2))
        rim.draw(
            palette.frame.colour * chance.between(0.03, 0.5), raised(box(-seam, -end, seam, end))
        )
    if chance.odds(0.7):
        metal = chance.colour("yellow", "grey", "cream", "pale wood", "black", "white", "green")
        across, along = min(chance.between(0.08, 0.55), half), chance.between(0.25, 0.9)
        at = chance.between(0.45, 0.8) * build.depth
        for y in (-at, at):
            rim.draw(metal, raised(box(-across, y - along, across, y + along)))
            rim.draw(metal * chance.scale(0.3, 1.5), raised(box(-0.05, y - along, 0.05, y + along)))
            screws = [
                oval(s * across * 0.6, y + t * along * 0.6, 0.05, corners=8)
                for s in (-1, 1)
                for t in (-1, 1)
            ]
            rim.draw(metal * 0.4, *map(raised, screws))


def paint_case(table: Sheet, build: Build, palette: Palette, view: Viewpoint, lamp: Lamp) -> Case:
    """Paints on `table`, and keeps the top of the rim apart."""
    chance, outline = table.chance, build.outline()
    trays = _trays(chance, build)
    hollows = [build.field(-1), build.field(1), *trays]
    top = view.lift(outline, build.height)
    silhouette = hull(view.lift(outline, -0.2), top) if build.height else top
    if build.height:
        outside = palette.frame.colour * chance.between(0.2, 0.6)
        table.draw(outside, silhouette)
    else:
        table.draw(palette.frame, outline)
    paint_field(table, build, palette)
    if (maker := chance.aside(1)).odds(0.3):
        paint_emblems(replace(table, chance=maker), build)
    lining = palette.field if chance.odds(0.55) else palette.frame
    for tray in trays:
        table.draw(lining, tray)
    rim = Sheet(np.zeros_like(table.pixels), table.scale, chance)
    alpha = table.blank()
    openings = [view.lift(hollow, build.height) for hollow in hollows]
    if not build.gap:
        openings[:2] = [hull(*openings[:2])]
    alpha.draw(np.array(1, np.float32), silhouette, *openings)
    if build.height:
        for hollow in hollows:
            _paint_walls(table, palette, hollow, build.height, view, lamp)
        rim.draw(outside, silhouette * 1.02)  # from low down, the near wall hides the floor too
    rim.draw(palette.frame, top if build.height else top * 1.02)
    if chance.odds(0.35 if build.style != "case" else 0.12):
        paint = palette.tiles(chance, rim.scale) if chance.odds(0.4) else palette.ink(chance)
        inset = outline - np.sign(outline) * build.wall * chance.between(0.1, 0.6)
        rim.draw(paint, view.lift(inset, build.height), line=build.wall * chance.between(0.08, 0.5))
    if chance.odds(0.1):
        ink = palette.ink(chance)
        for column in range(24):
            place = np.array(
                [
                    build.column_x(column % 12),
                    (build.depth + build.wall / 2) * (-1) ** (column // 12),
                ]
            )
            x, y = view.lift(place, build.height)
            rim.write(ink, random_words(chance, 2), x, y, build.wall * 0.7)
    _paint_bar(rim, build, palette, view)
    if build.height:
        edge = palette.frame.colour * chance.scale(0.4, 2) + chance.scale(0.002, 0.08)
        rim.draw(edge, top, *openings, line=chance.between(0.03, 0.14))
    return Case(table.pixels, rim.pixels, alpha.pixels, hollows)

"""Things that look a little like dice or a cube: dots, screws, inlay, labels, cards and clocks."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from training.dice.lettering import glyphs, logo, random_font, random_word
from training.dice.solids import Solid
from training.pictures.chance import GAMMA, Array, Chance
from training.pictures.checkers import Checker
from training.pictures.materials import noise
from training.pictures.scene import Scene
from training.pictures.sheet import Sheet, blend, box, oval, turned

_SQUARE = box(-1, -1, 1, 1)
_SCORES = (0, 0, 0, 1, 1, 3, 5, 6, 7, 9, 10, 11, 12, 13, 15, 17, 21, 25)


def _ink(chance: Chance) -> Array:
    return chance.colour("white", "cream", "black") if chance.odds(0.6) else chance.colour()


def _slope(chance: Chance) -> float:
    return chance.angle() if chance.odds(0.5) else chance.whole(0, 3) * np.pi / 2


def _print(
    sheet: Sheet, mask: Array, colour: Array, place: Array, size: float, angle: float
) -> None:
    """`size` is that of the mask's shorter side."""
    zoom = size * sheet.scale / min(mask.shape)
    mask = cv2.resize(mask, None, None, zoom, zoom, cv2.INTER_AREA)
    if window := sheet.window([place], np.hypot(*mask.shape) / 2 / sheet.scale):
        under, middle = sheet.pixels[window], np.array(mask.shape[::-1]) / 2
        turn = cv2.getRotationMatrix2D(middle.tolist(), -np.degrees(angle), 1)
        turn[:, 2] += sheet.to_pixels(place) - (window[1].start, window[0].start) - middle
        blend(under, colour, cv2.warpAffine(mask, turn, under.shape[1::-1]))


def _grid(counts: Array) -> Array:
    return np.asarray(np.indices(counts.tolist()).reshape(2, -1).T - (counts - 1) / 2)


def _spots(centres: Array, radius: float, corners: int = 10) -> list[Array]:
    return list(centres[:, None] + oval(0, 0, radius, corners=corners))


def _ring_of_dots(chance: Chance, reach: float) -> list[Array]:
    ring = turned(oval(0, 0, reach, corners=chance.whole(3, 9)), chance.angle())
    return _spots(ring, reach * chance.between(0.15, 0.4))


def _dots(sheet: Sheet, place: Array) -> None:
    chance = sheet.chance
    step = turned(np.array([chance.scale(0.3, 1.1), 0]), _slope(chance))
    row = place + step * np.arange(chance.whole(1, 5))[:, None]
    sheet.draw(_ink(chance), *_spots(row, chance.scale(0.03, 0.13)))


def _screws(sheet: Sheet, place: Array) -> None:
    """Alone, or on the plate of a hinge or a catch."""
    chance = sheet.chance
    radius, metal = chance.scale(0.04, 0.14), chance.colour("grey", "yellow", "white")
    pitch = radius * chance.rng.uniform(2.8, 7, 2)
    counts = np.array([chance.whole(1, 2), chance.whole(1, 3)])
    angle = _slope(chance)
    if chance.odds(0.6):
        plate = turned(_SQUARE * pitch * counts * chance.rng.uniform(0.55, 0.9, 2), angle) + place
        sheet.draw(metal * chance.scale(0.05, 1), plate)
        sheet.draw(metal * chance.scale(0.05, 1.3), plate, line=0.03)
    if counts[0] == 2:
        sheet.draw(metal * 0.03, turned(_SQUARE * (0.025, pitch[1] * counts[1]), angle) + place)
    centres = turned(_grid(counts) * pitch, angle) + place
    sheet.draw(metal * 0.1, *_spots(centres + 0.01, radius * 1.25))
    sheet.draw(metal, *_spots(centres, radius))
    slot = _SQUARE * radius * chance.pick({(0.8, 0.18): 1, (0.35, 0.35): 1})
    sheet.draw(metal * 0.15, *(turned(slot, chance.angle()) + centre for centre in centres))


def _rosette(sheet: Sheet, place: Array) -> None:
    chance, reach = sheet.chance, sheet.chance.scale(0.15, 0.45)
    sheet.draw(chance.colour(), oval(0, 0, reach * 1.9, corners=chance.whole(6, 20)) + place)
    sheet.draw(_ink(chance), *(dot + place for dot in _ring_of_dots(chance, reach)))


def _band(sheet: Sheet, place: Array) -> None:
    """A strip of small, repeated inlay."""
    chance, step, angle = sheet.chance, sheet.chance.scale(0.08, 0.3), _slope(sheet.chance)
    counts = np.array([chance.whole(7, 20), chance.whole(1, 4)])
    grid = _grid(counts) * step
    strip = turned(_SQUARE * (counts + chance.between(0, 1.5)) * step / 2, angle) + place
    if chance.odds(0.7):
        sheet.draw(_ink(chance), strip)
    grid = turned(grid + chance.rng.normal(0, step * chance.scale(0.01, 0.15), grid.shape), angle)
    colours, radius, corners = (
        chance.whole(1, 3),
        step * chance.between(0.25, 0.55),
        chance.whole(3, 8),
    )
    for first in range(colours):
        sheet.draw(_ink(chance), *_spots(grid[first::colours] + place, radius, corners))
    if chance.odds(0.5):
        sheet.draw(_ink(chance), strip, line=chance.scale(0.02, 0.08))


def _nested(sheet: Sheet, place: Array, colours: tuple[Array, Array] | None = None) -> None:
    """Lozenges, stars or rings of two veneers, one inside the other."""
    chance, angle = sheet.chance, _slope(sheet.chance)
    colours = colours or (chance.colour("cream", "pale wood", "white"), _ink(chance))
    corners = chance.pick({4: 5, 6: 1, 8: 1, 16: 1, 28: 1})
    shape = oval(0, 0, chance.scale(1, 2.6), 1, corners)
    if corners in (8, 16):
        shape[::2] *= chance.between(0.45, 0.75)
    reach, width = chance.between(0.45, 0.95), chance.scale(0.07, 0.22)
    for index in range(chance.whole(0, 1), 9):
        if reach > 0.06:
            sheet.draw(colours[index % 2], turned(shape * reach, angle) + place)
        reach -= width * chance.between(0.7, 1.4)


def _medallion(sheet: Sheet, place: Array) -> None:
    """A coin, a badge or a round inlay: rings, a beaded rim, and a dot or a mark in the middle."""
    chance, colour = sheet.chance, _ink(sheet.chance)
    reach, squash = chance.scale(0.2, 0.8), chance.scale(0.7, 1.3)
    for share in (1, chance.between(0.75, 0.95), chance.between(0.45, 0.75)):
        paint = chance.near(colour, 0.6) if chance.odds(0.6) else chance.colour()
        sheet.draw(paint, oval(0, 0, reach * share, reach * share * squash) + place)
    if chance.odds(0.6):
        beads = oval(0, 0, reach * 0.8, reach * 0.8 * squash, chance.whole(10, 24)) + place
        sheet.draw(_ink(chance), *_spots(beads, reach * chance.between(0.05, 0.12), 6))
    if chance.odds(0.5):
        sheet.draw(_ink(chance), oval(0, 0, reach * chance.between(0.12, 0.4)) + place)
    else:
        mark = logo(chance, 48, 0.8)
        _print(sheet, mark, chance.near(colour, 1), place, reach * 1.3, chance.angle())


def _speckles(sheet: Sheet, place: Array) -> None:
    """Coarse grain, wear or sparkle."""
    chance = sheet.chance
    if window := sheet.window([place], chance.between(0.5, 1.3)):
        under, grain = sheet.pixels[window], chance.scale(1.5, 7)
        field = noise(chance, under.shape, grain, grain * chance.scale(0.3, 3))
        fade = np.outer(*map(np.hanning, under.shape[:2])).astype(np.float32)
        under *= np.exp(field * fade * chance.between(0.2, 1))[..., None]


def _label(sheet: Sheet, place: Array) -> None:
    chance, size, angle = sheet.chance, sheet.chance.scale(0.4, 1.3), _slope(sheet.chance)
    if chance.odds(0.6):
        shape = oval(0, 0, 0.6) if chance.odds(0.4) else _SQUARE * (chance.between(0.5, 1), 0.55)
        sheet.draw(chance.colour(), turned(shape * size, angle) + place)
    _print(sheet, logo(chance, 48, 0.8), _ink(chance), place, size, angle)


def _writing(sheet: Sheet, place: Array) -> None:
    chance = sheet.chance
    number = glyphs(str(chance.whole(1, 24)), random_font(chance))
    text = number if chance.odds(0.5) else random_word(chance, chance.whole(2, 8))
    _print(sheet, text, _ink(chance), place, chance.scale(0.15, 0.6), _slope(chance))


def _score_card(sheet: Sheet, place: Array) -> None:
    chance, size, angle = sheet.chance, sheet.chance.scale(0.5, 1.4), _slope(sheet.chance)
    card = turned(_SQUARE * size * chance.rng.uniform(0.38, 0.7, 2), angle)
    sheet.draw(chance.colour(), card * chance.between(1, 1.6) + place)
    sheet.draw(chance.colour("white") if chance.odds(0.6) else chance.colour(), card + place)
    score = glyphs(str(_SCORES[chance.whole(0, len(_SCORES) - 1)]), random_font(chance))
    _print(
        sheet,
        score,
        chance.colour("black", "red", "blue"),
        place,
        size * chance.between(0.25, 0.5),
        angle,
    )


def _clock(sheet: Sheet, place: Array) -> None:
    chance, angle = sheet.chance, _slope(sheet.chance)
    time = glyphs(f"{chance.whole(0, 16)}:{chance.whole(0, 59):02}", -chance.whole(1, 18))
    for colours, size in (
        (("black", "maroon", "white"), (0.9, 0.6)),
        (("grey", "pale wood"), (0.7, 0.33)),
    ):
        sheet.draw(chance.colour(*colours), turned(_SQUARE * size, angle) + place)
    _print(sheet, time, chance.colour("black"), place, chance.between(0.25, 0.45), angle)


def _junk(sheet: Sheet, place: Array) -> None:
    """A heap of small shapes, with edges and highlights as keys, wrappers and cables have."""
    chance, colour, angle = sheet.chance, _ink(sheet.chance), _slope(sheet.chance)
    for size in sorted((chance.scale(0.05, 0.7) for _ in range(chance.whole(3, 8))), reverse=True):
        shape = oval(0, 0, 1, corners=16) if chance.odds(0.45) else _SQUARE
        shape = turned(shape * size * (1, chance.scale(0.2, 1)), angle + chance.spread(0.3))
        paint = chance.near(colour, 0.9) if chance.odds(0.7) else _ink(chance)
        line = chance.scale(0.02, 0.07) * chance.odds(0.3)
        sheet.draw(paint, shape + place + chance.rng.normal(0, 0.2, 2), line=line)


_DECOYS: dict[Callable[[Sheet, Array], None], float] = {
    _dots: 2.5,
    _screws: 3,
    _rosette: 1,
    _band: 2,
    _nested: 2,
    _medallion: 3,
    _speckles: 2,
    _label: 1.5,
    _writing: 2,
    _score_card: 1.2,
    _clock: 0.5,
    _junk: 3,
}


def _decorate(sheet: Sheet, centres: list[Array]) -> None:
    """Gives every checker the same dimples, glints or monogram."""
    chance, ink = sheet.chance, _ink(sheet.chance)
    if chance.odds(0.3):
        mark, size = logo(chance, 48, 0.8), chance.between(0.3, 0.7)
        for centre in centres:
            _print(sheet, mark, ink, centre, size, chance.angle())
        return
    dots = _ring_of_dots(chance, chance.between(0.1, 0.27)) if chance.odds(0.5) else []
    for _ in range(chance.whole(not dots, 2)):
        dots += _spots(
            chance.rng.normal(0, 0.12, (1, 2)) * chance.odds(0.5), chance.scale(0.03, 0.1)
        )
    for centre in centres:
        angle = chance.angle()
        sheet.draw(ink, *(turned(dot, angle) + centre for dot in dots))


def paint_camouflage(pixels: Array, scene: Scene, die: Solid) -> None:
    """An inlay in the die's own two colours, where it is going to lie."""
    chance, style = scene.chance, die.style
    colours = chance.near(style.body.colour, 0.2), chance.near(style.ink, 0.3)
    _nested(Sheet(pixels, scene.scale, chance), die.place + chance.rng.normal(0, 0.3, 2), colours)


def paint_photos(pixels: Array, scene: Scene, photos: Sequence[Array]) -> None:
    """Patches of real photos without dice, or else all that looks real would pass for a die."""
    chance, sheet = scene.chance, Sheet(pixels, scene.scale, scene.chance)
    for _ in range(chance.whole(1, 6) if photos else 0):
        place = chance.rng.uniform(-1, 1, 2) * sheet.reach
        if window := sheet.window([place], chance.between(0.8, 2.2)):
            under = pixels[window]
            photo = np.rot90(photos[chance.whole(0, len(photos) - 1)], chance.whole(0, 3))
            side = min(round(max(under.shape) * chance.scale(0.7, 3.5)), *photo.shape[:2])
            top, left = (chance.whole(0, length - side) for length in photo.shape[:2])
            cut = photo[top : top + side, left : left + side]
            patch = cv2.resize(cut, under.shape[1::-1], interpolation=cv2.INTER_AREA)
            under[:] = (patch / 255) ** GAMMA * chance.colour() ** chance.between(0, 0.6)


def paint_decoys(pixels: Array, scene: Scene, checkers: list[Checker], count: int) -> None:
    chance, sheet = scene.chance, Sheet(pixels, scene.scale, scene.chance)
    for _ in range(count):
        chance.pick(_DECOYS)(sheet, chance.rng.uniform(-1, 1, 2) * sheet.reach)
    if chance.odds(0.2):
        _decorate(sheet, [scene.face_centre(checker) for checker in checkers])

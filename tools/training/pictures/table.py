"""What a board stands on, and the clutter around it."""

import numpy as np

from training.pictures.artwork import random_words
from training.pictures.chance import WOODS, Array, Chance
from training.pictures.materials import Material, mosaic
from training.pictures.sheet import Sheet, box, oval, turned


def bare_table(chance: Chance, shape: tuple[int, int]) -> Array:
    kind = chance.pick(
        {"wood": 4, "plain": 3, "felt": 1.5, "marble": 1, "carved": 0.5, "cloth": 1.3}
    )
    if kind == "cloth":
        colours = [chance.colour() for _ in range(chance.whole(2, 4))]
        return mosaic(chance, shape, colours, chance.whole(2, 26))
    families = {"wood": WOODS, "plain": ("white", "black", "any", "grey")}.get(kind, ())
    return Material.random(chance, chance.colour(*families), kind).patch(chance, shape)


def add_clutter(sheet: Sheet, count: int, largest: float = 5) -> None:
    """Papers, phones, mugs, cables and things with no name."""
    chance = sheet.chance
    across, down = sheet.reach
    for _ in range(count):
        place = np.array([chance.between(-across, across), chance.between(-down, down)])
        size, angle = chance.scale(0.3, largest), chance.angle() * chance.odds(0.7)
        kind = chance.pick(
            {"box": 4, "round": 3, "shard": 2, "cable": 1.5, "words": 1, "stripes": 1}
        )
        colour = chance.colour("black", "white") if chance.odds(0.4) else chance.colour()
        if kind == "words":
            sheet.write(colour, random_words(chance, 9), place[0], place[1], min(size, 1.5))
        elif kind == "cable":
            turns = angle + np.cumsum(chance.rng.normal(chance.spread(0.15), 0.15, 25))
            path = place + np.cumsum(np.stack([np.cos(turns), np.sin(turns)], 1), 0) * size / 6
            sheet.draw(colour, path, line=chance.scale(0.04, 0.3), closed=False)
        elif kind == "stripes":
            step = size / chance.between(2, 6)
            bars = [
                box(index * step, 0, (index + 0.55) * step, size)
                for index in range(chance.whole(3, 12))
            ]
            sheet.draw(colour, *(turned(bar, angle) + place for bar in bars))
        else:
            stretch = chance.between(0.3, 1)
            if kind == "box":
                shape = box(-size, -size * stretch, size, size * stretch)
            elif kind == "round":
                shape = oval(0, 0, size, size * stretch**0.3)
            else:
                shape = chance.rng.normal(0, size / 1.5, (chance.whole(3, 6), 2))
            shape = turned(shape, angle)
            sheet.draw(colour * 0.15, shape + place + chance.rng.normal(0, 0.1, 2))
            surface = chance.pick({"plain": 3, "marble": 1, "wood": 1, "carved": 0.5})
            sheet.draw(Material.random(chance, colour, surface), shape + place)
            if chance.odds(0.4):
                sheet.draw(chance.colour(), shape * chance.between(0.5, 0.9) + place)


def paint_other_game(sheet: Sheet) -> None:
    """A chequered or ruled board with round pieces, which is not backgammon."""
    chance = sheet.chance
    cells = chance.pick({8: 5, 10: 1, 15: 1})
    half = min(sheet.reach) * chance.between(0.4, 1.05)
    step = 2 * half / cells
    pale, dark = (
        chance.colour("white", "cream", "pale wood"),
        chance.colour("black", "dark wood", "green", "red"),
    )
    edge = half + step * chance.between(0, 0.8)
    sheet.draw(chance.colour(*WOODS, "black"), box(-edge, -edge, edge, edge))
    sheet.draw(pale, box(-half, -half, half, half))
    squares = [
        box(0, 0, step, step) + np.array([column, row]) * step - half
        for row in range(cells)
        for column in range(row % 2, cells, 2)
    ]
    sheet.draw(dark, *squares, line=0.05 if cells > 10 else 0)
    pieces = chance.colour("white", "cream"), chance.colour("black", "red")
    for index in chance.rng.permutation(len(squares))[: chance.pick({0: 1, 24: 1})]:
        x, y = squares[index].mean(0)
        sheet.draw(pieces[int(y > 0)], oval(x, y, step * 0.4))

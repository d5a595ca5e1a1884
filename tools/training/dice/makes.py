"""Makes of dice that photos of real ones show, and that `Style.random` does not."""

from dataclasses import replace

import numpy as np

from training.dice.prints import asian_pip_print
from training.dice.solids import Style
from training.pictures.chance import GAMMA, Chance

_LEAST_COLOUR_CONTRAST = 0.4


def _asian(chance: Chance, style: Style) -> Style:
    """White, with a red one and four."""
    body = replace(style.body, colour=chance.colour("white", "white", "cream"), strength=0.01)
    return replace(
        style,
        print=asian_pip_print(chance),
        body=body,
        ink=chance.colour("blue", "black"),
        accent=chance.colour("red", "red", "maroon"),
        accented=(0, 3) if chance.odds(0.8) else (0,),
        clearness=0,
    )


def _with_coloured_ink(chance: Chance, style: Style) -> Style:
    """Pips that stand out by their hue, such as red on black or gold on red."""
    while True:
        ink = chance.colour("red", "red", "yellow", "yellow", "blue", "green", "any")
        contrast = np.linalg.norm(ink ** (1 / GAMMA) - style.body.colour ** (1 / GAMMA))
        if contrast > _LEAST_COLOUR_CONTRAST:
            return replace(style, ink=ink, accent=ink)


def varied(chance: Chance, style: Style, cube: bool) -> Style:
    """The style as it is, or with other pips, a swirl of a second colour, or a high polish."""
    if not cube and chance.odds(0.12):
        style = _asian(chance, style)
    elif not cube and chance.odds(0.2):
        style = _with_coloured_ink(chance, style)
    if chance.odds(0.15):
        swirl = chance.colour() if chance.odds(0.4) else style.body.colour * chance.scale(0.3, 3)
        style = replace(style, swirl=np.minimum((swirl + style.body.colour) / 2, 0.9))
    if chance.odds(0.08 if cube else 0.2):
        style = replace(style, reflection=chance.scale(0.1, 0.9), gloss=chance.scale(0.6, 2.5))
    return style

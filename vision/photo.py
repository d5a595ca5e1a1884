"""Reads one photo with no memory to lean on, and with time to look more than once."""

from dataclasses import replace

import numpy as np

from vision.layers import Array, Picture
from vision.places import BAR, PLACES
from vision.reading import Reading
from vision.view import View

_SECOND_COLOUR = 6.0  # nats against a checker that differs in colour from the rest of its point
_LEAST_SCATTER = 0.07
_BORDERS = np.linspace(0.12, 0.8, 35)


def _border(darkness: Array) -> float:
    """Where light ends and dark begins, by minimum-error thresholding.

    Not halfway: glare scatters dark checkers far more than light ones, and shadow the reverse.
    """

    def misfit(border: float) -> float:
        groups = darkness[darkness < border], darkness[darkness >= border]
        if min(map(len, groups)) == 0:
            return np.inf
        return float(
            sum(len(g) * np.log(np.hypot(g.std(), _LEAST_SCATTER) / len(g)) for g in groups)
        )

    misfits = np.array([misfit(border) for border in _BORDERS])
    return float(_BORDERS[misfits == misfits.min()].mean())


def settle(reading: Reading) -> Reading:
    """Glare can bleach one checker of a row, but a point seldom holds both colours."""
    if reading.colours is None or not reading.seen.any():
        return reading
    looks, seen, places = reading.marks.looks, reading.seen, reading.shares.argmax(1)
    groups = np.where(places == BAR, PLACES + np.arange(len(places)), places)[seen]
    darkness = reading.colours.darkness(looks[seen])
    of_group = np.bincount(groups, darkness)[groups] / np.bincount(groups)[groups]
    odds = reading.colours.dark_odds(looks, _border(of_group))
    totals = np.bincount(places[seen], odds[seen], PLACES)
    others = np.clip(totals[places] - odds * seen, -_SECOND_COLOUR, _SECOND_COLOUR)
    return replace(reading, dark_odds=np.where(places == BAR, odds, odds + others))


def read_photo(picture: Picture, found: View) -> Reading:
    return settle(Reading.of(View.of(picture, found.placement, flips=4)))

"""Reads one photo with no memory to lean on, and with time to look more than once."""

from dataclasses import replace

import numpy as np

from vision.layers import Array, Picture, quantile
from vision.places import BAR, PLACES
from vision.reading import Reading
from vision.view import View

_SECOND_COLOUR = 6.0  # nats against a checker that differs in colour from the rest of its point
_STRICTEST = 2.0  # log-odds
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


def _without_fakes(reading: Reading) -> Reading:
    """Where the checkers are all plain to see, something that is barely one is not one."""
    marks = reading.marks
    if not reading.seen.any():
        return reading
    line = np.clip(0.5 * quantile(marks.odds[reading.seen], 0.2) - 1.5, 0, _STRICTEST)
    return replace(reading, marks=replace(marks, odds=marks.odds - line))


def settle(reading: Reading) -> Reading:
    """Decides the colours, by looking at all the checkers together."""
    if reading.colours is None or not reading.seen.any():
        return reading
    looks, seen, places = reading.marks.looks, reading.seen, reading.shares.argmax(1)
    groups = np.where(places == BAR, PLACES + np.arange(len(places)), places)[seen]
    darkness = reading.colours.darkness(looks[seen])
    of_group = np.bincount(groups, darkness)[groups] / np.bincount(groups)[groups]
    odds = reading.colours.dark_odds(looks, _border(of_group))
    return replace(reading, dark_odds=odds).with_rows_of_one_colour(_SECOND_COLOUR)


def read_photo(picture: Picture, found: View) -> Reading:
    return settle(_without_fakes(Reading.of(View.of(picture, found.placement, flips=4))))

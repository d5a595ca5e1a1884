"""Reads one photo with no memory to lean on, and with time to look more than once."""

from dataclasses import replace

import numpy as np

from vision.layers import Array, Picture
from vision.places import BAR
from vision.reading import Reading
from vision.view import View

_SECOND_COLOUR = 6.0  # nats against a checker that differs in colour from the rest of its point


def _one_colour_a_point(reading: Reading) -> Array:
    """Glare can bleach one checker of a row, but a point seldom holds both colours."""
    places, odds = reading.shares.argmax(1), reading.dark_odds
    totals = np.bincount(places[reading.seen], odds[reading.seen], BAR + 1)
    others = np.clip(totals[places] - odds * reading.seen, -_SECOND_COLOUR, _SECOND_COLOUR)
    return np.where(places == BAR, odds, odds + others)


def read_photo(picture: Picture, found: View) -> Reading:
    reading = Reading.of(View.of(picture, found.placement, flips=4))
    return replace(reading, dark_odds=_one_colour_a_point(reading))

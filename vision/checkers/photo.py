"""Reads one photo with no memory to lean on, and with time to look more than once."""

from dataclasses import replace

import numpy as np

from vision.board.view import View
from vision.checkers.doubts import IN_A_SET, LOW_CAMERA
from vision.checkers.marks import FAINTEST
from vision.checkers.places import BAR, PLACES
from vision.checkers.reading import Reading
from vision.checkers.strays import has_the_fields_colour, strays
from vision.layers import Array, Picture, quantile

_SECOND_COLOUR = 6.0  # nats against a checker that differs in colour from the rest of its point
_STRICTEST = 2.0  # log-odds
_PLAIN = 3.0  # log-odds
_IN_DOUBT = 0.15
_UPPER_HANDICAP = 2.0  # the reader mistakes a second layer far more often than a first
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
    return replace(reading, marks=replace(marks, odds=marks.odds - line * ~marks.compared))


def settle(reading: Reading) -> Reading:
    """Decides the colours, by looking at all the checkers together."""
    if reading.colours is None or not reading.seen.any():
        return reading
    looks, seen, places = reading.marks.looks, reading.seen, reading.shares.argmax(1)
    groups = np.where(places == BAR, PLACES + np.arange(len(places)), places)[seen]
    darkness = reading.colours.darkness(looks[seen])
    of_group = np.bincount(groups, darkness)[groups] / np.bincount(groups)[groups]
    odds = reading.colours.dark_odds(looks, _border(of_group))
    return reading.with_colours(reading.colours, odds).with_rows_of_one_colour(_SECOND_COLOUR)


def _less_likely(reading: Reading, odds: Array) -> Reading:
    return replace(reading, marks=replace(reading.marks, odds=np.minimum(reading.marks.odds, odds)))


def _without_emblems(reading: Reading) -> Reading:
    """What lies by itself in the middle is a checker only if it plainly looks like one."""
    apart, odds = strays(reading), reading.marks.odds
    if not apart.any():
        return reading
    in_rows = odds[reading.seen & ~apart]
    usual = quantile(in_rows, 0.1) if len(in_rows) else _PLAIN
    odds = np.where(apart, odds - min(usual, _PLAIN), odds)
    return _less_likely(reading, np.where(apart & has_the_fields_colour(reading), FAINTEST, odds))


def _as_a_set(reading: Reading) -> Reading:
    """Brings each side to fifteen, if faint marks alone will do it. Those stay in doubt."""
    marks = reading.marks
    odds, strength = marks.odds.copy(), marks.odds - _UPPER_HANDICAP * marks.upper
    in_play = (reading.shares.sum(1) > 0.5) & (reading.seen | (strength > -_STRICTEST))
    for dark in (False, True):
        side = np.flatnonzero(in_play & ((reading.dark_odds > 0) == dark))
        if len(side) >= IN_A_SET:
            kept, surplus = np.split(side[np.argsort(-strength[side])], [IN_A_SET])
            odds[kept] = np.maximum(odds[kept], _IN_DOUBT)
            faint = surplus[strength[surplus] < _PLAIN]
            odds[faint] = np.minimum(odds[faint], -_IN_DOUBT)
    return replace(reading, marks=replace(marks, odds=odds))


def _without_sides(reading: Reading) -> Reading:
    """From low down, the side of a thick checker looks like a second one under it."""
    degrees, _ = reading.view.placement.camera_tilt(reading.view.shape)
    handicap = _UPPER_HANDICAP * reading.marks.upper * (degrees > LOW_CAMERA)
    return _less_likely(reading, reading.marks.odds - handicap)


def read_photo(picture: Picture, found: View) -> Reading:
    reading = Reading.of(View.of(picture, found.placement, flips=4))
    return _as_a_set(settle(_without_emblems(_without_sides(_without_fakes(reading)))))

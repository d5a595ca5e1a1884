"""Reads a view with the help of the last accepted one: what looks the same still holds the same."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.change import Appearance
from vision.layers import READER_STRIDE, Array
from vision.places import PLACES
from vision.reading import MOST_ON_A_PLACE, Reading
from vision.regions import cells_in_each, place_of_cells, row_lengths

_COUNTS = np.arange(MOST_ON_A_PLACE + 1)
_RECOGNISED = 6.0  # log-odds that a checker gains, or a fake loses, by looking as it did
_UNCHANGED = 14.0  # nats against one checker more or less on a place that looks as it did
_UNSEEN_LIFT = 6.0  # the same for the top of a pile, which can go without a trace
_UNSEEN_DROP = 9.0
_STILL_PILED = 0.5
_SAME_SPOT = 7  # pixels
_TALL = 4
_COVERED_CELLS = 4


@dataclass(frozen=True, eq=False)
class Impression:
    reading: Reading  # of the picture alone
    costs: Array  # for each place, colour and count, with memory's help
    hidden: Array  # for each place


def _hidden(reading: Reading, regions: Array, obscured: Array) -> Array:
    sizes = cells_in_each(regions, regions >= 0)
    cut_off = cells_in_each(regions, ~reading.view.cells.shown) > sizes * 0.6
    return np.asarray(cut_off | (cells_in_each(regions, obscured) >= _COVERED_CELLS))


def first_impression(reading: Reading, judged: Reading, motion: Array) -> Impression:
    """With nothing remembered. `judged` is `reading` in the light of experience."""
    regions = place_of_cells(reading.view.cells, row_lengths(judged))
    return Impression(reading, judged.costs, _hidden(reading, regions, reading.view.cover | motion))


def _real_marks(reading: Reading, held: Array) -> Array:
    """Which marks are the checkers that each place is known to hold."""
    real = np.zeros(len(reading.marks), bool)
    chances = reading.chances.sum(2)
    for place in np.flatnonzero(held.sum(1)):
        likeliest = np.argsort(-chances[:, place] * ~real)[: held[place].sum()]
        real[likeliest[reading.shares[likeliest, place] > 0.05]] = True
    return real


class Memory:
    def __init__(self, impression: Impression, held: Array) -> None:
        """`held` is what each place held of each colour, when it gave this impression."""
        self._reading = reading = impression.reading
        self._held, self._known = held, ~impression.hidden
        self._appearance = Appearance(reading.view.canvas)
        self._lengths = row_lengths(reading)
        self.real = _real_marks(reading, held)
        plain = self.real & (~reading.marks.upper | (reading.marks.odds > 1))
        places = reading.shares.argmax(1)
        self._unseen = np.maximum(held.sum(1) - np.bincount(places[plain], minlength=PLACES), 0)
        self._piled = (
            np.bincount(places[self.real & reading.marks.upper], minlength=PLACES) + self._unseen
            > 0
        )
        one_colour = held[places].min(1) == 0
        self.dark = np.where(one_colour, held[places, 1] > 0, reading.dark_odds > 0)

    def _recognise(self, reading: Reading, change: Array) -> Reading:
        marks, then = reading.marks, self._reading.marks
        column, row = (marks.places // READER_STRIDE).astype(int).T
        same = cv2.dilate(change, np.ones((3, 3), np.uint8))[row, column] < 1
        places = reading.shares.argmax(1)
        # Which checker of a row has another hidden under it was only a guess.
        same &= self._known[places] & ~(marks.upper & (self._unseen[places] > 0))
        near = np.linalg.norm(marks.places[:, None] - then.places, axis=-1) < _SAME_SPOT
        twins = near & (marks.upper[:, None] == then.upper) & self.real
        odds = marks.odds + same * np.where(twins.any(1), _RECOGNISED, -_RECOGNISED)
        was_dark = (twins & self.dark).any(1).astype(int) - (twins & ~self.dark).any(1)
        return replace(
            reading,
            marks=replace(marks, odds=odds),
            dark_odds=reading.dark_odds + same * was_dark * _RECOGNISED,
        )

    def _as_before(self) -> Array:
        more = _COUNTS - self._held[..., None]
        gain = np.where(self._held >= _TALL, _UNSEEN_DROP, _UNCHANGED)
        loss = np.where(self._piled[:, None], _UNSEEN_LIFT, _UNCHANGED)
        first_step = np.where(more > 0, gain[..., None], loss[..., None])
        return np.where(more == 0, 0, first_step + _UNCHANGED * (np.abs(more) - 1))

    def _with_unseen(self, costs: Array) -> Array:
        """Checkers that could not be seen in a pile may well be there still."""
        costs = costs.copy()
        for place in np.flatnonzero(self._unseen):
            row = costs[place, self._held[place].argmax()]
            for _ in range(self._unseen[place]):
                row[2:] = np.minimum(row[2:], row[1:-1] + _STILL_PILED)
        return costs

    def impression(self, reading: Reading, judged: Reading, motion: Array) -> Impression:
        change = self._appearance.change(reading.view.canvas)
        judged = self._recognise(judged, change)
        regions = place_of_cells(reading.view.cells, np.maximum(row_lengths(judged), self._lengths))
        unchanged = self._known & (cells_in_each(regions, change > 1) == 0)
        unchanged &= (
            np.abs(judged.counts.sum(1) - self._held.sum(1) + self._unseen / 2) <= self._unseen / 2
        )
        costs = np.where(
            unchanged[:, None, None], self._as_before(), self._with_unseen(judged.costs)
        )
        # What was there when the place was read, such as a cup or a logo, hides nothing new.
        new = (change > 1) | ~self._known[regions]
        hidden = _hidden(reading, regions, (reading.view.cover & new) | motion)
        return Impression(reading, costs, hidden)

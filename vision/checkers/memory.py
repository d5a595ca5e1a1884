"""Reads a view with the help of the last accepted one: what looks the same still holds the same."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.board.change import Appearance
from vision.checkers.marks import FAINTEST
from vision.checkers.piles import LONG_ROW, with_unseen
from vision.checkers.places import COLUMNS, PLACES
from vision.checkers.reading import MOST_ON_A_PLACE, Reading, count_costs
from vision.checkers.regions import (
    blocked_rows,
    cells_in_each,
    hidden_places,
    place_of_cells,
    row_lengths,
)
from vision.checkers.traces import pile_odds
from vision.layers import Array, cell_of

_COUNTS = np.arange(MOST_ON_A_PLACE + 1)
_RECOGNISED = 6.0  # log-odds that a checker gains, or a fake loses, by looking as it did
_ARRIVED = 2.0  # and that a mark gains by lying just where something new has appeared
_LOCAL_CHANGE = 0.12  # of the canvas; more than this is the light, and not a play
_SAME_COLOUR = 1.5  # for a checker that lies where one lay, in another light
_UNCHANGED = 14.0  # nats against each checker more or less on a place that looks as it did
_SAME_ODDS = 4.0
_SAME_SPOT = 7  # pixels
_UNMOVED = 3  # pixels
_MAY_BELONG, _PAST_THE_EDGE = 0.02, 1e-5  # a place's share of a mark
_PLAIN = 4.0  # log-odds
_PLAIN_UPPER = 1.0


@dataclass(frozen=True, eq=False)
class Impression:
    """The evidence that one view gives about each place."""

    reading: Reading  # of the picture alone
    costs: Array  # for each place, colour and count, with memory's help
    hidden: Array  # for each place
    covered: Array  # for each cell
    missing: Array  # for each place: the cost of one checker fewer than is seen, of either colour


def _missing(reading: Reading, costs: Array) -> Array:
    """The cost of one checker fewer than `costs` favour, where that one is in plain sight."""
    chances = reading.chances.sum(2)
    totals = count_costs(chances[chances.max(1) > 0.02], reading.sureness)
    fewer = costs.argmin(-1).sum(1).clip(1, MOST_ON_A_PLACE) - 1
    return np.asarray(totals[np.arange(PLACES), fewer] * (fewer < totals.argmin(1)))


def _with_piles(reading: Reading, costs: Array, unseen: Array, traces: Array) -> Array:
    """`unseen` is for each place and colour, and `traces` for each mark."""
    costs, places = costs.copy(), reading.shares.argmax(1)
    blocked = blocked_rows(reading)[:, None] & (reading.counts > 1)
    for place, colour in np.argwhere((reading.counts >= LONG_ROW) | (unseen > 0) | blocked):
        here = reading.seen & (places == place) & ((reading.dark_odds > 0) == colour)
        is_piled = bool(unseen[place, colour] or reading.marks.upper[here].any())
        row = traces[here]
        costs[place, colour] = with_unseen(
            costs[place, colour],
            unseen[place, colour],
            row,
            is_piled=is_piled,
            is_blocked=blocked[place, colour],
        )
    return costs


def first_impression(reading: Reading, judged: Reading, motion: Array) -> Impression:
    """The evidence with nothing remembered. `judged` is `reading` after the appearance model."""
    regions = place_of_cells(reading.view.cells, row_lengths(judged))
    covered = reading.view.cover | motion
    all_new = np.full((len(judged.marks), 2), np.inf)
    costs = _with_piles(judged, judged.costs, np.zeros_like(judged.counts), all_new)
    return Impression(
        reading,
        costs,
        hidden_places(reading.view.cells, regions, covered),
        covered,
        _missing(judged, costs),
    )


def _checker_cells(reading: Reading) -> Array:
    cells = np.zeros(reading.view.cover.shape, np.uint8)
    cells[cell_of(reading.marks.places[reading.marks.odds > _PLAIN])] = 1
    return np.asarray(cv2.dilate(cells, np.ones((5, 5), np.uint8)) > 0)


def _in_one_row(places: Array, others: Array) -> Array:
    """Where opposite rows touch, it is their colours that tell them apart, and not the history."""
    return np.asarray(places // COLUMNS == others // COLUMNS)


def _real_marks(reading: Reading, held: Array) -> tuple[Array, Array]:
    """Which marks are the checkers that are known to be there, and the place of each mark."""
    marks, shares, chances = reading.marks, reading.shares, reading.chances.sum(2)
    real, places = np.zeros(len(marks), bool), shares.argmax(1)
    totals = held.sum(1)
    # Each place has its own marks first, and then plain ones that lie just past its edge.
    for fits in (shares > _MAY_BELONG, (shares > _PAST_THE_EDGE) & (marks.odds > _PLAIN)[:, None]):
        for place in np.flatnonzero(totals):
            wanted = totals[place] - (real & (places == place)).sum()
            free = np.flatnonzero(fits[:, place] & ~real)
            likeliest = free[np.argsort(-chances[free, place])[:wanted]]
            real[likeliest], places[likeliest] = True, place
    places = np.where(_in_one_row(places, shares.argmax(1)), places, shares.argmax(1))
    usable = ~marks.upper | (marks.odds > _PLAIN_UPPER)
    # In a long row, a checker that is missing lies on another; it is not a smudge further on.
    in_long_row = totals[places] > LONG_ROW + 1
    return real & usable & ~(in_long_row & (marks.odds < -2)), places


class Memory:
    """The last accepted view, with which of its marks were checkers."""

    def __init__(self, impression: Impression, held: Array) -> None:
        """`held` is what each place held of each colour, when it gave this impression."""
        reading = impression.reading
        self._marks, self._held, self._known = reading.marks, held, ~impression.hidden
        self._reading = reading
        self._appearance = Appearance(reading.view.canvas)
        self._was_clear = (
            cv2.dilate(impression.covered.astype(np.uint8), np.ones((7, 7), np.uint8)) == 0
        )
        self._was_clear &= reading.view.cells.shown & ~_checker_cells(reading)
        self._lengths = row_lengths(reading)
        self.real, places = _real_marks(reading, held)
        self._places = places
        self.dark = np.where(held[places].min(1) == 0, held[places, 1] > 0, reading.dark_odds > 0)
        self._in_sight = np.zeros((PLACES, 2), int)
        np.add.at(self._in_sight, (places[self.real], self.dark[self.real].astype(int)), 1)
        self._unseen = np.maximum(held - self._in_sight, 0) * self._known[:, None]

    def _recognise(self, reading: Reading, raw_odds: Array, change: Array) -> tuple[Reading, Array]:
        """The reading with familiar marks settled, and each mark's traces of a pile."""
        marks = reading.marks
        row, column = cell_of(marks.places)
        known = self._known[reading.shares.argmax(1)]
        same = known & (cv2.dilate(change, np.ones((3, 3), np.uint8))[row, column] < 1)
        distances = np.linalg.norm(marks.places[:, None] - self._marks.places, axis=-1)
        near = distances < _SAME_SPOT
        alike = near & (marks.upper[:, None] == self._marks.upper)
        twins = alike & self.real
        # A checker can match its point so well that only the reader notices it come or go.
        odds_then = np.where(alike, self._marks.odds, FAINTEST).max(1, initial=FAINTEST)
        same &= np.abs(raw_odds - odds_then) < _SAME_ODDS
        odds = marks.odds + same * np.where(twins.any(1), _RECOGNISED, -_RECOGNISED)
        was_dark = (twins & self.dark).any(1).astype(int) - (twins & ~self.dark).any(1)
        dark_odds = reading.dark_odds + was_dark * np.where(same, _RECOGNISED, _SAME_COLOUR)
        amounts = cv2.blur(change, (5, 5))[row, column]
        if (change > 1).mean() < _LOCAL_CHANGE:
            arrived = known & (amounts > 1.2) & ~marks.upper & ~(near & self.real).any(1)
            odds += arrived * _ARRIVED
        traces = np.full((len(marks), 2), np.inf)
        paired = np.flatnonzero(known & twins.any(1))
        pairs = np.column_stack([twins[paired].argmax(1) if len(paired) else paired, paired])
        traces[paired] = pile_odds(self._reading, reading, pairs, amounts[paired])
        # A checker that lies between two points stays on the one that it was accepted on.
        beside = _in_one_row(reading.shares.argmax(1)[:, None], self._places)
        now, then = np.nonzero(twins & beside & (distances < _UNMOVED) & known[:, None])
        shares = reading.shares.copy()
        shares[now] = np.eye(PLACES)[self._places[then]] * shares[now].sum(1, keepdims=True)
        marks = replace(marks, odds=odds)
        return replace(reading, marks=marks, dark_odds=dark_odds, shares=shares), traces

    def impression(self, reading: Reading, judged: Reading, motion: Array) -> Impression:
        change = self._appearance.change(reading.view.canvas)
        judged, traces = self._recognise(judged, reading.marks.odds, change)
        lengths = np.maximum(row_lengths(judged), self._lengths)
        regions = place_of_cells(reading.view.cells, lengths)
        unchanged = self._known & (cells_in_each(regions, change > 1) == 0)
        unchanged &= judged.counts.sum(1) == self._in_sight.sum(1)
        as_before = _UNCHANGED * np.abs(_COUNTS - (self._held - self._unseen)[..., None])
        in_sight = np.where(unchanged[:, None, None], as_before, judged.costs)
        # What was there when the place was read, such as a cup or a logo, hides nothing new.
        new = (change > 1) | ~self._known[regions]
        unexplained = change * (
            self._was_clear & reading.view.cells.shown & ~_checker_cells(reading)
        )
        intrusion = self._appearance.intrusion(reading.view.canvas, unexplained)
        hidden = hidden_places(
            reading.view.cells, regions, (reading.view.cover & new) | intrusion | motion
        )
        costs = _with_piles(judged, in_sight, self._unseen, traces)
        missing = _missing(judged, costs)
        return Impression(reading, costs, hidden, reading.view.cover | intrusion | motion, missing)

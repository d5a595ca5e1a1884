"""How many checkers of each colour one view shows on each place, and how surely."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.board.view import View
from vision.checkers.bare_points import compared_with_bare_points
from vision.checkers.colours import Colours, guess_colours
from vision.checkers.marks import Marks, find_marks
from vision.checkers.places import BAR, PLACES, place_shares
from vision.layers import Array, probability

MOST_ON_A_PLACE = 15
SUREST = 10.0  # no single checker is ever seen, or missed, with more certainty than this, in nats


def count_costs(chances: Array, sureness: float) -> Array:
    """From each mark's chance of counting somewhere, the cost in nats of each count there."""
    spread = np.zeros((*chances.shape[1:], MOST_ON_A_PLACE + 1))
    spread[..., 0] = 1
    for chance in chances[..., None]:
        more = spread[..., :-1] * chance
        spread *= 1 - chance
        spread[..., 1:] += more
    costs = -np.log(np.maximum(spread, 1e-200))
    missed = np.arange(MOST_ON_A_PLACE + 1)[:, None] - np.arange(MOST_ON_A_PLACE + 1)
    costs = (costs[..., None, :] + np.maximum(sureness * missed, -SUREST * missed)).min(-1)
    return np.asarray(costs - costs.min(-1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Reading:
    """The marks in one view, each with its odds of being dark and of lying on each place."""

    view: View
    marks: Marks
    colours: Colours | None  # None while only one colour has been seen
    dark_odds: Array
    shares: Array  # for each mark and place
    sureness: float = SUREST  # that no checker was missed; less where they are hard to see

    @classmethod
    def of(cls, view: View, known: Colours | None = None) -> "Reading":
        marks = compared_with_bare_points(view, find_marks(view))
        _, measured = view.placement.measure(marks.places)
        plain = (marks.odds > 0) & (np.abs(measured - (3, 0)) < (3.6, 1.05)).all(1)
        if known:
            colours: Colours | None = known.under_this_light(marks.looks[plain])
        else:
            colours = guess_colours(view.canvas, marks.places[plain], marks.looks[plain])
        if colours:
            dark_odds = colours.dark_odds(marks.looks)
        else:
            dark_odds = np.full(len(marks), np.clip(marks.dark[plain].sum(), -SUREST, SUREST))
        return cls(view, marks, colours, dark_odds, place_shares(marks, dark_odds > 0, view))

    def with_colours(self, colours: Colours, dark_odds: Array) -> "Reading":
        """Also placed afresh, since colour tells where two rows that touch in the middle end."""
        shares = place_shares(self.marks, dark_odds > 0, self.view)
        return replace(self, colours=colours, dark_odds=dark_odds, shares=shares)

    def with_rows_of_one_colour(self, weight: float) -> "Reading":
        """Glare can bleach one checker, but a point seldom holds both colours: by `weight` nats."""
        places, odds = self.shares.argmax(1), self.dark_odds
        totals = np.bincount(places[self.seen], odds[self.seen], PLACES)
        others = np.clip(totals[places] - odds * self.seen, -weight, weight)
        return replace(self, dark_odds=np.where(places == BAR, odds, odds + others))

    @cached_property
    def chances(self) -> Array:
        """For each mark, place and colour (light, dark): the chance that it counts there."""
        colours = probability(self.dark_odds[:, None] * (-1, 1))
        return np.asarray(
            (probability(self.marks.odds)[:, None] * self.shares)[..., None] * colours[:, None]
        )

    @cached_property
    def costs(self) -> Array:
        """For each place, colour and count."""
        return count_costs(self.chances, self.sureness)

    @cached_property
    def seen(self) -> Array:
        """Which marks are more likely than not a checker in play."""
        return np.asarray(self.chances.sum((1, 2)) > 0.5)

    @cached_property
    def counts(self) -> Array:
        """For each place and colour, with each checker where it most likely belongs."""
        counts = np.zeros((PLACES, 2), int)
        np.add.at(
            counts,
            (self.shares[self.seen].argmax(1), (self.dark_odds[self.seen] > 0).astype(int)),
            1,
        )
        return counts

    @property
    def signed_counts(self) -> Array:
        """For each place: +n for light, -n for dark. With both, the surer colour gets them all."""
        darkness = probability(self.dark_odds[self.seen]) - 0.5
        is_dark = np.bincount(self.shares[self.seen].argmax(1), darkness, PLACES) > 0
        return np.asarray(np.where(is_dark, -1, 1) * self.counts.sum(1))

"""Searches for the likeliest position that nobody should have made.

One miscounted checker is the commonest fault, and it lies right next to a legal play. So a view is
never rounded to the nearest legal result: that has to beat the position that is found here.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from referee.rules.position import CHECKERS, OFF, Position, Side
from referee.rules.steps import HOME
from referee.tracking.evidence import Evidence

# How seldom people do it, in nats.
_ANY_FAULT = 2.0
_OWN_CHECKER = 1.0  # each of the mover's checkers that stands elsewhere
_OPPONENTS_CHECKER = 3.0
_EARLY_EXIT = 1.5  # a checker is borne off when the last ones are not quite home
_ODD_EXIT = 4.5  # a checker leaves the board, or comes back, with no reason to

_NEARLY_HOME = 0.7  # of a side's checkers
_PLACES_TRIED = 5


@dataclass(frozen=True, slots=True)
class Expectation:
    """What the board should show, now that `mover` has had it in the position `before`."""

    before: Position
    mover: Side
    allows: Callable[[Position], bool]
    is_set_up: bool = False  # the checkers come from the box, so any may still be in it


class Slip(NamedTuple):
    position: Position
    rarity: float  # how seldom people do it
    trails_by: float  # its rarity and its misfit, less the misfit of where the search began


class _Shift(NamedTuple):
    cost: float  # the added misfit, and the rarity
    rarity: float
    side: Side
    start: int
    end: int


def likeliest_slip(evidence: Evidence, near: Position, expectation: Expectation) -> Slip:
    """Moves one checker of `near` after another, for as long as that pays."""
    slip = Slip(near, _ANY_FAULT, _ANY_FAULT)
    while True:
        shifts = (it for side in Side for it in _shifts(evidence, slip.position, side, expectation))
        for shift in sorted(shifts):
            if shift.cost >= 0 and slip.position is not near:
                return slip
            further = _shifted(slip.position, expectation.before, shift)
            if not expectation.allows(further):
                slip = Slip(further, slip.rarity + shift.rarity, slip.trails_by + shift.cost)
                break
        else:
            return Slip(near, inf, inf) if slip.position is near else slip


def _shifts(
    evidence: Evidence, position: Position, side: Side, expectation: Expectation
) -> Iterator[_Shift]:
    """The cheapest ways to put one checker elsewhere."""
    counts = position.counts(side)
    places = list(enumerate(zip(evidence.costs(side), counts, strict=True)))[1:]
    takes = [(costs[n - 1] - costs[n], point) for point, (costs, n) in places if n]
    puts = [(costs[n + 1] - costs[n], point) for point, (costs, n) in places if n < CHECKERS]
    comes_back, leaves = _ways_on_and_off(position, side, expectation)
    own = _OWN_CHECKER if side is expectation.mover else _OPPONENTS_CHECKER
    cheapest_puts = sorted([*puts, (leaves, OFF)])[:_PLACES_TRIED]
    for take, start in sorted([*takes, (comes_back, OFF)])[:_PLACES_TRIED]:
        for put, end in cheapest_puts:
            if start != end and take < inf:
                rarity = own + (take if start == OFF else put if end == OFF else 0)
                yield _Shift(take + put + own, rarity, side, start, end)


def _ways_on_and_off(
    position: Position, side: Side, expectation: Expectation
) -> tuple[float, float]:
    """How rare it is for one more checker to be on the board, and for one more to be off it."""
    before, counts, waiting = expectation.before, position.counts(side), position.waiting_of(side)
    if waiting or counts[OFF] > before.counts(side)[OFF]:
        comes_back = 0.0
    else:
        comes_back = _ODD_EXIT if counts[OFF] or position.checkers(side) < CHECKERS else inf
    home = sum(counts[: HOME + 1]) / position.checkers(side) if side is expectation.mover else 0
    is_being_set_up = expectation.is_set_up and position == before
    if home == 1 or waiting < before.waiting_of(side) or is_being_set_up:
        return comes_back, 0.0
    return comes_back, _EARLY_EXIT if home >= _NEARLY_HOME else _ODD_EXIT


def _shifted(position: Position, before: Position, shift: _Shift) -> Position:
    """Only the history tells waiting checkers from those borne off."""
    side, start, end = shift.side, shift.start, shift.end
    counts, waiting = list(position.counts(side)), position.waiting_of(side)
    if start == OFF and waiting and counts[OFF] <= before.counts(side)[OFF]:
        waiting -= 1
    elif counts[start]:  # or else it is a spare checker, and so one too many
        counts[start] -= 1
    if end == OFF and waiting < before.waiting_of(side):
        waiting += 1
    else:
        counts[end] += 1
    if side is Side.LIGHT:
        return Position(tuple(counts), position.dark, (waiting, position.waiting[1]))
    return Position(position.light, tuple(counts), (position.waiting[0], waiting))

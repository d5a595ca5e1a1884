"""A small network that values Acey-Deucey positions, which GNU Backgammon does not know.

A value runs from -1 to 1: half of it is for winning, and half for the size of the penalty.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from referee.rules.position import BAR, CHECKERS, OFF, Position, Side
from referee.rules.steps import HOME, WAITING, places
from referee.rules.variants import Variant

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("acey_deucey.npz")

# How many of the 36 rolls hit from each distance, on an open board.
_SHOTS = np.array([0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3] + [0] * 12)
_POINTS = np.arange(1, BAR)
# From each of the opponent's places, in our numbers with 0 for its bar, to each of our points.
_DISTANCE = np.maximum(_POINTS[None, :] - np.arange(BAR)[:, None], 0)
_LOG_MISS = np.log1p(-_SHOTS[_DISTANCE] / 36).astype(np.float32)
_IN_REACH = ((_DISTANCE > 0) & (_DISTANCE <= HOME)).astype(np.float32)
_PIPS = np.minimum(np.arange(WAITING + 1), BAR).astype(np.float32)
_PIPS_TO_HOME = np.maximum(_PIPS - HOME, 0)


@dataclass(frozen=True, slots=True)
class Network:
    hidden: Floats
    output: Floats
    direct: Floats

    def activations(self, inputs: Floats) -> tuple[Floats, Floats]:
        """The hidden layer, and the values."""
        hidden = np.tanh(inputs @ self.hidden)
        return hidden, np.tanh(hidden @ self.output + inputs @ self.direct)

    def values(
        self, variant: Variant, positions: Sequence[Position], side: Side, *, rolls_next: bool
    ) -> list[float]:
        """For `side`, which has just moved."""
        waiter = side.opponent if rolls_next else side
        estimates = self.activations(features(variant, positions, waiter))[1]
        return [
            outcome(position, side)
            if position.counts(side)[OFF] == CHECKERS
            else (-estimate if rolls_next else estimate)
            for position, estimate in zip(positions, estimates.tolist(), strict=True)
        ]


@cache
def trained_network() -> Network:
    with np.load(WEIGHTS) as weights:
        return Network(weights["hidden"], weights["output"], weights["direct"])


def outcome(position: Position, winner: Side) -> float:
    return 1 - position.counts(winner.opponent)[OFF] / CHECKERS / 2


def features(variant: Variant, positions: Sequence[Position], waiter: Side) -> Floats:
    """A row for each position, as seen by the side that is not about to roll."""
    own, other = (
        np.frombuffer(b"".join(bytes(places(each, side)) for each in positions), np.uint8)
        .reshape(len(positions), -1)
        .astype(np.float32)
        for side in (waiter, waiter.opponent)
    )
    exact = float(variant.exact_bear_off)
    lead = (other - own) @ _PIPS
    race = lead / np.sqrt((other + own) @ _PIPS + 20) / 4
    shared = np.stack([race, np.ones_like(race), np.full_like(race, exact)], axis=1)
    columns = [_side_features(own, other, exact), _side_features(other, own, exact), shared]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _side_features(own: Floats, other: Floats, exact: float) -> Floats:
    points, home = own[:, 1:BAR], own[:, 1 : HOME + 1]
    blots, made = (points == 1).astype(np.float32), (points > 1).astype(np.float32)
    to_enter = other[:, BAR] + other[:, WAITING]
    enemies = np.concatenate([to_enter[:, None], other[:, BAR - 1 : 0 : -1]], axis=1)
    present = np.minimum(enemies, 1)
    risks = blots * -np.expm1(present @ _LOG_MISS)
    blocked = made @ _IN_REACH.T / HOME  # the share of single dice, from each enemy place
    board = blocked[:, 0]
    their_board = (other[:, 1 : HOME + 1] > 1).mean(axis=1)
    totals = [
        own @ _PIPS / 200,
        own @ _PIPS_TO_HOME / 200,
        own[:, OFF] / 8,
        own[:, WAITING] / 8,
        own[:, BAR] / 2,
        risks.sum(axis=1),
        risks @ (BAR - _POINTS) / 12,
        risks.sum(axis=1) * their_board * 2,
        (present * blocked**2).max(axis=1),
        (np.minimum(enemies, 4) * blocked**2).sum(axis=1) / 2,
        board * np.minimum(other[:, BAR], 3),
        board * other[:, WAITING] / 4,
        exact * (home**2).sum(axis=1) / 60,
    ]
    columns = [blots / 4, made / 4, home * exact / 4, home * (1 - exact) / 4, np.stack(totals, 1)]
    return np.concatenate(columns, axis=1, dtype=np.float32)

"""Which point each checker stands on.

The places are numbered as they lie on the canvas: the top row from the left, the bottom row from
the left, then the bar.
"""

import numpy as np

from vision.board.geometry import COLUMNS_IN_A_HALF
from vision.board.view import View
from vision.checkers.marks import Marks
from vision.layers import AREA, Array, probability, quantile

COLUMNS = 12
BAR = 24
PLACES = 25

_USUAL_LENGTH = 0.175  # of a checker, where the board is 2 from base to base
_USUAL_THICKNESS = 0.2  # points
_STRADDLE = 20  # log-odds for each point's width that a checker lies past the edge of a point
_PAST_THE_RIM = 28  # the same at the edge of the board
_COLOUR_CHANGE = 4.0


def _parallax(x: Array, places: Array, plain: Array) -> Array:
    """How far the faces still appear to the side of their points, judging by all of them."""
    turn = np.exp(2j * np.pi * (x[plain] - 0.5))
    if not plain.any():
        return np.zeros(len(x))
    common = np.angle(turn.sum() + 2) / (2 * np.pi)
    rest = (x[plain] - common) % 1 - 0.5
    lever = (places[:, 0] - places[plain, 0].mean()) / AREA[0]
    slope = rest @ lever[plain] / (lever[plain] @ lever[plain] + 0.4)
    return np.asarray(np.clip(common + slope * lever, -0.35, 0.35))


def checker_length(column: Array, y: Array) -> float:
    order = np.lexsort((y, column))
    steps = np.diff(y[order])[np.diff(column[order]) == 0]
    steps = steps[(steps > 0.12) & (steps < 0.24)]
    return quantile(np.append(steps, _USUAL_LENGTH), 0.5)


def _row_cost(distances: Array, dark: Array, length: float) -> float:
    """How unlike a row these checkers are, given their distances from its base in order."""
    cost, previous = 0.0, -length / 2
    for index, distance in enumerate(distances.tolist()):
        gap = max((distance - previous) / length - 1.08, 0)
        cost += 2 * gap + 3 * min(gap, 1) + (1.5 if distance > 1 else 0)
        if index and dark[index] != dark[index - 1]:
            cost += _COLOUR_CHANGE
        previous = distance
    return cost


def _bottom_share(y: Array, row_y: Array, row_dark: Array, length: float) -> Array:
    """For marks at `y` in a column: the chance of the bottom point. Rows can pass the middle."""
    costs = np.array(
        [
            _row_cost(1 + row_y[:split], row_dark[:split], length)
            + _row_cost(1 - row_y[split:][::-1], row_dark[split:][::-1], length)
            for split in range(len(row_y) + 1)
        ]
    )
    weights = np.exp(costs.min() - costs)
    ends = np.concatenate([[-1 - length / 2], row_y, [1 + length / 2]])
    borders = (ends[:-1] + ends[1:]) / 2
    return np.asarray((y[:, None] > borders) @ weights / weights.sum())


def place_shares(marks: Marks, dark: Array, view: View) -> Array:
    """For each mark and place, the chance that it belongs there, if it is a checker."""
    half, measured = view.placement.measure(marks.places)
    x, y = measured.T
    inside = (x > -0.2) & (x < COLUMNS_IN_A_HALF + 0.2) & (np.abs(y) < 1.05)
    plain = (marks.odds > 0) & ~marks.upper & (marks.on_bar < 0) & inside
    expected = np.clip(_USUAL_THICKNESS * view.placement.slant(marks.places, view.shape), -0.3, 0.3)
    x = x - expected * (1 + 0.8 * marks.upper)
    x = x - _parallax(x, marks.places, plain) * (1 + 0.8 * marks.upper)
    from_bar = np.where(half, x, COLUMNS_IN_A_HALF - x)
    on_bar = probability(marks.on_bar + np.clip(10 * (0.1 - from_bar), -30, 5))
    on_board = probability(_PAST_THE_RIM * (COLUMNS_IN_A_HALF + 0.1 - from_bar))
    on_board *= probability(100 * (1.06 + 0.06 * marks.upper - np.abs(y)))

    past_edges = probability(_STRADDLE * (x[:, None] - np.arange(1, COLUMNS_IN_A_HALF)))
    in_half = -np.diff(past_edges, prepend=1, append=0)
    columns = np.hstack([in_half * (1 - half[:, None]), in_half * half[:, None]])
    column = columns.argmax(1)
    in_row = (marks.odds > 0) & ~marks.upper & (on_bar < 0.5) & (on_board > 0.5)
    length = checker_length(column[in_row], y[in_row])
    bottom = (y > 0).astype(np.float64)
    for crowded in np.unique(column[in_row & (np.abs(y) < 0.3)]):
        here = column == crowded
        row = np.flatnonzero(here & in_row)
        row = row[np.argsort(y[row])]
        bottom[here] = _bottom_share(y[here], y[row], dark[row], length)
    points = np.hstack([columns * (1 - bottom[:, None]), columns * bottom[:, None]])
    shares = np.column_stack([points * (1 - on_bar[:, None]), on_bar])
    return np.asarray(shares * on_board[:, None])

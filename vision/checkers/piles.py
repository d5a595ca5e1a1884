"""Checkers that lie exactly on others, which a camera above can hardly see.

The picture cannot count them. What it can tell is where a row has changed, and a pile can only
have grown or shrunk there. Costs are in nats.
"""

import numpy as np

from vision.layers import Array, quantile

LONG_ROW = 4  # people seldom start a second layer on a shorter one
# The log-odds of a trace on a checker, and what it then costs to say that one was put on or lifted.
_TRACE = (-6.0, -3.0, 0.0, 2.0)
_COST = (7.0, 4.2, 1.3, 0.2)
# The same for a gain: one checker of a quiet row looks new, and something must have done it.
_LONE_TRACE = (0.0, 2.0, 8.0)
_LONE_GAIN = (0.0, 1.0, 2.1)
_MOST_GAIN = 0.7
_NO_TRACE = 7.0
_FULL_ROW = 5
_PILING = {_FULL_ROW: 1.1, LONG_ROW: 2.8}  # people start a second layer when a row is this long
_PILING_EARLY = 5.0
_PILING_ON = 0.5  # once there is one


def _steps(costs: list[float], count: int) -> Array:
    return np.cumsum((sorted(costs) + [_NO_TRACE] * count)[:count])


def with_unseen(
    costs: Array, unseen: int, traces: Array, *, is_piled: bool, is_blocked: bool = False
) -> Array:
    """The costs of each count on a point, from those of each number of checkers in plain sight.

    `unseen` were hidden there before. `traces` has the `pile_odds` of each checker of the row, or
    infinity if it is new. A row that `is_blocked` can only grow upwards, however short it is.
    """
    spots = np.interp(np.minimum(traces, _TRACE[-1]), _TRACE, _COST)
    if len(traces) > 2 and np.isfinite(traces).all() and quantile(traces, 0.5) < _TRACE[2]:
        spots -= np.interp(traces, _LONE_TRACE, _LONE_GAIN)
    length = _FULL_ROW if is_blocked else min(len(traces), _FULL_ROW)
    piling = _PILING_ON if is_piled else _PILING.get(length, _PILING_EARLY)
    more = _steps((spots[:, 0] + _PILING_ON).tolist(), len(costs)) + piling - _PILING_ON
    # A row that has lost checkers may have lost whole piles.
    fewer = _steps(spots[:, 1].tolist() + [_COST[-1]] * unseen * (len(traces) < 4), unseen)
    # A trace alone counts no checker: one may as well have been lifted and put back.
    more, fewer = more.clip(_COST[-1]), fewer.clip(-_MOST_GAIN)
    hidden = np.concatenate([fewer[::-1], [0], more])[: len(costs)]
    in_sight = np.arange(len(costs))[:, None] - np.arange(len(hidden))
    total = np.where(in_sight >= 0, costs[in_sight] + hidden, np.inf).min(1)
    return np.asarray(total - total.min())

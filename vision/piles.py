"""Checkers that lie exactly on others, which a camera above can hardly see.

The picture cannot count them. What it can tell is where a row has changed, and a pile can only
have grown or shrunk there. Costs are in nats.
"""

import numpy as np

from vision.layers import Array, quantile

# How much a checker's look changed, and what it then costs to say that one was put on or lifted.
_CHANGE = (0.25, 0.4, 0.58, 0.9)
_COST = (6.5, 3.6, 1.2, 0.2)
_LONE_CHANGE = 1.0  # a gain: one checker of a row looks new, and something must have done it
_NO_TRACE = 7.0
_PILING = {5: 1.1, 4: 2.8}  # people start a second layer when a row is this long
_PILING_EARLY = 5.0
_PILING_ON = 0.5  # once there is one


def _steps(costs: list[float], count: int) -> Array:
    return np.cumsum((sorted(costs) + [_NO_TRACE] * count)[:count])


def with_unseen(costs: Array, unseen: int, changes: Array, *, is_piled: bool) -> Array:
    """The costs of each count on a point, from those of each number of checkers in plain sight.

    `unseen` were hidden there before. `changes` has an entry for each checker of the row: how much
    its look has changed since, or infinity if it is new.
    """
    spots = np.interp(np.minimum(changes, _CHANGE[-1]), _CHANGE, _COST)
    if len(changes) > 2 and np.isfinite(changes).all():
        spots -= _LONE_CHANGE * (changes > max(_CHANGE[2], 2 * quantile(changes, 0.5)))
    piling = _PILING_ON if is_piled else _PILING.get(min(len(changes), 5), _PILING_EARLY)
    more = _steps((spots + _PILING_ON).tolist(), len(costs)) + piling - _PILING_ON
    # A row that has lost checkers may have lost whole piles.
    fewer = _steps(spots.tolist() + [_COST[-1]] * unseen * (len(changes) < 4), unseen)
    hidden = np.concatenate([fewer[::-1], [0], more])[: len(costs)]
    in_sight = np.arange(len(costs))[:, None] - np.arange(len(hidden))
    total = np.where(in_sight >= 0, costs[in_sight] + hidden, np.inf).min(1)
    return np.asarray(total - total.min())

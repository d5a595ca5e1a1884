"""Whether a checker that seems not to have moved has had another put on it, or lifted off it.

Seen from above, the new top one differs only a little: it lies a hair to one side, nearer to the
camera, with its own grain and a longer shadow. Four weak signs of that make one good one. Their
weights were fitted, by logistic regression, to generated pairs of pictures.
"""

import cv2
import numpy as np

from vision.checkers.reading import Reading
from vision.layers import Array, Picture, Reader, cell_of, quantile

_DISC = np.array(
    [(x, y) for x in range(-14, 15, 2) for y in range(-14, 15, 2) if x * x + y * y < 200]
)
# Log-odds for each unit of the logarithm of the first three signs, and for each of the fourth.
_CHANGE, _BESIDE_FELLOWS, _SHIFT, _SECOND_LAYER = 4.1, 1.65, 1.9, 1.0
_EVEN = 1.9


def _faces(canvas: Picture, places: Array) -> Array:
    x, y = (places[:, None] + _DISC).astype(np.float32).transpose(2, 0, 1)
    soft = cv2.GaussianBlur(canvas, (3, 3), 0.7)
    return np.asarray(cv2.remap(soft, x, y, cv2.INTER_LINEAR) + np.float32(10))


def _second_layer(reading: Reading, places: Array) -> Array:
    return np.asarray(cv2.blur(reading.view.maps[Reader.UPPER], (3, 3))[cell_of(places)])


def pile_odds(then: Reading, now: Reading, pairs: Array, change: Array) -> Array:
    """For each pair of marks, the log-odds that its pile has grown, and that it has shrunk.

    `pairs` has an index into each reading's marks, and `change` is the general measure there.
    """
    if not len(pairs):
        return np.empty((0, 2))
    old, new = then.marks.places[pairs[:, 0]], now.marks.places[pairs[:, 1]]
    before, after = _faces(then.view.canvas, old), _faces(now.view.canvas, old)
    gain = (after * before).sum(1, keepdims=True) / (before**2).sum(1, keepdims=True)
    misfit = np.log(np.sqrt(((after / gain - before) ** 2).mean((1, 2))) + 0.3)
    # Noise and a change of light touch all checkers of a colour alike.
    dark = now.dark_odds[pairs[:, 1]] > 0
    usual = [quantile(misfit[side] if side.sum() > 4 else misfit, 0.45) for side in (~dark, dark)]
    misfit -= np.where(dark, usual[1], usual[0])
    shift = np.linalg.norm(new - old - np.median(new - old, 0), axis=1)
    rise = _second_layer(now, new) - _second_layer(then, new)
    odds = _EVEN + _CHANGE * np.log(change + 0.1) + _BESIDE_FELLOWS * misfit
    odds += _SHIFT * np.log(shift + 0.15)
    return np.asarray(odds[:, None] + _SECOND_LAYER * np.outer(rise - quantile(rise, 0.5), (1, -1)))

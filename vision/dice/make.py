"""What labelled crops teach about one make of dice.

First, what its pips look like. Second, how far to trust their pattern, and the face reader through
each filter. Third, how each face looks through those, by kernel regression on its features.
"""

from collections import deque
from collections.abc import Iterable

import numpy as np

from vision.dice.examples import Example
from vision.dice.faces import body_colour
from vision.dice.filters import FILTERS, as_picture, read_through, softmax
from vision.dice.networks import Network
from vision.dice.pips import PipModel
from vision.layers import Array

REMEMBERED = 48  # crops

_WORTH_A_FIT = 0.15  # the share of them that is new; a fit costs as much as a reading
_FILTERS_IN_USE = 4  # beside the first
# Of each filter, and then of the pips' pattern.
_PRIOR_WEIGHTS = np.array([0.5] + [0] * (len(FILTERS) - 1) + [0.25])
_TOWARDS_PRIOR, _TOWARDS_FEW = 3.0, 1.0  # penalties on the weights: squared, and absolute
_STEPS, _STEP = 150, 0.01
_WRONG_LABEL = 0.004  # the chance of each face that a crop does not show
_SHARPNESS, _RIDGE, _NATS = 3.0, 0.2, 7.0  # of the kernel regression
_TEMPERATURE = 1.25  # the weights are fitted to crops that the pips' model has seen


def _source_weights(scores: Array, faces: Array) -> Array:
    """Logistic regression on the examples' scores from each source, allowing wrong labels."""
    weights, shown = 2 * _PRIOR_WEIGHTS, scores[np.arange(len(faces)), :, faces]
    for _ in range(_STEPS):
        chances = softmax(weights @ scores)
        right = chances[np.arange(len(faces)), faces]
        slope = right / (right + _WRONG_LABEL) @ (shown - (scores @ chances[..., None])[..., 0])
        slope -= _TOWARDS_PRIOR * (weights - _PRIOR_WEIGHTS) + _TOWARDS_FEW
        weights = np.maximum(weights + _STEP * slope, 0)
    weights[1 + np.argsort(-weights[1:-1])[_FILTERS_IN_USE:]] = 0
    weights[0] = max(weights[0], _STEP)
    return np.asarray(weights / min(weights.sum(), 1))  # easy dice must not lose their lead


def _votes(kernel: Array, scores: Array, faces: Array) -> Array:
    """Kernel ridge regression, without the labels that the reader and the other crops rule out."""
    targets, ridge = _NATS * (np.eye(6)[faces] - 1 / 6), np.full(len(faces), _RIDGE)
    inverse = np.linalg.inv(kernel + np.diag(ridge))
    left_out = targets - inverse @ targets / np.diag(inverse)[:, None]
    ridge[softmax(scores + left_out)[np.arange(len(faces)), faces] < _WRONG_LABEL] = 1e3
    return np.linalg.solve(kernel + np.diag(ridge), targets)


class _Model:
    def __init__(self, network: Network, examples: deque[Example]) -> None:
        self._network, self._pips = network, PipModel(examples)
        faces = np.array([example.face - 1 for example in examples])
        outputs = np.array([self._read(it.crop, np.arange(len(FILTERS))) for it in examples])
        patterns = [[self._pips.scores(example.crop)] for example in examples]
        scores = np.hstack([outputs[..., :6], patterns])
        weights = _source_weights(scores, faces)
        self._filters = np.flatnonzero(weights[:-1])
        self._weights, self._pips_weight = weights[self._filters], weights[-1]
        self._features = outputs[:, self._filters, 6:]
        kernel = np.array([self._likeness(features) for features in self._features])
        self._votes = _votes(kernel, weights @ scores, faces)

    def _read(self, crop: bytes, filters: Array) -> Array:
        return np.array([read_through(self._network, crop, it) for it in filters.tolist()])

    def _likeness(self, features: Array) -> Array:
        cosines = (self._features * features).sum(-1) @ self._weights / self._weights.sum()
        return np.asarray(np.exp(_SHARPNESS * (cosines - 1)))

    def chances(self, crop: bytes, costs: tuple[float, ...]) -> Array:
        outputs = self._read(crop, self._filters)
        outputs[0, :6] = np.negative(costs)  # which come of several crops and frames
        votes = self._likeness(outputs[:, 6:]) @ self._votes
        pattern = self._pips_weight * self._pips.scores(crop)
        return softmax((self._weights @ outputs[:, :6] + pattern + votes) / _TEMPERATURE)


class Make:
    """The latest labelled crops of dice of one colour."""

    def __init__(self, network: Network, examples: Iterable[Example] = ()) -> None:
        self._network = network
        self.examples: deque[Example] = deque(maxlen=REMEMBERED)
        self._colours: deque[tuple[float, float, float]] = deque(maxlen=REMEMBERED)
        self._model: _Model | None = None
        self._unfitted = 0  # examples that the model has not seen
        for example in examples:
            self.add(example)

    def add(self, example: Example) -> None:
        self.examples.append(example)
        self._colours.append(body_colour(as_picture(example.crop)))
        self._unfitted += 1

    @property
    def colour(self) -> Array:
        """Of the body, in CIELAB."""
        return np.asarray(np.median(self._colours, 0))

    def chances(self, crop: bytes, costs: tuple[float, ...]) -> Array:
        """Of each face, for a die to which the face reader gave these costs."""
        if self._model is None or self._unfitted > _WORTH_A_FIT * len(self.examples):
            self._model, self._unfitted = _Model(self._network, self.examples), 0
        return self._model.chances(crop, costs)

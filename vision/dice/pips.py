"""Reads a die by fitting each face's pattern of pips to its crop, with no network.

Labelled crops teach what a pip of one make looks like. The face reader cannot know that, so it
takes a glint for a pip, and overlooks pips that differ from the body only in hue.
"""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.dice.filters import LEAST_CHANCE, as_picture, softmax
from vision.dice.layers import CROP
from vision.layers import Array, probability

# The middle, two diagonals, and the middles of a six's rows; and which of them each face uses.
_SPOTS = np.array([0, 1 + 1j, -1 - 1j, 1 - 1j, -1 + 1j, 1, -1])
_FACES = np.array(
    [
        [1, 0, 0, 0, 0, 0, 0],
        [0, 1, 1, 0, 0, 0, 0],
        [1, 1, 1, 0, 0, 0, 0],
        [0, 1, 1, 1, 1, 0, 0],
        [1, 1, 1, 1, 1, 0, 0],
        [0, 1, 1, 1, 1, 1, 1],
    ],
    np.float32,
)

# A pose is a turn and a size of the pattern, and then a shift. Lengths are in pixels of the crop.
_SPACING, _MOST_SHIFT = 5.2, 4
_GROWTHS = np.tile(0.11 * np.arange(-3, 3), 20)  # logarithms
_TURNS = np.repeat(np.arange(20) * np.pi / 20, 6)
_PLACES = CROP // 2 * (1 + 1j) + np.round(
    np.outer(_SPOTS, _SPACING * np.exp(_GROWTHS + 1j * _TURNS))
)
_COLUMNS, _ROWS = _PLACES.real.astype(int) - _MOST_SHIFT, _PLACES.imag.astype(int) - _MOST_SHIFT
_WINDOW = (2 * _MOST_SHIFT + 1,) * 2
_SHIFTS = np.hypot(*(np.indices(_WINDOW) - _MOST_SHIFT))
_POSE_PRIOR = -np.add.outer((_GROWTHS / 0.18) ** 2, (_SHIFTS / 1.8) ** 2).astype(np.float32) / 2

# Brightness, red against green, and blue against yellow.
_OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1.5, 1.5], [1.5, -0.75, -0.75]], np.float32)
_HUES = np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0.7, -0.7]], np.float32)
_CONTRASTS = np.vstack([_HUES, -_HUES])  # the ways in which a pip may differ from the body
_TOP = slice(12, 28)
_PIP_BLUR, _SURROUNDINGS_BLUR = 0.8, 2.8
_PAIRS = np.triu_indices(7)
_PIXELS = np.argwhere(np.indices((CROP, CROP)).sum(0) % 2 == 0)
_ON_THE_DIE = _PIXELS[np.hypot(*(_PIXELS - CROP // 2).T) < 12]
_CLEAR_OF_A_PIP = 2.5

_BODY_WEIGHT, _RIDGE, _NEWTON_STEPS = 0.1, 0.3, 7
# Log-odds of a pip.
_FOR_A_FAINT_PIP = 2.0  # the fit has seen only each pip's best pixel
_LIMITS = (-6.0, 5.0)
_WRONG_LABEL = -4.0
_TEMPERATURE = 1.7  # the pips of one die are not independent
_CROPS_AT_HAND = 200


@lru_cache(maxsize=_CROPS_AT_HAND)
def _colours(crop: bytes) -> Array:
    """For each pixel: how it differs from its surroundings and from the body, and a 1."""
    picture = as_picture(crop).astype(np.float32)
    colours = cv2.transform(picture / (picture[_TOP, _TOP].mean() + 25), _OPPONENTS)
    sharp, soft = (cv2.GaussianBlur(colours, (0, 0), it) for it in (_PIP_BLUR, _SURROUNDINGS_BLUR))
    spots = sharp - soft
    spots /= np.sqrt(np.square(spots[_TOP, _TOP]).sum(-1).mean()) + 0.017
    from_body = 1.5 * (sharp - np.median(colours[_TOP, _TOP], (0, 1)))
    return np.dstack([spots, from_body, np.ones((CROP, CROP), np.float32)])


def _fits(odds: Array) -> Array:
    """For each face and pose, how well it fits these log-odds of a pip at each pixel."""
    at_spots = sliding_window_view(odds, _WINDOW)[_ROWS, _COLUMNS]
    return np.asarray(_FACES @ at_spots.reshape(len(_SPOTS), -1) + _POSE_PRIOR.ravel())


def _face_scores(fits: Array) -> Array:
    """Each face's log-probability, over all poses."""
    best = fits.max(1)
    scores = best + np.log(np.exp(fits - best[:, None]).sum(1))
    return np.asarray(scores - np.logaddexp.reduce(scores))


@lru_cache(maxsize=_CROPS_AT_HAND)
def _by_contrast(crop: bytes) -> tuple[Array, Array]:
    """For each of the contrasts and each face: its log-probability, and its best pose."""
    spots = np.moveaxis(_colours(crop)[..., :3] @ _CONTRASTS.T, -1, 0)
    spots = spots / (spots[:, _TOP, _TOP].std((1, 2), keepdims=True) + 0.1)
    fits = [_fits(2 * (np.minimum(it, 3) - 0.9)) for it in spots]
    return np.array([_face_scores(it) for it in fits]), np.array([it.argmax(1) for it in fits])


def _pips_and_body(crop: bytes, face: int, pose: int) -> tuple[Array, Array]:
    """The colours at the pips of a face in this pose, and those elsewhere on the die."""
    pattern, *shift = np.unravel_index(pose, _POSE_PRIOR.shape)
    pips = np.column_stack([_ROWS[:, pattern], _COLUMNS[:, pattern]])[_FACES[face - 1] > 0] + shift
    gaps = np.square(_ON_THE_DIE[:, None] - pips).sum(-1).min(1)
    body = _ON_THE_DIE[gaps > _CLEAR_OF_A_PIP**2]
    return _colours(crop)[tuple(pips.T)], _colours(crop)[tuple(body.T)]


def _quadratic_form(pips: Array, body: Array) -> Array:
    """Logistic regression on the products of the colours, by Newton's method."""
    colours = np.vstack([pips, body])
    terms = colours[:, _PAIRS[0]] * colours[:, _PAIRS[1]]
    is_pip = np.arange(len(terms)) < len(pips)
    shares = np.where(is_pip, 1, _BODY_WEIGHT).astype(np.float32)
    weights = np.zeros(terms.shape[1], np.float32)
    for _ in range(_NEWTON_STEPS):
        chances = probability(terms @ weights)
        curvature = terms.T * (shares * chances * (1 - chances)) @ terms
        slope = terms.T @ (shares * (is_pip - chances)) - _RIDGE * weights
        weights += np.linalg.solve(curvature + _RIDGE * np.eye(len(weights)), slope)
    form = np.zeros((colours.shape[1],) * 2, np.float32)
    form[_PAIRS] = weights
    return form


class PipModel:
    """The look of one make's pips, from crops and their faces."""

    def __init__(self, examples: Sequence[tuple[bytes, int]]) -> None:
        # A label gives the pattern, but not where it lies. The contrast that reads most does.
        scores = [_by_contrast(crop)[0][:, face - 1] for crop, face in examples]
        contrast = np.maximum(scores, _WRONG_LABEL).sum(0).argmax()
        samples = (
            _pips_and_body(crop, face, _by_contrast(crop)[1][contrast, face - 1])
            for crop, face in examples
        )
        self._form = _quadratic_form(*map(np.vstack, zip(*samples, strict=True)))

    def scores(self, crop: bytes) -> Array:
        """Each face's log-probability."""
        colours = _colours(crop)
        odds = (colours @ self._form * colours).sum(-1) + _FOR_A_FAINT_PIP
        chances = softmax(_face_scores(_fits(odds.clip(*_LIMITS))) / _TEMPERATURE)
        return np.asarray(np.log(chances + LEAST_CHANCE))

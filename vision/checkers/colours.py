"""Which of a set's two colours each checker has. Colour is relative to this board and light.

A checker's look is the reader's opinion, which discounts glare and shadow, together with the
measured colour of its middle and of its edge, which tell apart sets that differ only a little.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.layers import SHADE_SIZE, Array, Picture, Reader, quantile

# How much each number varies among checkers of one colour, at the least. The measured ones are
# logarithms of brightness, blueness and redness, and last how much brighter the edge is.
_LEAST_SPREAD = np.array([0.5] + [0.55] * SHADE_SIZE + [0.3, 0.07, 0.07] * 2 + [0.1])
_LEAST_CONTRAST = 9.0  # below this, two groups of checkers are one colour
_MOST_OF_A_COLOUR = 18  # a few more than any set has
_LOPSIDED = 0.1  # the worth of a split that gives one colour more than that
_FINENESS = (1, 0.7, 0.5, 0.35, 0.25)  # of the least spread
_SUREST = 10.0
_STEEPEST = 24
_PLAIN = 2.0  # log-odds
_FAMILIAR = 6.0  # squared distance to an example, beyond which a look is new and less sure
_HABIT = 3  # how many checkers' worth of weight the remembered looks have in a new view

_FACE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (23, 23))
_TURN = np.exp(2j * np.pi * np.arange(16) / 16)
_SAMPLES = np.concatenate([2.5 * _TURN[::2], 5.5 * _TURN[1::2], 9 * _TURN])  # middle, then edge
_TO_BRIGHTNESS_AND_HUE = np.array([[0.114, 0.587, 0.299], [1, -1, 0], [0, -1, 1]]).T


def looks_of(canvas: Picture, places: Array, values: Array) -> Array:
    """`values` has a row for each place: what the reader's maps hold there."""
    if not len(places):
        return np.empty((0, len(_LEAST_SPREAD)))
    x, y = (
        places[:, axis, None] + part for axis, part in enumerate((_SAMPLES.real, _SAMPLES.imag))
    )
    samples = cv2.remap(canvas, x.astype(np.float32), y.astype(np.float32), cv2.INTER_LINEAR)
    board = np.array(cv2.mean(canvas[::4, ::4])[:3])
    relative = np.log(samples.reshape(-1, 2, 16, 3).mean(2) / (board + 1) + 0.15)
    measured = (relative @ _TO_BRIGHTNESS_AND_HUE).reshape(-1, 6)
    edge = measured[:, 3] - measured[:, 0]
    return np.column_stack([values[:, Reader.DARK], values[:, Reader.SHADE :], measured, edge])


@dataclass(frozen=True, eq=False)
class Colours:
    light: Array
    dark: Array
    spread: Array
    shading: Array | None = None  # the way, in spreads, that looks go from light into shadow

    @classmethod
    def of(cls, looks: Array, dark: Array, fineness: float = 1) -> "Colours | None":
        """From checkers whose colours are given; None unless there are some of each."""
        if dark.all() or not dark.any():
            return None
        middles = np.median(looks[~dark], 0), np.median(looks[dark], 0)
        scatter = (looks - np.where(dark[:, None], middles[1], middles[0])).std(0)
        return cls(*middles, np.hypot(scatter, _LEAST_SPREAD * fineness))

    @classmethod
    def of_a_set(cls, looks: Array, dark: Array) -> "Colours | None":
        """The same where there surely are two colours, however alike, such as ivory and white.

        Fine differences then count, as far as the checkers of each colour agree among themselves.
        """
        for fineness in _FINENESS:
            colours = cls.of(looks, dark, fineness)
            if colours is None or colours.contrast >= _STEEPEST:
                break
        if colours and (mistakes := colours._mistakes(looks, dark)) > 1:
            shaded = colours._in_any_shade(looks, dark)
            return shaded if 2 * shaded._mistakes(looks, dark) < mistakes else colours
        return colours

    def _mistakes(self, looks: Array, dark: Array) -> int:
        return int(np.count_nonzero(self.dark_odds(looks) * np.where(dark, 1, -1) < _PLAIN))

    def _in_any_shade(self, looks: Array, dark: Array) -> "Colours":
        """A deep shadow changes many numbers together, and more than the colour does."""
        rest = (looks - np.where(dark[:, None], self.dark, self.light)) / self.spread
        shading = np.linalg.svd(rest, full_matrices=False)[2][0]
        scatter = (rest - np.outer(rest @ shading, shading)).std(0) * self.spread
        spread = np.hypot(scatter, _LEAST_SPREAD * _FINENESS[1])
        shading = shading * self.spread / spread
        return Colours(self.light, self.dark, spread, shading / np.linalg.norm(shading))

    def _in_spreads(self, differences: Array) -> Array:
        scaled = differences / self.spread
        if self.shading is None:
            return np.asarray(scaled)
        return np.asarray(scaled - (scaled @ self.shading)[..., None] * self.shading)

    @property
    def contrast(self) -> float:
        return float((self._in_spreads(self.dark - self.light) ** 2).sum())

    def darkness(self, looks: Array) -> Array:
        """0 for a typical light checker, and 1 for a typical dark one."""
        weights = self._in_spreads(self.dark - self.light) / self.spread
        return np.asarray((looks - self.light) @ weights / (self.contrast + 1e-6))

    def dark_odds(self, looks: Array, border: float = 0.5) -> Array:
        # Colours that lie far apart are no surer halfway between than colours that lie close.
        odds = (self.darkness(looks) - border) * min(self.contrast, _STEEPEST)
        return np.asarray(np.clip(odds, -_SUREST, _SUREST))

    def under_this_light(self, looks: Array) -> "Colours":
        """Moved towards the looks of the checkers that are plain to see now."""
        odds = self.dark_odds(looks)
        light, dark = (
            (looks[chosen].sum(0) + _HABIT * known) / (chosen.sum() + _HABIT)
            for chosen, known in ((odds < -1, self.light), (odds > 1, self.dark))
        )
        return replace(self, light=light, dark=dark)

    def dark_odds_beside(
        self, looks: Array, examples: Array, dark: Array, border: Array | float = 0.5
    ) -> Array:
        """By the most similar examples too, since glare gives one colour several looks.

        `border` is for each look: the darkness that lies between the two colours at its place.
        """
        distances = (self._in_spreads(looks[:, None] - examples) ** 2).sum(-1)
        to_light, to_dark = distances[:, ~dark].min(1), distances[:, dark].min(1)
        by_likeness = (to_light - to_dark) / (2 * self.contrast + 1e-6)
        odds = (self.darkness(looks) - border + by_likeness) / 2 * min(self.contrast, _STEEPEST)
        familiarity = _FAMILIAR / np.maximum(np.minimum(to_light, to_dark), _FAMILIAR)
        return np.asarray(np.clip(odds * familiarity, -_SUREST, _SUREST))

    def swapped(self) -> "Colours":
        return replace(self, light=self.dark, dark=self.light)


def is_lighter(canvas: Picture, first: Array, second: Array) -> bool:
    """Whether the checkers at the `first` places have the higher grey level."""
    grey = cv2.cvtColor(canvas, cv2.COLOR_BGR2GRAY)

    def level(places: Array) -> float:
        faces = (cv2.getRectSubPix(grey, _FACE.shape, place) for place in places.tolist())
        return quantile([cv2.mean(face, _FACE)[0] for face in faces], 0.5)

    return level(first) >= level(second)


def _splits(looks: Array, fineness: float) -> list[Array]:
    """Likely ways to part the checkers in two: along some directions, each at its widest gap."""
    scaled = (looks - looks.mean(0)) / _LEAST_SPREAD
    directions = list(np.linalg.svd(scaled, full_matrices=False)[2][:3])
    splits = []
    for direction in directions + list(np.eye(len(_LEAST_SPREAD))) * (fineness < 1):
        along = scaled @ direction
        below = np.arange(1, len(along))
        apart = np.cumsum(np.sort(along))[:-1] ** 2 / (below * (len(along) - below))
        splits.append(along > np.sort(along)[apart.argmax()])
    return splits


def _best_split(looks: Array, fineness: float) -> tuple[Colours, Array] | None:
    best, best_score = None, 0.0
    for dark in _splits(looks, fineness) if len(looks) > 1 else ():
        for _ in range(2):
            if colours := Colours.of(looks, dark, fineness):
                dark = colours.dark_odds(looks) > 0
        if colours := Colours.of(looks, dark, fineness):
            # A lone odd checker contrasts well with the rest, and is seldom the second colour.
            score = colours.contrast * dark.mean() * (1 - dark.mean())
            if max(dark.sum(), (~dark).sum()) > _MOST_OF_A_COLOUR:
                score *= _LOPSIDED
            if score > best_score:
                best, best_score = (colours, dark), score
    return best


def guess_colours(canvas: Picture, places: Array, looks: Array) -> Colours | None:
    """The two colours among checkers of which nothing is known; None if they show only one."""
    found = _best_split(looks, 1)
    if found and found[0].contrast < _LEAST_CONTRAST:
        found = _best_split(looks, _FINENESS[-1]) if len(looks) > _MOST_OF_A_COLOUR else None
    if found is None:
        return None
    colours, dark = found
    return colours if is_lighter(canvas, places[~dark], places[dark]) else colours.swapped()

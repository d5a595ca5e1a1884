"""The dice and cubes that a picture shows, and pooling several pictures of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from vision.layers import Array, probability

DIE_FACES = (1, 2, 3, 4, 5, 6)
CUBE_FACES = (2, 4, 8, 16, 32, 64)
# Nats between the best face and the next.
CLEAR = 2.5
_SURE_DIE = 5.0  # set on crops of real dice that were not trained on
_FOR_SIZE = 5.0  # nats for being e times as large
_FLUKE = 1e-4  # the share of readings that are wrong however clear they look


def flattened(chances: Array, unreadable: float) -> tuple[float, ...]:
    """Costs for the faces, given the odds that what shows says nothing about the number."""
    doubt = max(float(probability(np.array(unreadable))), _FLUKE)
    logs = np.log((1 - doubt) * chances / chances.sum() + doubt / len(chances))
    return tuple((logs.max() - logs).tolist())


@dataclass(frozen=True, slots=True)
class Piece:
    """A die or a cube. Odds and costs are natural logarithms."""

    is_cube: bool
    centre: tuple[float, float]  # of the top face, in pixels
    size: float  # its edge, in pixels
    place: tuple[float, float]  # of its foot; the upright playing area runs from -1 to 1 both ways
    on_field: bool
    odds: float  # that it is a die, or a cube, at all
    costs: tuple[float, ...]  # how badly each of `faces` fits; the best costs 0
    cocked: float = -10.0  # odds that it leans or lies on a checker, which flatten the costs
    colour: tuple[float, float, float] = (0.0, 0.0, 0.0)  # CIELAB
    logo: float = -10.0  # odds that a cube shows no number, which flatten the costs
    finder_odds: tuple[float, float] = (0.0, 0.0)  # its share of `odds` and `cocked`, for rereading
    crop: bytes = field(default=b"", repr=False, compare=False)  # the face reader's picture of it

    @property
    def faces(self) -> tuple[int, ...]:
        return CUBE_FACES if self.is_cube else DIE_FACES

    @property
    def face(self) -> int | None:
        """The likeliest number on top, or None for a cube that shows none."""
        return None if self.logo > 0 else self.faces[self.costs.index(min(self.costs))]

    @property
    def lead(self) -> float:
        """The margin of the likeliest face over the next, in nats."""
        return sorted(self.costs)[1]

    @property
    def legibility(self) -> float:
        """How plainly it shows one face or a logo, in nats."""
        return max(self.lead, self.logo)

    @property
    def is_clear(self) -> bool:
        """Whether it is plainly there and legible, so that another look would add little."""
        return min(self.odds, self.lead) > CLEAR

    @property
    def is_sure(self) -> bool:
        """Whether its face can be given with no warning."""
        return self.is_clear and (self.is_cube or self.lead > _SURE_DIE)


@dataclass(frozen=True, slots=True)
class Pieces:
    all: tuple[Piece, ...] = ()  # also doubtful ones, and dice that lie off the playing area

    def _likeliest(self, cubes: bool) -> list[Piece]:
        real = (piece for piece in self.all if piece.is_cube == cubes and piece.odds > 0)
        return sorted(real, key=lambda piece: -piece.odds)

    @property
    def dice(self) -> tuple[Piece, ...]:
        """The dice on the playing area, the likeliest first."""
        return tuple(die for die in self._likeliest(cubes=False) if die.on_field)

    @property
    def cube(self) -> Piece | None:
        return max(self._likeliest(cubes=True), key=_claim_to_be_the_cube, default=None)


def _claim_to_be_the_cube(cube: Piece) -> float:
    """Legibility counts against coins and badges, and size against dice with numerals."""
    return float(
        min(cube.odds, 2 * CLEAR) + min(cube.legibility, 2 * CLEAR) + _FOR_SIZE * np.log(cube.size)
    )


def _pooled(views: Sequence[Piece]) -> Piece:
    weights = probability(np.array([view.odds for view in views]))
    weights /= weights.sum()
    costs = weights @ [view.costs for view in views]
    odds, cocked, logo, lightness, red, yellow = (
        weights @ [(view.odds, view.cocked, view.logo, *view.colour) for view in views]
    ).tolist()
    return replace(
        views[-1],
        odds=odds,
        costs=tuple((costs - costs.min()).tolist()),
        cocked=cocked,
        logo=logo,
        colour=(lightness, red, yellow),
        crop=views[int(weights.argmax())].crop,
    )


def pooled(readings: Sequence[Pieces]) -> Pieces:
    """One reading from a reading and its rereadings. Views of a covered piece count for little.

    Costs are averaged, not added: frames of a die at rest differ only by noise, so a glint that
    misleads one frame misleads them all.
    """
    return Pieces(tuple(map(_pooled, zip(*(reading.all for reading in readings), strict=True))))

"""What the table loop asks of its eyes, and what they answer."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from calibration.framing import Advice as Advice
from referee.rules.position import Position, Side
from referee.tracking.evidence import Evidence

Frame = NDArray[np.uint8]  # height x width x (blue, green, red)
Pixel = tuple[float, float]
Corners = tuple[Pixel, Pixel, Pixel, Pixel]


@dataclass(frozen=True, slots=True)
class SeenChecker:
    centre: Pixel
    radius: float
    side: Side
    point: int  # in its own side's numbers; 25 is the bar


@dataclass(frozen=True, slots=True)
class Stirred:
    """Something moves over the board, so the last `Sight` no longer holds."""


@dataclass(frozen=True, slots=True, eq=False)
class Sight:
    """A view of the table at rest. It holds until the next `Stirred` or `Sight`."""

    t: float
    frame: Frame
    evidence: Evidence | None  # None when there is no readable board; `advice` then says why
    advice: tuple[Advice, ...] = ()
    outline: Corners | None = None
    checkers: tuple[SeenChecker, ...] = ()
    corners_by_hand: bool = False
    corners_moved: bool = False  # corners set by hand have just followed the board to a new place


class Eyes(Protocol):
    """Used from one thread. A `Sight` never changes, so any thread may read it."""

    def watch(self, frame: Frame, t: float, *, between_games: bool) -> Sight | Stirred | None:
        """Takes every frame, and answers None when there is no news.

        Between games, a start position teaches it the colours, seats and direction of play anew.
        A set-up that is nearly right is reported as evidence, and teaches it nothing.
        """

    def look(self) -> Sight | Stirred | None:
        """The best that can be said of the latest frame. Free when the last `Sight` holds.

        Call it at a press, just before the game hears of the press.
        """

    def look_again(self) -> Sight | Stirred | None:
        """Reads the latest frame even if nothing moved. Call it after `watch` while in doubt."""

    def accept(self, position: Position) -> None:
        """The last `Sight` was found to show `position`: remember it, and learn from it."""

    def forget(self) -> None:
        """The players overruled the referee, so what it remembers of each point may be wrong."""

    def calibrate(
        self, frame: Frame, position: Position | None = None, corners: Corners | None = None
    ) -> None:
        """Learns the board from a picture of `position`, by default the backgammon start.

        A position that is named is believed over a small misreading. Raises `BadInput`, naming
        the cause, if it cannot.
        """

    def use_corners(self, corners: Corners | None) -> None:
        """The players say where the board is in the frames, or with None leave that to the search.

        It lasts over a restart. Raises `BadInput` if those are not the corners of a board.
        """

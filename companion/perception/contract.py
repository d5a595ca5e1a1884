"""What the table loop asks of perception, and what it answers."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from calibration.framing import Advice
from referee.rules.position import Position, Side
from referee.tracking.evidence import Evidence
from referee.tracking.observation import Observation, Occlusion, SeenCube, SeenDie, SettledRoll

Frame = NDArray[np.uint8]  # height x width x (blue, green, red)
Pixel = tuple[float, float]
Corners = tuple[Pixel, Pixel, Pixel, Pixel]


@dataclass(frozen=True, slots=True)
class SeenChecker:
    centre: Pixel
    radius: float
    side: Side
    point: int  # in its own side's numbers; 25 is the bar


class SeenPieces(NamedTuple):
    dice: tuple[SeenDie, ...] = ()
    cube: SeenCube | None = None
    occlusion: Occlusion = Occlusion()


@dataclass(frozen=True, slots=True)
class MotionStarted:
    """Something moves over the board, so the last `Sight` no longer holds."""


@dataclass(frozen=True, slots=True, eq=False)
class Sight:
    """A view of the table. It holds until the next `MotionStarted` or `Sight`."""

    t: float
    frame: Frame
    evidence: Evidence | None  # None when there is no readable board; `advice` then says why
    advice: tuple[Advice, ...] = ()
    outline: Corners | None = None
    checkers: tuple[SeenChecker, ...] = ()
    corners_by_hand: bool = False
    corners_moved: bool = False  # corners set by hand have just followed the board to a new place
    pieces: SeenPieces = field(default_factory=SeenPieces)  # only while dice are watched

    def observation(self, number: int, t: float) -> Observation | None:
        return Observation(number, t, self.evidence, *self.pieces) if self.evidence else None


class Perceiver(Protocol):
    """Used from one thread. A `Sight` never changes, so any thread may read it."""

    def watch_dice(self, is_on: bool, last_known: Evidence | None = None) -> None:
        """With thrown dice it also reads those and the cube, and reads past moving hands.

        `last_known` is the board as an unfinished game left it, which tells the direction of play.
        """

    def watch(self, frame: Frame, t: float, *, between_games: bool) -> Sight | MotionStarted | None:
        """Takes every frame, and answers None when there is no news.

        Between games, a start position teaches it the colours, seats and direction of play anew.
        A set-up that is nearly right is reported as evidence, and teaches it nothing.
        """

    def look(self) -> Sight | MotionStarted | None:
        """The best that can be said of the latest frame. Free when the last `Sight` holds.

        Call it at a press, just before the game hears of the press.
        """

    def look_again(self) -> Sight | MotionStarted | None:
        """Reads the latest frame even if nothing moved. Call it after `watch` while in doubt."""

    def accept(self, position: Position) -> None:
        """The last `Sight` was found to show `position`: remember it, and learn from it."""

    def learn_roll(self, roll: SettledRoll) -> None:
        """Two dice that were seen lately showed this roll: get to know them."""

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

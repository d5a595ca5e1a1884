"""Frames that spell out a position in shades of grey, and a reader that never fails.

They let the loop, storage and films be driven through whole games at no cost in vision.
"""

import numpy as np

from companion.perception.contract import Corners, Frame, MotionStarted, Sight
from companion.system.errors import BadInput
from referee.rules.position import BAR, Position
from referee.tracking.evidence import Evidence
from referee.tracking.observation import SettledRoll

_CELL = 16  # pixels; a block of the video codec
_ROW = 3 * _CELL
_SHADE = 15


def sketch(position: Position | None) -> Frame:
    """None is a hand over the board."""
    rows = np.zeros((2, BAR + 1), np.uint8)
    if position:
        rows[:] = position.light, position.dark
    rows[:, 0] = 0 if position else _SHADE
    grey = np.kron(rows * _SHADE + 8, np.ones((_ROW, _CELL), np.uint8)).astype(np.uint8)
    return np.dstack([grey] * 3)


class SketchPerception:
    def __init__(self) -> None:
        self.accepted: Position | None = None
        self.corners: Corners | None = None
        self.readings = 0
        self._shown: list[list[int]] | None = None
        self._latest: tuple[Frame, float] | None = None

    def watch_dice(self, is_on: bool, last_known: Evidence | None = None) -> None: ...

    def watch(self, frame: Frame, t: float, *, between_games: bool) -> Sight | MotionStarted | None:
        self._latest = frame, t
        shades = frame[_ROW // 2 :: _ROW, _CELL // 2 :: _CELL, 1]
        shown, self._shown = self._shown, (shades // _SHADE).tolist()
        return None if shown == self._shown else self.look_again()

    def look(self) -> Sight | MotionStarted | None:
        return None

    def look_again(self) -> Sight | MotionStarted | None:
        if self._shown is None or self._latest is None or self._shown[0][0]:
            return MotionStarted()
        self.readings += 1
        frame, t = self._latest
        light, dark = map(tuple, self._shown)
        return Sight(t, frame, Evidence.exactly(Position(light, dark)))

    def accept(self, position: Position) -> None:
        self.accepted = position

    def learn_roll(self, roll: SettledRoll) -> None: ...

    def forget(self) -> None:
        self.accepted = None

    def calibrate(
        self, frame: Frame, position: Position | None = None, corners: Corners | None = None
    ) -> None:
        if frame.shape[:2] != (2 * _ROW, (BAR + 1) * _CELL):
            raise BadInput("no board was found")

    def use_corners(self, corners: Corners | None) -> None:
        if corners and len(set(corners)) < 4:
            raise BadInput("two corners are the same")
        self.corners = corners

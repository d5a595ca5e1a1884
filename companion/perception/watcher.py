"""What both ways of watching a table share: turning the latest frame into a sight."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from calibration.framing import Advice, ViewAdviser, is_too_dark
from calibration.setup import Home
from companion.perception.contract import Frame, MotionStarted, Sight
from companion.perception.known_board import KnownBoard
from companion.perception.numbering import checkers_of, evidence_of, outline_of
from companion.perception.pose import Pose
from companion.perception.schedule import Schedule
from referee.rules.position import Position
from vision.board.view import View
from vision.checkers.memory import Impression
from vision.checkers.reader import BoardReader
from vision.layers import Array


class CheckersRead(NamedTuple):
    impression: Impression
    reader: BoardReader
    home: Home


class Watcher(ABC):
    """Decides which frames are read, and what is learnt from them."""

    def __init__(self, board: KnownBoard, pose: Pose) -> None:
        self._board, self._pose, self._stillness = board, pose, pose.stillness
        self._schedule = Schedule(pose.stillness)
        self._checkers: CheckersRead | None = None  # behind the last sight
        self._between_games = False
        self.start_afresh()

    def takes_frame(self, t: float) -> bool:
        """Whether a frame at this time is worth watching. Ask it once of each."""
        return True

    @abstractmethod
    def watch(
        self, t: float, *, has_moved: bool, between_games: bool
    ) -> Sight | MotionStarted | None:
        """Takes each frame that is worth it, once the pose has had it."""

    @abstractmethod
    def look(self) -> Sight | None: ...

    @abstractmethod
    def look_again(self) -> Sight | None: ...

    @abstractmethod
    def accept(self, position: Position) -> None: ...

    def forget(self) -> None:
        if self._board.known:
            self._board.known[0].forget()

    def start_afresh(self) -> None:
        self._sight: Sight | None = None  # while it holds
        self._adviser = ViewAdviser()
        self._pose.forget()
        self._schedule.unsettle()

    @abstractmethod
    def _checkers_in(self, view: View, motion: Array, is_steady: bool) -> CheckersRead | None:
        """None until the colours and the direction of play are known."""

    @property
    def _is_blurred(self) -> bool:
        return bool(self._sight and self._sight.evidence and self._sight.evidence.is_blurred)

    @property
    def _is_whole_board_read(self) -> bool:
        return bool(self._sight and self._sight.evidence and not self._sight.evidence.hidden)

    def _read(self, *, is_lull: bool = False, flips: int = 1) -> Sight | None:
        if self._pose.latest is None:
            return None
        t, stillness = self._pose.latest.t, self._stillness
        is_calm, motion = is_lull or stillness.is_still(t), stillness.activity.motion
        picture, view = self._pose.view(is_calm=is_calm, flips=flips)
        self._schedule.note_reading(t)
        if view is None and not (self._pose.is_lost or stillness.activity.is_blanketed):
            return None
        self._checkers, is_steady = None, is_calm and stillness.has_sharp_picture
        sight = Sight(t, picture, None, (self._why_no_board(picture),))
        self._sight = replace(
            self._sight_of(sight, view, motion, is_steady) if view else sight,
            corners_by_hand=self._board.has_corners_by_hand,
            corners_moved=bool(view and is_steady and self._board.have_corners_moved(view)),
        )
        if view:
            covered = self._checkers.impression.covered if self._checkers else view.cover | motion
            stillness.activity.note_reading(covered)
        return self._sight

    def _why_no_board(self, picture: Frame) -> Advice:
        if is_too_dark(picture):
            return Advice.TOO_DARK
        return Advice.CHECK_CORNERS if self._board.has_corners_by_hand else Advice.NO_BOARD

    def _sight_of(self, sight: Sight, view: View, motion: Array, is_steady: bool) -> Sight:
        advise = partial(
            self._adviser.advice,
            view,
            t=sight.t,
            is_steady=is_steady,
            between_games=self._between_games,
        )
        sight = replace(sight, outline=outline_of(view.placement))
        self._checkers = self._checkers_in(view, motion, is_steady)
        if self._checkers is None:
            return replace(sight, advice=(*advise(None), Advice.UNKNOWN_BOARD))
        impression, _, home = self._checkers
        return replace(
            sight,
            evidence=evidence_of(
                impression, home, is_blurred=not self._stillness.has_sharp_picture
            ),
            advice=advise(impression),
            checkers=checkers_of(impression.reading, home),
        )

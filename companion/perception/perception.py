"""Frames in, sights out: finds the board, and reads its checkers and, if asked, its dice."""

from pathlib import Path

from calibration.setup import Home
from companion.perception.button_watcher import ButtonWatcher
from companion.perception.contract import Corners, Frame, MotionStarted, Sight
from companion.perception.known_board import KnownBoard
from companion.perception.pose import Pose
from companion.perception.thrown_watcher import Checkpoint, ThrownWatcher
from companion.perception.watcher import Watcher
from referee.rules.position import Position
from referee.tracking.evidence import Evidence
from referee.tracking.observation import SettledRoll


class Perception:
    """The real `Perceiver`. The board's profile is kept at `profile_path`, if there is one."""

    def __init__(self, profile_path: Path | None = None, *, afresh: bool = False) -> None:
        """With `afresh`, a stored profile is not opened, and calibrating replaces it."""
        self._board = KnownBoard(profile_path, afresh=afresh)
        self._pose = Pose(self._board.follower)
        self._watcher: Watcher = ButtonWatcher(self._board, self._pose)

    @property
    def home(self) -> Home | None:
        return self._board.known[1] if self._board.known else None

    @property
    def wants_more_frames(self) -> bool:
        return bool(self._thrown and self._thrown.wants_more_frames)

    def watch_dice(self, is_on: bool, last_known: Evidence | None = None) -> None:
        board, pose = self._board, self._pose
        self._watcher = (
            ThrownWatcher(board, pose, last_known) if is_on else ButtonWatcher(board, pose)
        )

    def watch(
        self, frame: Frame, t: float, *, between_games: bool = False
    ) -> Sight | MotionStarted | None:
        if not self._watcher.takes_frame(t):
            return None
        self._board.fit_to(frame)
        board = self._board.follower.board_number
        has_moved = self._pose.has_moved(frame, t)
        if board != self._board.follower.board_number:
            self._board.known = None
            self.watch_dice(self._thrown is not None)
        return self._watcher.watch(t, has_moved=has_moved, between_games=between_games)

    def look(self) -> Sight | MotionStarted | None:
        return self._watcher.look()

    def look_again(self) -> Sight | MotionStarted | None:
        return self._watcher.look_again()

    def accept(self, position: Position) -> None:
        self._watcher.accept(position)

    def learn_roll(self, roll: SettledRoll) -> None:
        if self._thrown:
            self._thrown.learn_roll(roll)

    def forget(self) -> None:
        self._watcher.forget()

    def calibrate(
        self, frame: Frame, position: Position | None = None, corners: Corners | None = None
    ) -> None:
        self._board.calibrate(frame, position, corners)
        self.watch_dice(self._thrown is not None)

    def use_corners(self, corners: Corners | None) -> None:
        has_picture = corners is not None and self._pose.latest is not None
        self._board.set_corners(corners, self._pose.stillness.picture() if has_picture else None)
        self._watcher.forget()
        self._watcher.start_afresh()

    def interrupt(self) -> None:
        """The next frame may come any time later, and from another place."""
        self._watcher.start_afresh()

    def checkpoint(self) -> Checkpoint | None:
        return self._thrown.checkpoint() if self._thrown else None

    def take_over(self, checkpoint: Checkpoint) -> None:
        """Goes on where another one stopped, with thrown dice."""
        self._watcher = ThrownWatcher.taking_over(self._board, self._pose, checkpoint)

    @property
    def _thrown(self) -> ThrownWatcher | None:
        return self._watcher if isinstance(self._watcher, ThrownWatcher) else None

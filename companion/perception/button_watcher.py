"""Watches a game with the button, where players wait for the verdict: it reads a board at rest."""

from companion.perception.contract import MotionStarted, Sight
from companion.perception.known_board import KnownBoard
from companion.perception.numbering import by_lights_points
from companion.perception.pose import Pose
from companion.perception.watcher import CheckersRead, Watcher
from referee.rules.position import Position
from vision.board.view import View
from vision.layers import Array


class ButtonWatcher(Watcher):
    def __init__(self, board: KnownBoard, pose: Pose) -> None:
        super().__init__(board, pose)
        self._unlearned: Position | None = None  # accepted in a blur, and still on the board
        pose.stillness.pools_past_motion = False

    def watch(
        self, t: float, *, has_moved: bool, between_games: bool
    ) -> Sight | MotionStarted | None:
        self._between_games = between_games
        if has_moved:
            self._schedule.unsettle(t)
            held, self._sight, self._unlearned = self._sight, None, None
            return MotionStarted() if held else None
        has_focus_again = self._is_blurred and self._stillness.has_sharp_picture
        is_due = has_focus_again or self._schedule.is_due_at_rest(t, self._may_change)
        return self._read_and_learn() if is_due else None

    def look(self) -> Sight | None:
        return None if self._sight else self._read_and_learn()

    def look_again(self) -> Sight | None:
        return self._read_and_learn(flips=2)

    def accept(self, position: Position) -> None:
        if self._board.confirm_setup(position) or self._checkers is None:
            return
        if self._is_blurred:
            self._unlearned = position
            return
        impression, reader, home = self._checkers
        reader.accept(impression, home.lay_out(by_lights_points(position)))
        self._board.follower.keep(impression.reading.view)

    def forget(self) -> None:
        super().forget()
        self._unlearned = None

    def _may_change(self) -> bool:
        """A fingertip can leave the edge of the board, or a lamp be dimmed, without stirring it."""
        has_advice = bool(self._sight and self._sight.advice)
        return self._between_games or has_advice or not self._is_whole_board_read

    def _read_and_learn(self, flips: int = 1) -> Sight | None:
        sight = self._read(flips=flips)
        if sight and self._unlearned and self._stillness.has_sharp_picture:
            position, self._unlearned = self._unlearned, None
            self.accept(position)
        return sight

    def _checkers_in(self, view: View, motion: Array, is_steady: bool) -> CheckersRead | None:
        known = self._board.reader_for(view, between_games=self._between_games, may_learn=is_steady)
        return known and CheckersRead(known[0].read(view, motion), *known)

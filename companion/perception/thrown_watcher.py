"""Watches a game with thrown dice. Nobody waits for the camera, so it reads past moving hands."""

from dataclasses import replace
from typing import NamedTuple

from calibration.framing import Advice
from calibration.profile import Profile
from companion.perception.contract import Sight
from companion.perception.known_board import KnownBoard
from companion.perception.numbering import by_lights_points, pieces_of, table_axes
from companion.perception.orientation import Orientation, OrientationState
from companion.perception.pose import Pose
from companion.perception.schedule import THROWN_RATE
from companion.perception.watcher import CheckersRead, Watcher
from referee.rules.position import Position
from referee.tracking.evidence import Evidence
from referee.tracking.observation import SettledRoll
from vision.board.view import View
from vision.dice import Pieces
from vision.dice.table.picture import TablePicture
from vision.dice.table.watch import DiceWatch
from vision.layers import Array

_EARLY = 0.05  # ticks; rounding must not put a frame into the one before
_OF_EACH_COLOUR = 3  # checkers, from which the colours can be learned again


class Checkpoint(NamedTuple):
    """What another watcher needs to take over."""

    profile: Profile
    orientation: OrientationState
    other_boards: tuple[Array, ...]  # the corners of those at which nobody plays


class ThrownWatcher(Watcher):
    def __init__(self, board: KnownBoard, pose: Pose, last_known: Evidence | None = None) -> None:
        super().__init__(board, pose)
        self._dice, self._orientation = DiceWatch(), Orientation(board.known, last_known)
        self._tick: int | None = None  # of the last frame, at the usual rate
        pose.stillness.pools_past_motion = True

    @classmethod
    def taking_over(cls, board: KnownBoard, pose: Pose, checkpoint: Checkpoint) -> "ThrownWatcher":
        board.adopt(checkpoint.profile)
        board.follower.ignore(checkpoint.other_boards)
        watcher = cls(board, pose)
        watcher._orientation.state = checkpoint.orientation
        return watcher

    @property
    def wants_more_frames(self) -> bool:
        """In a dim room each one makes the dice clearer."""
        return self._stillness.is_noisy and self._dice.pieces.is_roll_unclear

    def checkpoint(self) -> Checkpoint | None:
        """None unless the last sight showed plenty of each colour."""
        last = self._checkers
        if last is None or last.impression.reading.counts.sum(0).min() < _OF_EACH_COLOUR:
            return None
        profile = self._board.with_pieces(Profile.of(last.impression.reading, last.home))
        return Checkpoint(profile, self._orientation.state, self._board.follower.other_boards)

    def takes_frame(self, t: float) -> bool:
        last, self._tick = self._tick, int(THROWN_RATE * t + _EARLY)
        return last != self._tick or self.wants_more_frames

    def watch(self, t: float, *, has_moved: bool, between_games: bool) -> Sight | None:
        """A game may begin at any time, so `between_games` changes nothing."""
        if has_moved:
            self._schedule.unsettle(t)
        return self.look_again() if self._is_due(t) else None

    def look(self) -> Sight | None:
        return None if self._sight and self._schedule.is_settled else self.look_again()

    def look_again(self) -> Sight | None:
        return self._read(is_lull=bool(self._pose.latest) and self._stillness.activity.is_lull)

    def accept(self, position: Position) -> None:
        if self._checkers is None or self._is_blurred:
            return
        impression, reader, home = self._checkers
        held = home.lay_out(by_lights_points(position))
        is_unseen = (held.sum(1) > impression.costs.argmin(-1).sum(1)) & ~impression.hidden
        # A pile may be a wrong guess from a misread die, which every later view would bear out.
        if is_unseen.any():
            reader.forget()
        else:
            reader.accept(impression, held)
        self._orientation.confirm()
        self._board.follower.keep(impression.reading.view)

    def learn_roll(self, roll: SettledRoll) -> None:
        if roll.cube_face and (cube := Pieces(tuple(self._dice.pieces.in_sight)).cube):
            self._board.cube.learn(cube, roll.cube_face)
        if known := self._orientation.known:
            across, down = table_axes(known[1])
            dice = self._dice.pieces.dice_at((across * x, down * y) for x, y in roll.places)
            self._board.learn_roll(dice, roll.dice)

    def forget(self) -> None:
        super().forget()
        if self._orientation.known:
            self._orientation.known[0].forget()

    def _is_due(self, t: float) -> bool:
        stillness, schedule, sight = self._stillness, self._schedule, self._sight
        # Whatever a broadcast cuts away to may be softer than the board, and must still be noticed.
        is_cut_away = bool(sight and sight.evidence) and stillness.activity.is_blanketed
        if not (stillness.has_sharp_picture or is_cut_away) or schedule.is_too_soon(t):
            return False
        if sight is None or is_cut_away:
            return True
        has_roll = self._dice.pieces.dice_count == 2 and sight.evidence is not None
        if schedule.is_due_in_motion(
            t, has_roll=has_roll, have_dice_changed=self._have_dice_changed
        ):
            return True
        if stillness.is_still(t) and not (stillness.activity.has_news or self._may_change()):
            schedule.is_settled = True  # the last lull showed it all
        return schedule.is_due_at_rest(t, self._may_change)

    def _may_change(self) -> bool:
        """Whether another reading of a board at rest could show more."""
        if self._sight is None or not self._is_whole_board_read:
            return True
        is_unclear = self._dice.pieces.hidden or (
            self.wants_more_frames and self._schedule.is_first_look
        )
        # A slow computer skips frames, and can miss the hand that took the dice.
        return (
            bool(is_unclear) or Advice.TOO_DARK in self._sight.advice or self._have_dice_changed()
        )

    def _have_dice_changed(self) -> bool:
        latest, placement = self._pose.latest, self._pose.placement
        if not (latest and placement):
            return False
        picture = TablePicture(latest.frame, placement, self._stillness.activity.busy, latest.t)
        return self._dice.pieces.have_dice_changed(picture)

    def _sight_of(self, sight: Sight, view: View, motion: Array, is_steady: bool) -> Sight:
        sight = super()._sight_of(sight, view, motion, is_steady)
        if not (self._checkers and sight.evidence):
            return sight
        (impression, _, home), pieces = self._checkers, self._dice.pieces
        picture = self._dice.read(sight.frame, impression, motion, sight.t)
        return replace(
            sight,
            evidence=replace(sight.evidence, seating=self._orientation.seating),
            advice=sight.advice + (Advice.DICE_UNREADABLE,) * pieces.are_dice_often_unread,
            pieces=pieces_of(pieces, self._board.dice, self._board.cube, picture, home),
        )

    def _checkers_in(self, view: View, motion: Array, is_steady: bool) -> CheckersRead | None:
        known = self._orientation.known
        impression = known[0].read(view, motion) if known else None
        if self._orientation.learn(view, impression, motion):
            self._board.reader_for(view, between_games=True, may_learn=True)  # for the profile
            impression = None
        if (known := self._orientation.known) is None:
            return None
        return CheckersRead(impression or known[0].read(view, motion), *known)

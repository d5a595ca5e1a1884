"""Frames in, sights out: finds the board, and reads its checkers and, if asked, its dice."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from calibration.framing import Advice, ViewAdviser, is_too_dark
from calibration.profile import Profile
from calibration.setup import Home
from companion.perception.contract import Corners, Frame, MotionStarted, Sight
from companion.perception.known_board import KnownBoard
from companion.perception.numbering import (
    by_lights_points,
    checkers_of,
    evidence_of,
    outline_of,
    pieces_of,
    table_axes,
)
from companion.perception.orientation import Orientation, OrientationState
from companion.perception.pose import Pose
from companion.perception.schedule import Schedule
from referee.rules.position import Position
from referee.tracking.evidence import Evidence
from referee.tracking.observation import SettledRoll
from vision.board.view import View
from vision.checkers.memory import Impression
from vision.checkers.reader import BoardReader
from vision.dice.table.picture import TablePicture
from vision.dice.table.watch import DiceWatch
from vision.layers import Array

_OF_EACH_COLOUR = 3  # checkers, from which the colours can be learned again


class _Reading(NamedTuple):
    impression: Impression
    reader: BoardReader
    home: Home


class _FreePlay(NamedTuple):
    """With thrown dice nobody says when a game begins, and nobody waits for the camera."""

    dice: DiceWatch
    orientation: Orientation


class Checkpoint(NamedTuple):
    """What another `Perception` needs to take over."""

    profile: Profile
    orientation: OrientationState
    other_boards: tuple[Array, ...]  # the corners of those at which nobody plays


class Perception:
    """The real `Perceiver`. The board's profile is kept at `profile_path`, if there is one."""

    def __init__(self, profile_path: Path | None = None, *, afresh: bool = False) -> None:
        """With `afresh`, a stored profile is not opened, and calibrating replaces it."""
        self._board = KnownBoard(profile_path, afresh=afresh)
        self._pose, self._adviser = Pose(self._board.follower), ViewAdviser()
        self._schedule = Schedule(self._pose.stillness)
        self._free: _FreePlay | None = None
        self._latest: tuple[Frame, float] | None = None
        self._between_games = False
        self._sight: Sight | None = None  # while it holds
        self._reading: _Reading | None = None  # behind the last sight
        self._unlearned: Position | None = None  # accepted in a blur, and still on the board

    @property
    def home(self) -> Home | None:
        return self._board.known[1] if self._board.known else None

    @property
    def wants_more_frames(self) -> bool:
        """In a dim room each one makes the dice clearer."""
        free = self._free
        return bool(free and self._pose.stillness.is_noisy and free.dice.pieces.is_roll_unclear)

    def watch_dice(self, is_on: bool, last_known: Evidence | None = None) -> None:
        orientation = Orientation(self._board.known, last_known)
        self._free = _FreePlay(DiceWatch(), orientation) if is_on else None
        self._pose.stillness.pools_past_motion = is_on
        self._start_afresh()

    def watch(
        self, frame: Frame, t: float, *, between_games: bool = False
    ) -> Sight | MotionStarted | None:
        self._board.fit_to(frame)
        self._latest, self._between_games = (frame, t), between_games
        board = self._board.follower.board_number
        has_moved = self._pose.has_moved(frame, t)
        if board != self._board.follower.board_number:
            self._board.known = None
            self.watch_dice(self._free is not None)
        if has_moved:
            self._schedule.unsettle(t)
        if self._free:
            return self._read() if self._is_due_in_free_play(self._free, t) else None
        if has_moved:
            held, self._sight, self._unlearned = self._sight, None, None
            return MotionStarted() if held else None
        has_focus_again = _is_blurred(self._sight) and self._pose.stillness.has_sharp_picture
        is_due = has_focus_again or self._schedule.is_due_at_rest(t, self._may_change)
        return self._read() if is_due else None

    def look(self) -> Sight | MotionStarted | None:
        return (
            None if self._sight and (self._schedule.is_settled or not self._free) else self._read()
        )

    def look_again(self) -> Sight | MotionStarted | None:
        return self._read(flips=1 if self._free else 2)

    def accept(self, position: Position) -> None:
        if (not self._free and self._board.confirm_setup(position)) or self._reading is None:
            return
        if _is_blurred(self._sight):
            self._unlearned = None if self._free else position
            return
        impression, reader, home = self._reading
        held = home.lay_out(by_lights_points(position))
        is_unseen = (held.sum(1) > impression.costs.argmin(-1).sum(1)) & ~impression.hidden
        # A pile may be a wrong guess from a misread die, which every later view would bear out.
        if self._free and is_unseen.any():
            reader.forget()
        else:
            reader.accept(impression, held)
        if self._free:
            self._free.orientation.confirm()
        self._board.follower.keep(impression.reading.view)

    def learn_roll(self, roll: SettledRoll) -> None:
        if self._free and (known := self._free.orientation.known):
            across, down = table_axes(known[1])
            dice = self._free.dice.pieces.dice_at((across * x, down * y) for x, y in roll.places)
            self._board.learn_roll(dice, roll.dice)

    def forget(self) -> None:
        self._unlearned = None
        for known in (self._board.known, self._free and self._free.orientation.known):
            if known:
                known[0].forget()

    def calibrate(
        self, frame: Frame, position: Position | None = None, corners: Corners | None = None
    ) -> None:
        self._board.calibrate(frame, position, corners)
        self.watch_dice(self._free is not None)

    def use_corners(self, corners: Corners | None) -> None:
        has_picture = corners is not None and self._latest is not None
        self._board.set_corners(corners, self._pose.stillness.picture() if has_picture else None)
        self.forget()
        self._start_afresh()

    def interrupt(self) -> None:
        """The next frame may come any time later, and from another place."""
        self._start_afresh()

    def checkpoint(self) -> Checkpoint | None:
        """None unless the last sight showed plenty of each colour."""
        free, last = self._free, self._reading
        if not (free and last):
            return None
        if last.impression.reading.counts.sum(0).min() < _OF_EACH_COLOUR:
            return None
        profile = replace(Profile.of(last.impression.reading, last.home), dice=self._board.dice)
        return Checkpoint(profile, free.orientation.state, self._board.follower.other_boards)

    def take_over(self, checkpoint: Checkpoint) -> None:
        """Goes on where another one stopped, with thrown dice."""
        self._board.adopt(checkpoint.profile)
        self._board.follower.ignore(checkpoint.other_boards)
        self.watch_dice(True)
        assert self._free
        self._free.orientation.state = checkpoint.orientation

    def _start_afresh(self) -> None:
        self._sight, self._adviser = None, ViewAdviser()
        self._pose.forget()
        self._schedule.unsettle()

    def _may_change(self) -> bool:
        """A fingertip can leave the edge of the board, or a lamp be dimmed, without stirring it."""
        sight = self._sight
        if sight is None or sight.evidence is None or sight.evidence.hidden:
            return True
        if not self._free:
            return self._between_games or bool(sight.advice)
        pieces = self._free.dice.pieces
        # More frames help only where they are pooled, against noise.
        may_clear_up = self._pose.stillness.is_noisy and self._schedule.is_first_look
        # A slow computer skips frames, and can miss the hand that took the dice.
        is_unclear = pieces.hidden or (may_clear_up and pieces.is_roll_unclear)
        return bool(is_unclear) or Advice.TOO_DARK in sight.advice or self._have_dice_changed()

    def _is_due_in_free_play(self, free: _FreePlay, t: float) -> bool:
        stillness, schedule, sight = self._pose.stillness, self._schedule, self._sight
        if not stillness.has_sharp_picture or schedule.is_too_soon(t):
            return False
        if sight is None or (sight.evidence and stillness.activity.is_blanketed):
            return True
        has_roll = free.dice.pieces.dice_count == 2 and sight.evidence is not None
        if schedule.is_due_in_motion(
            t, has_roll=has_roll, have_dice_changed=self._have_dice_changed
        ):
            return True
        if stillness.is_still(t) and not (stillness.activity.has_news or self._may_change()):
            schedule.is_settled = True  # the last lull showed it all
        return schedule.is_due_at_rest(t, self._may_change)

    def _have_dice_changed(self) -> bool:
        placement, stillness = self._pose.placement, self._pose.stillness
        if not (self._free and self._latest and placement):
            return False
        frame, t = self._latest
        picture = TablePicture(frame, placement, stillness.activity.busy, t)
        return self._free.dice.pieces.have_dice_changed(picture)

    def _read(self, flips: int = 1) -> Sight | None:
        if self._latest is None:
            return None
        (frame, t), stillness = self._latest, self._pose.stillness
        is_calm = stillness.is_still(t) or (self._free is not None and stillness.activity.is_lull)
        motion = stillness.activity.motion
        picture, view = self._pose.view(frame, t, is_calm=is_calm, flips=flips)
        self._schedule.note_reading(t)
        if view is None and not (self._pose.is_lost or stillness.activity.is_blanketed):
            return None
        self._reading, is_steady = None, is_calm and stillness.has_sharp_picture
        sight = Sight(t, picture, None, (self._why_no_board(picture),))
        self._sight = replace(
            self._sight_of(sight, view, motion, is_steady) if view else sight,
            corners_by_hand=self._board.has_corners_by_hand,
            corners_moved=bool(view and is_steady and self._board.have_corners_moved(view)),
        )
        if view:
            covered = self._reading.impression.covered if self._reading else view.cover | motion
            stillness.activity.note_reading(covered)
        if self._unlearned and stillness.has_sharp_picture:
            position, self._unlearned = self._unlearned, None
            self.accept(position)
        return self._sight

    def _why_no_board(self, picture: Frame) -> Advice:
        if is_too_dark(picture):
            return Advice.TOO_DARK
        return Advice.CHECK_CORNERS if self._board.has_corners_by_hand else Advice.NO_BOARD

    def _sight_of(self, sight: Sight, view: View, motion: Array, is_steady: bool) -> Sight:
        free, between_games = self._free, self._between_games and not self._free
        advise = partial(
            self._adviser.advice, view, t=sight.t, is_steady=is_steady, between_games=between_games
        )
        sight = replace(sight, outline=outline_of(view.placement))
        self._reading = self._checkers_in(view, motion, is_steady)
        if self._reading is None:
            return replace(sight, advice=(*advise(None), Advice.UNKNOWN_BOARD))
        impression, _, home = self._reading
        is_blurred = not self._pose.stillness.has_sharp_picture
        evidence, advice = evidence_of(impression, home, is_blurred=is_blurred), advise(impression)
        if free:
            evidence = replace(evidence, seating=free.orientation.seating)
            picture = free.dice.read(sight.frame, impression, motion, sight.t)
            sight = replace(
                sight, pieces=pieces_of(free.dice.pieces, self._board.dice, picture, home)
            )
            advice += (Advice.DICE_UNREADABLE,) * free.dice.pieces.are_dice_often_unread
        checkers = checkers_of(impression.reading, home)
        return replace(sight, evidence=evidence, advice=advice, checkers=checkers)

    def _checkers_in(self, view: View, motion: Array, is_steady: bool) -> _Reading | None:
        """None until the colours and the direction of play are known."""
        board = self._board
        if self._free is None:
            known = board.reader_for(view, between_games=self._between_games, may_learn=is_steady)
            return known and _Reading(known[0].read(view, motion), *known)
        orientation = self._free.orientation
        known = orientation.known
        impression = known[0].read(view, motion) if known else None
        if orientation.learn(view, impression, motion):
            board.reader_for(view, between_games=True, may_learn=True)  # for the profile
            impression = None
        if (known := orientation.known) is None:
            return None
        return _Reading(impression or known[0].read(view, motion), *known)


def _is_blurred(sight: Sight | None) -> bool:
    return bool(sight and sight.evidence and sight.evidence.is_blurred)
